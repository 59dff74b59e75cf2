import { combineRows, rowsOf, scaleRows, transposed, type Dense } from '../../linalg/dense';
import { whitening } from '../../linalg/dense-cholesky';
import { LowRankSolver } from '../../linalg/low-rank-solver';
import { sparseTimes, times, transposedTimes } from '../../linalg/products';
import type { Solver } from '../../linalg/solver';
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
  patience?: number,
): Solver {
  const { engine } = model;
  const field = model.posterior(observations, monitor, patience);
  try {
    const pulls = transposed(pullsOf(model, features));
    field.solve(rowsOf(pulls), monitor);
    const unexplained = transposed(pulls);
    const rows = observations.map(({ row }) => row);
    const precisions = Float64Array.from(observations, ({ variance }) => 1 / variance);
    const information = transposedTimes(
      engine,
      scaleRows(combineRows(features, rows), precisions),
      combineRows(unexplained, rows),
    );
    const factor = whitening(engine, withDiagonal(information, new Array<number>(features.columns).fill(1)));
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

/** Ω₀H. A plain Laplacian must take a constant to exactly zero. */
function pullsOf({ engine, precision }: Model, features: Dense): Dense {
  const pulls = sparseTimes(engine, precision, features);
  const { rows, columns, values } = pulls;
  for (let node = 0, at = 0; node < rows; node++) {
    for (let k = 0; k < columns; k++, at++) {
      const own = precision.diagonal[node] * features.values[at];
      values[at] = Math.abs(values[at] + own) > ROUNDING * Math.abs(own) ? values[at] + own : 0;
    }
  }
  return pulls;
}
