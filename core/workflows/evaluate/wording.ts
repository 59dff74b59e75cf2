import { goals } from '../../goals';
import { formatCount } from '../../numbers';
import type { Comparison, CurvePoint, MethodResult } from './trial-types';

type AnyComparison = Comparison<unknown>;
type AnyMethod = MethodResult<unknown>;

/** Sonde's own result or, where it was not compared, the first that is no baseline. */
export function leadingMethod<Node>({ methods }: Comparison<Node>): MethodResult<Node> {
  return methods.find(({ role }) => role === 'default') ?? methods.find(({ draws }) => draws === 1) ?? methods[0];
}

export function baselineMethod<Node>({ methods }: Comparison<Node>): MethodResult<Node> | undefined {
  return methods.find(({ role }) => role === 'baseline');
}

export function finalScore({ points }: AnyMethod): number {
  return points[points.length - 1].score;
}

/** How many checks a method saves over random picks. Absent where it does not reach their score. */
export function checksSaved({ saving }: AnyMethod): number | undefined {
  return saving && saving.randomChecks - saving.checks;
}

export const RESULT_COLUMNS = ['method', 'budget', 'score', 'spread', 'draws', 'checks', 'exact'] as const;

export type ResultRow = CurvePoint & Pick<AnyMethod, 'method' | 'draws' | 'exact'>;

/** One row for each method and budget. */
export function resultRows({ methods }: AnyComparison): ResultRow[] {
  return methods.flatMap(({ method, draws, exact, points }) =>
    points.map((point) => ({ method, ...point, draws, exact })),
  );
}

/** The outcome in a sentence or two, for the window, the terminal and the report. */
export function describeComparison(comparison: AnyComparison): string {
  const { goal, positive } = comparison;
  const method = leadingMethod(comparison);
  const baseline = baselineMethod(comparison);
  const { format, describe } = goals[goal].score;
  const outcome = describe(format(finalScore(method)), positive?.count ?? 0);
  const checks = formatCount(Math.round(method.points[method.points.length - 1].checks), 'check');
  const opening = `With ${checks}, ${method.title} ${outcome}`;
  if (!baseline || baseline === method) return `${opening}.`;

  const against = `${opening}, against ${format(finalScore(baseline))} for random picks.`;
  const { saving } = method;
  if (!saving || saving.checks >= saving.randomChecks) return against;
  const needed = `${formatCount(saving.checks, 'check')}${saving.atMost ? ' or fewer' : ''}`;
  return `${against} It needs only ${needed} to do as well as they do with ${saving.randomChecks}.`;
}
