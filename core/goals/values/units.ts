import { inferValues } from '../../inference/values';
import { dot, sum } from '../../linalg/vectors';
import { Design } from '../../sampling/design/design';
import type { PlanRequest, Problem } from '../../sampling/problem';
import { readingsOf } from './prior';

/**
 * What 1 in the problem's own errors is in the data's unit, once answers show a spread. It is set so that the expected
 * error with those answers is the root mean square of the deviations that the estimates have.
 */
export function errorUnitOf(problem: Problem, { importances }: PlanRequest): number | undefined {
  const { model, monitor } = problem;
  const readings = readingsOf(problem);
  // A given strength puts the paper's prior in the data's unit already.
  if (readings.length < 2 || (model.settings.strength !== undefined && !problem.posterior)) return undefined;
  const { deviation, scaleKnown } = inferValues(model, readings, monitor);
  const largest = deviation.reduce((a, b) => Math.max(a, b));
  if (!scaleKnown || !(largest > 0)) return undefined;
  const squares = deviation.map((own) => (own / largest) ** 2);
  const total = importances ? dot(importances, squares) : sum(squares);
  using design = new Design({ ...problem, checked: problem.checked.filter(({ label }) => label !== undefined) });
  return largest * Math.sqrt(total / design.objective) || undefined;
}
