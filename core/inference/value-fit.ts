import { neighboursOf } from '../graph/graph';
import { asColumn } from '../linalg/dense';
import type { SparseVector } from '../linalg/sparse';
import { mean, median } from '../linalg/statistics';
import { addScaled, dot, sum } from '../linalg/vectors';
import { rowKey, sampleRows } from '../model/measurements';
import type { Model } from '../model/model';
import type { Recipe } from '../model/views/feature-views';
import { priorField } from '../model/views/field';
import { ownVariance, type View } from '../model/views/view';
import { blockOf, ownVariances, reliances, viewsOf, type Reliance, type Views } from '../model/views/views';
import { diagonalBlock, fitWeights } from '../model/views/weights';
import type { Monitor } from '../monitor';
import { plainScale, scalesFor, type ValueScale } from './value-scale';

/** The result of measuring one row of C: a node, an average over a group, a difference along an edge. */
export interface Reading {
  readonly row: SparseVector;
  readonly value: number;
  /** This reading's own standard deviation, in the data's unit, in place of σ. */
  readonly noise?: number;
}

/** The model of a value. On the scale, a value is offset + unit · z, and z has the variances below. */
export interface ValueFit {
  readonly views: readonly View[];
  readonly weights: Float64Array;
  /** The variance that no view explains. */
  readonly nugget: number;
  /** Per node: the nugget with the views' gaps. */
  readonly own: Float64Array;
  /** That of a typical node, over all terms. */
  readonly variance: number;
  readonly scale: ValueScale;
  readonly offset: number;
  readonly unit: number;
  /** The standard deviation of a reading without its own, in the data's unit. Absent, a reading is the node's value. */
  readonly sigma?: number;
  /** The readings differ, so the weights were learnt from them. */
  readonly learnt: boolean;
  readonly level: number;
  readonly restsOn: Reliance[];
}

const RECIPE: Recipe = {
  weights: {
    field: 0.7,
    position: 0.25,
    broad: 0.04,
    place: 1,
    column: 2.2,
    columns: 1.1,
    columnsAround: 1.1,
    text: 0.1,
    textAround: 0.15,
  },
  numberScale: 'linear',
  degreeAlone: 1,
  positionAlone: 1,
  rank: 48,
  themes: 32,
};
/** The usual nugget, as a share of the views' weights. */
const NUGGET = 0.2;
/** See `VarianceComponents`. A value tends to owe a little to many views. */
const WEIGHT_SPREAD = 1.2;
/** The weights are fitted on at most this many readings. */
const MOST_FITTED = 200;
/** Keeps readings that a column explains exactly from making the covariance singular. */
const LEAST_NUGGET = 1e-6;
/** Laplace's approximation overstates the doubt about a weight that the readings say nothing of. */
const MOST_LOG_VARIANCE = 3;
/** Fewer readings cannot tell one scale from another. */
const FEWEST_TO_CHOOSE_SCALE = 4;

function valueViews(model: Model, monitor: Monitor): Views & { fieldVariance: number } {
  const field = model.cached(priorField);
  return { ...viewsOf(model, field, RECIPE, monitor), fieldVariance: field.typicalVariance(monitor) };
}

/** C1: how much of the level each row sees. Zero for a difference. */
export function levelShares(rows: readonly SparseVector[]): Float64Array {
  return Float64Array.from(rows, ({ values }) =>
    Math.abs(sum(values)) > 1e-12 * Math.abs(values[0]) ? sum(values) : 0,
  );
}

/** A given σ or strength is in the data's unit, and the paper's model is on the plain scale. */
export function allowsLogScale(model: Model, sigma: number | undefined): boolean {
  return sigma === undefined && model.settings.strength === undefined && !model.followsPaper;
}

/** Learns the scale and the views' weights, but for the strength and σ where those are set. Any number of readings will do. */
export function fitValues(model: Model, readings: readonly Reading[], monitor: Monitor): ValueFit {
  const { field } = model.cached(valueViews, monitor);
  const noises = Float64Array.from(readings.flatMap(({ noise }) => noise ?? []));
  const sigma = model.settings.sigma ?? (noises.length > 0 ? median(noises) : undefined);
  const sample = sampleWithNeighbours(model, readings, field.afford(MOST_FITTED, monitor));
  const mayTransform =
    allowsLogScale(model, sigma) &&
    readings.length >= FEWEST_TO_CHOOSE_SCALE &&
    readings.every(({ row }) => isOfNode(row));
  const valuesOf = (some: readonly Reading[]): Float64Array => Float64Array.from(some, ({ value }) => value);
  const scales = mayTransform ? scalesFor(valuesOf(readings), valuesOf(sample)) : [plainScale];
  // Among many readings, most new ones leave all of this as it is.
  const key = [keyOfReadings(sample), sigma, scales.map(({ shift }) => shift)].join('/');
  return model.latest(fitValues, key, () => learn(model, sample, scales, sigma, monitor));
}

export function keyOfReadings(readings: readonly Reading[]): string {
  return readings.map(({ row, value, noise }) => `${rowKey(row)} ${value} ${noise}`).join();
}

