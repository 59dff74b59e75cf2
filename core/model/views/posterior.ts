import { combineRows, rowsOf, scaleRows, transposed, type Dense } from '../../linalg/dense';
import { whitening } from '../../linalg/dense-cholesky';
import { LowRankSolver } from '../../linalg/low-rank-solver';
import { times, transposedTimes } from '../../linalg/products';
import type { Solver } from '../../linalg/solver';
import { multiply } from '../../linalg/sparse';
import { SondeError } from '../../errors';
import type { Monitor } from '../../monitor';
import type { Observation } from '../measurements';
import type { Model } from '../model';
import { withDiagonal } from './weights';

/** What is left of a sum that cancels, as a share of its terms. */
const ROUNDING = 1e-13;

/**
 * The posterior covariance under the prior Ω₀⁻¹ + HHᵀ, by Woodbury's identity. With S the field's own posterior
 * covariance and N the observations' variances, it is S + GM⁻¹Gᵀ, where
 *
 *     G = SΩ₀H        M = I + (CH)ᵀN⁻¹CG
 *
 * That costs a solve for each column of H, and nothing that grows with the square of the observations.
 */
export function posteriorWithFeatures(
  model: Model,
  features: Dense,
  observations: readonly Observation[],
  monitor: Monitor,
): Solver {
  const { engine, precision } = model;
  const field = model.posterior(observations, monitor);
  try {
    const pulls = transposed(features);
    const product = new Float64Array(model.size);
    for (const column of rowsOf(pulls)) {
      multiply(precision, column, product);
      // A plain Laplacian must take a constant to exactly zero.
      for (let node = 0; node < column.length; node++) {
        column[node] =
          Math.abs(product[node]) > ROUNDING * precision.diagonal[node] * Math.abs(column[node]) ? product[node] : 0;
      }
    }
    field.solve(rowsOf(pulls), monitor);
    const unexplained = transposed(pulls);
    const rows = observations.map(({ row }) => row);
    const precisions = Float64Array.from(observations, ({ variance }) => 1 / variance);
    const information = transposedTimes(
      engine,
      scaleRows(combineRows(features, rows), precisions),
      combineRows(unexplained, rows),
    );
    const factor = whitening(withDiagonal(information, new Array<number>(features.columns).fill(1)));
    if (!factor)
      throw new SondeError(
        'ill-posed',
        'The readings are too precise for this model to solve. Raise σ, or leave it unset.',
      );
    return new LowRankSolver(engine, field, times(engine, unexplained, transposed(factor.inverseFactor)));
  } catch (error) {
    field[Symbol.dispose]();
    throw error;
  }
}
