import { estimateCount, estimateSum, meanOf, type Sample } from '../../audit/total';
import type { Interval } from '../../audit/interval';
import type { Tally } from '../../goals/tally';
import type { WorkedAudit } from './totals';

/** The share of right estimates, or their root mean square error, among the nodes that an audit drew from. */
export interface AuditScore extends Interval {
  readonly count: number;
  readonly level: 0.95;
  /** The same for the best answer that could be given for all nodes alike. */
  readonly guessing: number;
}

/** Scores the estimates as they stood at the draw, so no audited answer has a say in its own prediction. */
export function scoreOf({ checked, population }: WorkedAudit, { outcomeOf }: Tally): AuditScore | undefined {
  if (checked[0]?.predicted === undefined) return undefined;
  const sampleOf = (values: readonly number[]): Sample => ({
    draws: checked.map(({ odds = 1 }, at) => ({ value: values[at], expected: 0, odds })),
    population,
    expected: { total: 0, highest: 0 },
    known: 0,
  });
  const scored = (
    { estimate, lower, upper }: Interval,
    scale: (mean: number) => number,
    guessing: number,
  ): AuditScore => {
    const of = (total: number): number => scale(Math.max(0, total) / population);
    return { count: checked.length, estimate: of(estimate), lower: of(lower), upper: of(upper), level: 0.95, guessing };
  };
  const [actual, predicted] = (['label', 'predicted'] as const).map((key) =>
    checked.map((node) => outcomeOf(node[key]!)),
  );

  if (typeof actual[0] === 'number') {
    const squaresFrom = (guess: (at: number) => number): Sample =>
      sampleOf(actual.map((value, at) => (Number(value) - guess(at)) ** 2));
    const level = meanOf(sampleOf(actual.map(Number)));
    const total = estimateSum([squaresFrom((at) => Number(predicted[at]))]);
    return total && scored(total, Math.sqrt, Math.sqrt(meanOf(squaresFrom(() => level))));
  }
  const counts = new Map<unknown, number>();
  for (const outcome of actual) counts.set(outcome, (counts.get(outcome) ?? 0) + 1);
  const right = estimateCount([sampleOf(actual.map((outcome, at) => Number(outcome === predicted[at])))]);
  return scored(right, (share) => Math.min(1, share), Math.max(...counts.values()) / checked.length);
}
