import { studentQuantile } from '../linalg/distributions';
import { sparseDot } from '../linalg/sparse';
import { dot, sum } from '../linalg/vectors';
import type { Model } from '../model/model';
import { judge, MOST_SUSPECTS, summarise, type ValueCheck } from './checks';
import type { ValueData, ValueSolution } from './value-solution';

export interface ValueFit {
  readonly data: ValueData;
  readonly solution: ValueSolution;
  readonly ratio: number;
  readonly leverages: readonly (number | undefined)[];
  /** The readings as they were given, and the size in their unit of 1 in `data`. */
  readonly given: readonly { readonly value: number }[];
  readonly unit: number;
}

/** A reading's scale is judged from the others, which takes a few of them. */
const LEAST_FREEDOM_FOR_SUSPECTS = 5;

/**
 * Leave-one-out residuals in closed form, the level being estimated again each time. With N the reading's noise
 * variance, g the level's share in its fitted value and H = leverage + g² / (N · level precision), the left-out
 * residual is the plain one over 1 − H, and has variance θN / (1 − H).
 */
export function checkValues(model: Model, { data, solution, ratio, leverages, given, unit }: ValueFit): ValueCheck {
  const { rows, values, exposures, relativeNoise } = data;
  const { mean, levelShare, levelPrecision, misfit, freedom } = solution;
  const componentOf = (at: number): number => model.components.of[rows[at].indices[0]];
  const readingsIn = new Int32Array(model.components.sizes.length);
  for (const at of rows.keys()) readingsIn[componentOf(at)]++;
  const [exposed, exposedValue] = [dot(exposures, exposures), dot(exposures, values)];
  // Bonferroni's correction: one false alarm in twenty data sets, whatever their size.
  const alarm = studentQuantile(1 - 0.025 / rows.length, freedom - 1);

  const losses: number[] = [];
  const trivialLosses: number[] = [];
  const suspects: ValueCheck['suspects'][number][] = [];
  leverages.forEach((leverage, at) => {
    if (leverage === undefined || freedom < 1 || readingsIn[componentOf(at)] < 2) return;
    const noise = ratio * relativeNoise[at];
    const unexplained =
      1 - leverage - (levelPrecision && sparseDot(rows[at], levelShare) ** 2 / (noise * levelPrecision));
    if (!(unexplained > 1e-14)) return;
    const residual = (values[at] - sparseDot(rows[at], mean)) / unexplained;
    const othersExposed = exposed - exposures[at] ** 2;
    const othersLevel = othersExposed > 0 ? (exposedValue - exposures[at] * values[at]) / othersExposed : 0;
    losses.push(residual ** 2);
    trivialLosses.push((values[at] - exposures[at] * othersLevel) ** 2);

    if (freedom < LEAST_FREEDOM_FOR_SUSPECTS || misfit === 0) return;
    const ownMisfit = (residual ** 2 * unexplained) / noise;
    const deviations = Math.sqrt((ownMisfit * (freedom - 1)) / Math.max(misfit - ownMisfit, 1e-6 * misfit));
    const { value } = given[at];
    if (deviations > alarm) suspects.push({ reading: at, value, predicted: value - unit * residual, deviations });
  });

  const verdict = judge(losses, trivialLosses);
  const rootMean = (squares: number[]): number => unit * Math.sqrt(sum(squares) / Math.max(1, squares.length));
  return {
    count: losses.length,
    error: rootMean(losses),
    trivialError: rootMean(trivialLosses),
    verdict,
    summary: summarise(verdict, 'values'),
    suspects: suspects.sort((a, b) => b.deviations - a.deviations).slice(0, MOST_SUSPECTS),
  };
}
