import { pick, range } from '../../../attachment/arrays';
import { mean, meanSquare, median } from '../../../linalg/statistics';
import { methods, predictorTitle, type MethodId } from '../../../attachment/methods';
import type { Training } from '../../../attachment/model';
import type { Evaluation, MethodScore } from '../../../attachment/results';
import { onScale } from '../../../attachment/value-scale';
import type { Monitor } from '../../../monitor';
import { backtestOnGraph } from './graph';
import { backtestOnRatings } from './ratings';
import type { Backtest } from './backtest';
import { verdictOn } from './verdict';
import { violinOf } from './violins';

const DRAWN: readonly MethodScore['method'][] = ['default', 'mean', 'median', 'unconditioned'];

export function runBacktest(training: Training, monitor: Monitor): Backtest {
  return training.kind === 'graph' ? backtestOnGraph(training, monitor) : backtestOnRatings(training, monitor);
}

/** Scores every method on the test arrivals. The default was chosen before, by validation. */
export function evaluateTraining(training: Training, monitor: Monitor): Evaluation {
  const backtest = runBacktest(training, monitor);
  const { selector, predictions, estimates, actual, amounts, density, measure, counts } = backtest;
  const { choice, rules } = selector;
  const groups = terciles(density);
  const halfWidth = selector.halfWidth(amounts?.length ? Math.round(median(amounts)) : 0);
  const validationOf = (method: MethodId, rounded: boolean): number | null =>
    choice.contest.find((entry) => entry.method === method && entry.rounded === rounded)?.error ?? null;

  const entrants = [
    {
      method: 'default' as const,
      title: 'Default',
      validation: validationOf(choice.method, choice.rounded),
      values: Float64Array.from(estimates, ({ value }) => value),
    },
    ...(Object.keys(methods) as MethodId[])
      .filter((method) => predictions.has(method))
      .map((method) => ({
        method,
        title: methods[method].title,
        validation: validationOf(method, false),
        values: predictions.get(method)!.map((raw) => onScale(rules.scale, raw)),
      })),
  ];
  const scored = (actual.length > 0 ? entrants : []).map(({ values, ...entrant }) => {
    const misses = values.map((value, row) => Math.abs(value - actual[row]));
    const byUnit = unitMeans(misses, backtest);
    const byGroup = groups.map((units) => pick(byUnit, units));
    const errors = { mae: mean(byUnit), rmse: Math.sqrt(meanSquare(misses)), maeByDensity: byGroup.map(mean) };
    return { score: { ...entrant, ...errors }, byGroup };
  });
  const results = scored.map(({ score }) => score);
  const covered = estimates.map(({ interval }, row) =>
    Number(interval && interval[0] <= actual[row] && actual[row] <= interval[1]),
  );

  return {
    counts,
    metric: rules.metric,
    winner: predictorTitle(choice),
    verdict: verdictOn(selector, results),
    results,
    level: rules.level,
    halfWidth,
    coverage: halfWidth !== null && actual.length > 0 ? mean(covered) : null,
    density: { measure, groups: groupNames(groups, density) },
    violins: scored
      .filter(({ score }) => DRAWN.includes(score.method))
      .flatMap(({ score: { method, title }, byGroup }) =>
        byGroup.map((errors, group) => ({ method, title, group, ...violinOf(errors) })),
      ),
  };
}

function unitMeans(misses: Float64Array, { unitOf, density }: Backtest): Float64Array {
  const sums = new Float64Array(density.length);
  const sizes = new Float64Array(density.length);
  unitOf.forEach((unit, row) => {
    sums[unit] += misses[row];
    sizes[unit]++;
  });
  return sums.map((total, unit) => total / sizes[unit]);
}

/** The units in thirds, from the least data to the most. */
function terciles(density: Float64Array): Int32Array[] {
  const ranked = range(0, density.length).sort((a, b) => density[a] - density[b] || a - b);
  const thirds = [0, 1, 2].map((third) => ranked.filter((_, rank) => Math.floor((3 * rank) / ranked.length) === third));
  return thirds.filter((units) => units.length > 0);
}

function groupNames(groups: readonly Int32Array[], density: Float64Array): string[] {
  return groups.map((units, group) => {
    const [least, most] = [density[units[0]], density[units.at(-1)!]];
    return `${['Low', 'Medium', 'High'][group]} (${least === most ? least : `${least}–${most}`})`;
  });
}
