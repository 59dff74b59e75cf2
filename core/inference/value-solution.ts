import { sparseDot } from '../linalg/sparse';
import { dot } from '../linalg/vectors';
import type { Model } from '../model/model';
import type { Monitor } from '../monitor';
import { dualKriging } from './kriging/dual';
import type { Kriged } from './kriging/kriging';
import { primalKriging } from './kriging/primal';
import type { CondensedFit } from './value-features';
import { levelShares, residualVariance, type Reading } from './value-fit';

/** The posterior of the level and the views' sum, on the fit's standard scale. */
export interface ValueSolution extends Kriged {
  // Per reading:
  readonly scores: Float64Array;
  readonly design: Float64Array;
  readonly residuals: Float64Array;
  /** Its variance about the views' sum. */
  readonly noises: Float64Array;
  /** yᵀV⁻¹y, which the model expects to equal the degrees of freedom. */
  readonly misfit: number;
  readonly degreesOfFreedom: number;
}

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
  const level = hasLevel ? { design, usualVariance: fit.variance / fieldWeight } : undefined;
  const kriging = { features: fit.features, observations, scores, level };
  const { means, variances, leverages, exact } =
    model.cached(dualKriging).solve(kriging, monitor) ?? model.cached(primalKriging).solve(kriging, monitor);
  const residuals = scores.map((score, at) => score - sparseDot(readings[at].row, means));
  return {
    means,
    variances: variances.map((variance) => Math.max(0, fieldWeight * variance)),
    scores,
    design,
    residuals,
    noises,
    leverages,
    misfit: Math.max(
      0,
      dot(
        scores,
        residuals.map((residual, at) => residual / noises[at]),
      ),
    ),
    degreesOfFreedom: readings.length - Number(hasLevel || model.singular),
    exact,
  };
}
