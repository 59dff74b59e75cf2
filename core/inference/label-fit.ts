import { standardise, zeros, type Dense } from '../linalg/dense';
import type { SparseVector } from '../linalg/sparse';
import { median } from '../linalg/statistics';
import { scale, sum } from '../linalg/vectors';
import { rowKey, sampleRows } from '../model/measurements';
import type { Model } from '../model/model';
import { blockOf, reliances, type Reliance, type Views } from '../model/views/views';
import { diagonalBlock, fitWeights } from '../model/views/weights';
import type { Monitor } from '../monitor';

/** Labels with their classes numbered from 0, without gaps. */
export interface NumberedLabels {
  readonly rows: readonly SparseVector[];
  readonly classOf: Int32Array;
  /** How many labels each class has. */
  readonly counts: Int32Array;
}

/** The views' weights for classes, in units of their common variance. */
export interface LabelFit {
  readonly weights: Float64Array;
  /** Each view's share of that variance. It differs from its weight only for the field. */
  readonly shares: Float64Array;
  readonly nugget: number;
  readonly restsOn: Reliance[];
}

/** The usual nugget, as a share of the views' weights. */
const NUGGET = 0.15;
/** See `VarianceComponents`. Views that tell classes apart tend to do so alone. */
const WEIGHT_SPREAD = 2;
/** The weights are fitted on at most this many labels. */
const MOST_FITTED = 200;
/** A view with less of the variance than this is dropped, which saves its products. */
const NEGLIGIBLE_SHARE = 0.015;

/** A row for each label, with 1 for its class and 0 for the others. */
export function oneHot(classOf: ArrayLike<number>, classes: number): Dense {
  const coded = zeros(classOf.length, classes);
  for (let at = 0; at < classOf.length; at++) coded.values[at * classes + classOf[at]] = 1;
  return coded;
}

/** Treats each class as a value of 0 or 1, all with one covariance. Labels of one class, or none, leave the usual weights. */
export function fitLabels(model: Model, views: Views, labels: NumberedLabels, monitor: Monitor): LabelFit {
  const sample = labels.rows.length > 0 ? sampleRows(labels.rows, views.field.afford(MOST_FITTED, monitor)) : [];
  const [rows, classOf] = [sample.map((at) => labels.rows[at]), sample.map((at) => labels.classOf[at])];
  const fit = (): LabelFit => fitSample(model, views, rows, classOf, monitor);
  // Among many labels, most new ones leave the sample as it is.
  return rows.length > 0 ? model.latest(views, `${rows.map(rowKey).join()} ${classOf.join()}`, fit) : fit();
}

function fitSample(
  model: Model,
  { all: views }: Views,
  rows: SparseVector[],
  classOf: number[],
  monitor: Monitor,
): LabelFit {
  const total = sum(views.map(({ usualWeight }) => usualWeight));
  const expected = [...views.map(({ usualWeight }) => usualWeight / total), NUGGET];
  const present = [...new Set(classOf)];
  const blocks = [...views.map((view) => blockOf(view, rows, monitor)), diagonalBlock(rows.map(() => 1))];
  // The field is measured at the labelled nodes, so that the rest of the graph has no say in its unit.
  const fieldVariance = median(Float64Array.from(rows, (_, at) => blocks[0].values[at * (rows.length + 1)])) || 1;
  let weights: Float64Array = Float64Array.from(expected, (weight, j) => weight / (j === 0 ? fieldVariance : 1));

  if (present.length > 1) {
    const answers = standardise(
      oneHot(
        classOf.map((label) => present.indexOf(label)),
        present.length,
      ),
    );
    const freeColumns = present.length - 1;
    scale(answers.values, Math.sqrt(freeColumns));
    const fixed = diagonalBlock(rows.map(() => 1e-6 + (model.settings.sigma ?? 0) ** 2));
    const design = new Float64Array(rows.length).fill(1);
    ({ weights } = fitWeights(
      model.engine,
      { blocks, usualWeights: [...weights], spread: WEIGHT_SPREAD, fixed, answers, freeColumns, design },
      monitor,
    ));
  }
  const variances = weights.slice(0, -1).map((weight, j) => weight * (j === 0 ? fieldVariance : 1));
  const common = sum(variances);
  const shares = variances.map((variance) => (variance < NEGLIGIBLE_SHARE * common ? 0 : variance / common));
  return {
    weights: shares.map((share, j) => share / (j === 0 ? fieldVariance : 1)),
    shares,
    nugget: (weights[views.length] + (model.settings.sigma ?? 0) ** 2) / common,
    restsOn: present.length > 1 ? reliances(views, blocks, weights) : [],
  };
}
