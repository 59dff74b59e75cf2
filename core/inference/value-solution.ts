import type { Solver } from '../linalg/solver';
import { addSparse, multiply, sparseDot, type SparseVector } from '../linalg/sparse';
import { addScaled, dot } from '../linalg/vectors';
import type { Observation } from '../model/measurements';
import type { Model } from '../model/model';
import type { Monitor } from '../monitor';

/** Readings y = Cx + noise of a signal x = level + z, where z has covariance θΩ₀⁻¹ and the noise θ · ratio · R. */
export interface ValueData {
  readonly rows: readonly SparseVector[];
  /** y, with a rough level taken out. */
  readonly values: Float64Array;
  /** The diagonal of R. */
  readonly relativeNoise: Float64Array;
  /** C1: how much of the level each reading sees. All zero for differences. */
  readonly exposures: Float64Array;
}

/** What the restricted likelihood needs, with V = CΩ₀⁻¹Cᵀ + ratio · R and h = C1. */
export interface Evidence {
  /** log det V + log hᵀV⁻¹h, up to a constant that does not depend on the ratio. */
  readonly logDeterminant: number;
  /** The least of (y − level · h)ᵀ V⁻¹ (y − level · h) over levels. */
  readonly misfit: number;
  /** Readings, less those used up by levels. */
  readonly freedom: number;
}

export interface ValueSolution extends Omit<Evidence, 'logDeterminant'> {
  readonly mean: Float64Array;
  readonly level: number;
  /** hᵀV⁻¹h, the precision of the level in units of 1 / θ; 0 where the readings or the prior leave it nothing to do. */
  readonly levelPrecision: number;
  /** ΣΩ₀1: how far each estimate follows the level, not the readings. */
  readonly levelShare: Float64Array;
}

export function observationsAt({ rows, relativeNoise }: ValueData, ratio: number): Observation[] {
  return rows.map((row, at) => ({ row, variance: ratio * relativeNoise[at] }));
}

/** Ω₀1, with what is only rounding removed: a plain Laplacian must give exactly zero. */
function priorPull({ precision, size }: Model): Float64Array {
  const pull = multiply(precision, new Float64Array(size).fill(1));
  return pull.map((value, node) => (Math.abs(value) > 1e-13 * precision.diagonal[node] ? value : 0));
}

/**
 * The posterior mean with the level estimated by generalised least squares, in two solves. With x̂ the mean for level
 * zero and g = ΣΩ₀1,
 *
 *     hᵀV⁻¹h = (1 − g)ᵀΩ₀1        level = x̂ᵀΩ₀1 / hᵀV⁻¹h        mean = x̂ + level · g
 */
export function solveValues(
  model: Model,
  posterior: Solver,
  { data, ratio }: { data: ValueData; ratio: number },
  monitor: Monitor,
): ValueSolution {
  const { rows, values, relativeNoise, exposures } = data;
  const pull = model.cached(priorPull);
  const mean = new Float64Array(model.size);
  const levelShare = pull.slice();
  rows.forEach((row, at) => addSparse(mean, values[at] / (ratio * relativeNoise[at]), row));
  posterior.solve([mean, levelShare], monitor);

  let information = 0;
  let magnitude = 0;
  for (let node = 0; node < pull.length; node++) {
    information += (1 - levelShare[node]) * pull[node];
    magnitude += Math.abs(pull[node]);
  }
  const hasLevel = information > 1e-11 * magnitude && exposures.some((exposure) => exposure !== 0);
  const level = hasLevel ? dot(mean, pull) / information : 0;
  addScaled(mean, level, levelShare);

  // A sum of squares, which keeps its digits however small the noise is.
  const field = mean.map((value) => value - level);
  let misfit = Math.max(0, dot(field, multiply(model.precision, field)));
  rows.forEach((row, at) => (misfit += (values[at] - sparseDot(row, mean)) ** 2 / (ratio * relativeNoise[at])));
  const freedom = Math.max(0, rows.length - Number(hasLevel) - Number(model.singular));
  return { mean, level, levelPrecision: hasLevel ? information : 0, levelShare, misfit, freedom };
}

/** By the determinant lemma, det V is det(Ω₀ + CᵀN⁻¹C) · det N over a constant, for N = ratio · R. */
export function evidenceFromFactor(
  posterior: Solver,
  solution: ValueSolution,
  readings: number,
  ratio: number,
): Evidence {
  const { levelPrecision, misfit, freedom } = solution;
  const logDeterminant = posterior.logDeterminant() + readings * Math.log(ratio) + Math.log(levelPrecision || 1);
  return { logDeterminant, misfit, freedom };
}