function learn(
  model: Model,
  sample: readonly Reading[],
  scales: readonly ValueScale[],
  sigma: number | undefined,
  monitor: Monitor,
): ValueFit {
  const { all: views, fieldVariance } = model.cached(valueViews, monitor);
  const { strength } = model.settings;
  const rows = sample.map(({ row }) => row);
  const design = levelShares(rows);

  // The terms are the views and then the nugget. Under the paper's model a given σ is all the noise there is.
  const blocks = [
    ...views.map((view) => blockOf(view, rows, monitor)),
    diagonalBlock(rows.map((row) => ownVariance(row))),
  ];
  const expected = views.map(({ usualWeight }) => usualWeight);
  expected.push(sigma !== undefined && views.length === 1 ? 0 : NUGGET * sum(expected));
  const usual = expected.map((weight, j) => weight / sum(expected) / (j === 0 ? fieldVariance : 1));
  const free = [...usual.keys()].filter((j) => usual[j] > 0 && (j > 0 || strength === undefined));

  const fits = scales.map((scale) => {
    const { offset, spread, scores } = standardise(
      Float64Array.from(sample, ({ value }) => scale.forward(value)),
      design,
    );
    const unit = spread || (strength === undefined ? (sigma ?? 1) : Math.sqrt(fieldVariance / expected[0]));
    const weights = Float64Array.from(usual);
    if (strength !== undefined) weights[0] = unit ** -2;
    if (!spread) return { scale, offset, unit, weights, learnt: false, level: offset, deviance: 0 };

    const fixed = diagonalBlock(
      sample.map(({ noise = sigma }) => (noise === undefined ? LEAST_NUGGET : (noise / unit) ** 2)),
    );
    if (strength !== undefined) addScaled(fixed.values, weights[0], blocks[0].values);
    const components = {
      blocks: free.map((j) => blocks[j]),
      usualWeights: free.map((j) => usual[j]),
      spread: WEIGHT_SPREAD,
    };
    const fit = fitWeights(
      model.engine,
      { ...components, fixed, answers: asColumn(scores), freeColumns: 1, design },
      monitor,
    );
    // The posterior means, which keep a view that the few readings cannot yet rule out.
    free.forEach(
      (j, at) => (weights[j] = fit.weights[at] * Math.exp(Math.min(fit.logVariances[at], MOST_LOG_VARIANCE) / 2)),
    );
    const logJacobian = (sample.length - 1) * (Math.log(unit) + mean(sample.map(({ value }) => scale.logSlope(value))));
    return {
      scale,
      offset,
      unit,
      weights,
      learnt: true,
      level: offset + unit * fit.level,
      deviance: fit.deviance + 2 * logJacobian,
    };
  });

  const best = fits.reduce((one, other) => (other.deviance < one.deviance ? other : one));
  const { weights } = best;
  const nugget = weights[views.length] + (sigma === undefined ? LEAST_NUGGET : 0);
  return {
    ...best,
    views,
    nugget,
    sigma,
    own: ownVariances(model.size, views, weights, nugget),
    variance: sum(weights) + weights[0] * (fieldVariance - 1),
    level: best.scale.back(best.level),
    restsOn: best.learnt ? reliances(views, blocks, weights) : [],
  };
}

export function isOfNode({ indices, values }: SparseVector): boolean {
  return indices.length === 1 && values[0] === 1;
}

/** The variance of a reading about the views' sum, in units of the field's weight. */
export function residualVariance(
  { own, weights, sigma, unit }: ValueFit,
  row: SparseVector,
  noise = sigma ?? 0,
): number {
  return (ownVariance(row, own) + (noise / unit) ** 2) / weights[0];
}

/** Takes out the plain level and the unit, which keeps every digit. */
function standardise(
  values: Float64Array,
  design: Float64Array,
): { offset: number; spread: number; scores: Float64Array } {
  const largest = values.reduce((most, value) => Math.max(most, Math.abs(value)), 0) || 1;
  const scaled = values.map((value) => value / largest);
  const level = dot(design, scaled) / (dot(design, design) || 1);
  addScaled(scaled, -level, design);
  const spread = Math.sqrt(dot(scaled, scaled) / Math.max(1, values.length - 1));
  // What is left of identical values is the rounding of their sum.
  const differ = spread > 4 * Math.sqrt(values.length) * Number.EPSILON;
  return {
    offset: level * largest,
    spread: differ ? spread * largest : 0,
    scores: scaled.map((value) => value / spread),
  };
}

/** At most `most` readings, in adjacent pairs where there are any: only close readings tell noise from signal. */
function sampleWithNeighbours({ graph }: Model, readings: readonly Reading[], most: number): Reading[] {
  const drawn = sampleRows(
    readings.map(({ row }) => row),
    most,
  );
  if (readings.length <= most) return drawn.map((at) => readings[at]);
  const readingAt = new Map(readings.map(({ row }, at) => [row.indices[0], at]));
  const chosen = new Set<number>();
  for (const at of drawn) {
    const neighbour = neighboursOf(graph, readings[at].row.indices[0]).find((node) => readingAt.has(node));
    chosen.add(at).add(readingAt.get(neighbour ?? -1) ?? at);
  }
  return [...chosen].slice(0, most).map((at) => readings[at]);
}
