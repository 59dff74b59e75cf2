import { withLevel, type CondensedFit } from './value-features';
import { addSparse, sparseDot } from '../linalg/sparse';
import { dot } from '../linalg/vectors';
import type { Model } from '../model/model';
import { posteriorWithFeatures } from '../model/views/posterior';
import type { Monitor } from '../monitor';
import { leveragesOf } from './leverages';
import { levelShares, residualVariance, type Reading } from './value-fit';

/** The posterior of the level and the views' sum, on the fit's standard scale. */
export interface ValueSolution {
  readonly means: Float64Array;
  readonly variances: Float64Array;
  // Per reading:
  readonly scores: Float64Array;
  readonly design: Float64Array;
  readonly residuals: Float64Array;
  /** Its variance about the views' sum. */
  readonly noises: Float64Array;
  readonly leverages: readonly (number | undefined)[];
  /** yᵀV⁻¹y, which the model expects to equal the degrees of freedom. */
  readonly misfit: number;
  readonly degreesOfFreedom: number;
  readonly exact: boolean;
}

/** This many times any other variance stands for a level that is not known at all. */
const UNKNOWN_LEVEL = 1e12;

/** Universal kriging with all the readings. */
export function solveValues(
  model: Model,
  fit: CondensedFit,
  readings: readonly Reading[],
  monitor: Monitor,
): ValueSolution {
  const {
    scale,
    offset,
    unit,
    weights: [fieldWeight],
  } = fit;
  const design = levelShares(readings.map(({ row }) => row));
  const scores = design.map((share, at) => (scale.forward(readings[at].value) - offset * share) / unit);
  const observations = readings.map(({ row, noise }) => ({ row, variance: residualVariance(fit, row, noise) }));
  const noises = design.map((_, at) => observations[at].variance * fieldWeight);
  // A singular prior takes one reading to fix a level of its own.
  const hasLevel = design.some((share) => share !== 0) && readings.length > Number(model.singular);
  const features = withLevel(fit, hasLevel ? UNKNOWN_LEVEL * (fit.variance + noises[0]) : 0);
  using posterior = posteriorWithFeatures(model, features, observations, monitor);

  const means = new Float64Array(model.size);
  observations.forEach(({ row, variance }, at) => addSparse(means, scores[at] / variance, row));
  posterior.solve([means], monitor);
  monitor.progress('Computing the uncertainty', 0.5);
  const variances = posterior.inverseDiagonal(monitor);
  const residuals = scores.map((score, at) => score - sparseDot(readings[at].row, means));
  return {
    means,
    variances: variances.map((variance) => Math.max(0, fieldWeight * variance)),
    scores,
    design,
    residuals,
    noises,
    leverages: leveragesOf(posterior, observations, variances, monitor),
    misfit: Math.max(
      0,
      dot(
        scores,
        residuals.map((residual, at) => residual / noises[at]),
      ),
    ),
    degreesOfFreedom: readings.length - Number(hasLevel || model.singular),
    exact: posterior.exact,
  };
}
