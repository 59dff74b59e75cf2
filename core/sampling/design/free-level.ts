import { sparseDot } from '../../linalg/sparse';
import { dot, weighted } from '../../linalg/vectors';
import { grounding } from '../../model/grounding';
import { measurementRow } from '../../model/measurements';
import { seesLevel } from '../../model/posteriors';
import { observationsOf, type Problem } from '../problem';

/** Whether the prior is singular and none of these observations fixes its level, so that the objective is infinite. */
export function isLevelFree({ model, measurements, posterior }: Problem, observed: readonly number[]): boolean {
  const { nullVector } = model;
  return (
    !!nullVector &&
    !posterior &&
    !observed.some((candidate) => seesLevel(measurementRow(measurements, candidate), nullVector))
  );
}

/**
 * The objective after each possible first observation under a singular prior; ∞ where it leaves the level free.
 * Grounding any node gives a covariance G that is right up to a multiple of the null vector u, and observing the row v
 * settles that multiple exactly:
 *
 *     f({v}) = tr WG − 2 vGWu / vu + (vGvᵀ + variance) · uᵀWu / (vu)²
 */
export function firstObjectives(problem: Problem, observed: readonly number[]): Float64Array {
  const { model, measurements, importances, variances, monitor } = problem;
  const u = model.nullVector!;
  using solver = model.posterior([...observationsOf(problem, observed), ...grounding(model, 1)], monitor);
  const { d, trace } = solver.diagonals(importances, monitor, measurements);
  const pull = weighted(u, importances);
  const levelWeight = dot(u, pull);
  solver.solve([pull], monitor);
  return d.map((spread, candidate) => {
    const row = measurementRow(measurements, candidate);
    if (!seesLevel(row, u)) return Infinity;
    const level = sparseDot(row, u);
    return trace - (2 * sparseDot(row, pull)) / level + ((spread + variances[candidate]) * levelWeight) / level ** 2;
  });
}
