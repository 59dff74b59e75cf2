import { asColumn, combineRows, joinColumns, scaleRows, type Dense } from '../../linalg/dense';
import { whitening } from '../../linalg/dense-cholesky';
import { LowRankSolver } from '../../linalg/low-rank-solver';
import { transposedTimes } from '../../linalg/products';
import type { Solver } from '../../linalg/solver';
import { multiply, type SymmetricMatrix } from '../../linalg/sparse';
import { TallMatrix } from '../../linalg/tall-matrix';
import { sum } from '../../linalg/vectors';
import { SondeError } from '../../errors';
import type { Monitor } from '../../monitor';
import type { Observation } from '../measurements';
import type { Model } from '../model';
import { withDiagonal } from './weights';

/** What is left of a sum that cancels, as a share of its terms. */
const ROUNDING = 1e-13;

/** H: a constant column for a level of this variance, and then the features. */
export interface Features {
  readonly levelVariance: number;
  readonly features: Dense;
}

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
  prior: Features,
  observations: readonly Observation[],
  monitor: Monitor,
  patience?: number,
): Solver {
  const { engine } = model;
  const field = model.posterior(observations, monitor, patience);
  const loadings = new TallMatrix(engine, model.size, 1 + prior.features.columns);
  try {
    loadings.withColumns((columns) => {
      writePulls(model.precision, prior, columns);
      field.solve(columns, monitor);
    });
    const rows = observations.map(({ row }) => row);
    const levels = asColumn(Float64Array.from(rows, ({ values }) => sum(values)));
    const seen = joinColumns([levels, combineRows(prior.features, rows)], [Math.sqrt(prior.levelVariance), 1]);
    const precisions = Float64Array.from(observations, ({ variance }) => 1 / variance);
    const unexplained = loadings.atRows(rows);
    const information = transposedTimes(engine, scaleRows(seen, precisions), unexplained);
    const factor = whitening(engine, withDiagonal(information, new Array<number>(loadings.columns).fill(1)));
    if (!factor)
      throw new SondeError(
        'ill-posed',
        'The readings are too precise for this model to solve. Raise σ, or leave it unset.',
      );
    loadings.mix(factor.inverseFactor);
    return new LowRankSolver(engine, field, loadings);
  } catch (error) {
    field[Symbol.dispose]();
    loadings[Symbol.dispose]();
    throw error;
  }
}

/** Ω₀H. A plain Laplacian must take a constant to exactly zero. */
function writePulls(precision: SymmetricMatrix, { levelVariance, features }: Features, pulls: Float64Array[]): void {
  const h = new Float64Array(features.rows).fill(Math.sqrt(levelVariance));
  pulls.forEach((pull, k) => {
    if (k > 0) for (let node = 0; node < h.length; node++) h[node] = features.values[node * features.columns + k - 1];
    multiply(precision, h, pull);
    for (let node = 0; node < h.length; node++)
      if (Math.abs(pull[node]) <= ROUNDING * Math.abs(precision.diagonal[node] * h[node])) pull[node] = 0;
  });
}
