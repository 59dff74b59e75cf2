import { factoringSeconds, solvingSeconds } from '../../linalg/cholesky/forecast';
import { asColumn, combineRows, fromRows, rowsOf, squaredRowLengths, transposed, stripOf } from '../../linalg/dense';
import { whitening } from '../../linalg/dense-cholesky';
import { analysisOf, isFactored, SHORT_PATIENCE_SECONDS } from '../../linalg/factorize';
import { maximum } from '../../linalg/largest';
import { addTimes, times, transposedTimes } from '../../linalg/products';
import { sparseDot, toDense, type SparseVector } from '../../linalg/sparse';
import { addScaled, dot, scale } from '../../linalg/vectors';
import { rowKey } from '../../model/measurements';
import type { Model } from '../../model/model';
import { Field, priorField } from '../../model/views/field';
import { withDiagonal } from '../../model/views/weights';
import type { Monitor } from '../../monitor';
import type { Kriged, Kriging } from './kriging';

/** Of nodes times observations. */
const MOST_NUMBERS = 8e6;
/** Variances are the prior's less what is explained. With the prior's over this many times a noise, few digits are left. */
const MOST_SHRINKING = 1e6;
/** Nodes are taken this many at a time, which stay in the cache. */
const STRIP = 512;

/**
 * Kriging by the covariance V among few observations. The field's variances and its columns Ω₀⁻¹vᵀ do not depend on the
 * weights, so they are kept, and an answer that changes the weights costs one solve and no factor.
 */
class DualKriging {
  private fieldVariances?: Float64Array;
  private columns = new Map<string, Float64Array>();

  constructor(private readonly model: Model) {}

  /**
   * Nothing where the primal form is the quicker or the more accurate. With V⁻¹ = WᵀW, u the unit vector along Wh for the
   * design h, and k a node's covariances with the observations:
   *
   *     level = uᵀWy / ‖Wh‖      mean = level + (Wk)ᵀ(I − uuᵀ)Wy      variance = its prior's − ‖Wk‖² + (1 / ‖Wh‖ − uᵀWk)²
   */
  solve({ features, observations, scores, level }: Kriging, monitor: Monitor): Kriged | undefined {
    const { engine, size } = this.model;
    if (!this.pays(observations.length, features.columns, monitor)) return undefined;
    this.fieldVariances ??= this.field(monitor).solver(monitor).inverseDiagonal(monitor);
    const variances = squaredRowLengths(features);
    addScaled(variances, 1, this.fieldVariances);
    const rows = observations.map(({ row }) => row);
    const noises = observations.map(({ variance }) => variance);
    const columns = this.columnsOf(rows, monitor);
    const seen = combineRows(features, rows);
    const ofField = fromRows(columns.map((column) => rows.map((row) => sparseDot(row, column))));
    const signal = addTimes(engine, ofField, seen, transposed(seen));
    if (!(Math.max(maximum(variances), maximum(signal.values)) < MOST_SHRINKING * Math.min(...noises)))
      return undefined;
    const w = whitening(engine, withDiagonal(signal, noises))?.inverseFactor;
    if (!w) return undefined;

    const [u, rest] = [level?.design ?? scores.map(() => 0), scores].map((y) => times(engine, w, asColumn(y)).values);
    const levelDeviation = level ? 1 / Math.sqrt(dot(u, u)) : 0;
    scale(u, levelDeviation);
    const alongLevel = dot(u, rest);
    addScaled(rest, -alongLevel, u);
    const means = new Float64Array(size);
    const turned = transposed(w);
    const pulls = transposedTimes(engine, seen, turned);
    for (let top = 0; top < size; top += STRIP) {
      monitor.checkpoint();
      const bottom = Math.min(size, top + STRIP);
      const ofStrip = transposed(fromRows(columns.map((column) => column.subarray(top, bottom))));
      const whitened = addTimes(engine, times(engine, ofStrip, turned), stripOf(features, top, bottom), pulls);
      rowsOf(whitened).forEach((wk, at) => {
        means[top + at] = levelDeviation * alongLevel + dot(wk, rest);
        variances[top + at] += (levelDeviation - dot(wk, u)) ** 2 - dot(wk, wk);
      });
    }
    const leverages = rowsOf(turned).map((own, at) => 1 - noises[at] * (dot(own, own) - dot(own, u) ** 2));
    return { means, variances, leverages, exact: true };
  }

  /** The fit's own, unless that has spared itself the factor. */
  private field(monitor: Monitor): Field {
    const { model } = this;
    const isShared = isFactored(model.engine, model.precision, monitor, SHORT_PATIENCE_SECONDS);
    return model.cached(isShared ? priorField : patientField);
  }

  /** The primal form factors and inverts, for three factors' work, and solves for each feature. */
  private pays(count: number, rank: number, monitor: Monitor): boolean {
    const { engine, precision, size, singular } = this.model;
    if (singular || size * count > MOST_NUMBERS || !isFactored(engine, precision, monitor)) return false;
    const { flops, entries } = analysisOf(engine, precision, monitor)!;
    const primal = factoringSeconds(3 * flops + 2 * size * rank ** 2) + rank * solvingSeconds(entries, size);
    return factoringSeconds(2 * size * count * (count + rank)) < primal;
  }

  private columnsOf(rows: readonly SparseVector[], monitor: Monitor): Float64Array[] {
    const keys = rows.map(rowKey);
    const columns = keys.map((key, at) => this.columns.get(key) ?? toDense(rows[at], this.model.size));
    const fresh = columns.filter((_, at) => !this.columns.has(keys[at]));
    this.field(monitor).apply(fresh, monitor);
    this.columns = new Map(keys.map((key, at) => [key, columns[at]]));
    return columns;
  }
}

const patientField = (model: Model): Field => new Field(model);

/** Use it through `model.cached`. */
export const dualKriging = (model: Model): DualKriging => new DualKriging(model);
