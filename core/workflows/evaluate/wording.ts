import { goals } from '../../goals';
import { studentQuantile } from '../../linalg/distributions';
import { formatCount, formatNumber, formatPercent, withUnit } from '../../numbers';
import type { Comparison, CurvePoint, MethodResult } from '../../project/comparison';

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

/** The methods by their score at the largest budget, best first. */
export function ranked<Node>({ goal, methods }: Comparison<Node>): MethodResult<Node>[] {
  const sign = goals[goal].score.scale === 'error' ? 1 : -1;
  return methods.toSorted((one, other) => sign * (finalScore(one) - finalScore(other)));
}

/** How many checks a method saves over random picks. Absent where it saves none. */
export function checksSaved({ saving }: AnyMethod): number | undefined {
  return saving && saving.checks < saving.randomChecks ? saving.randomChecks - saving.checks : undefined;
}

/** The checks really made at the largest budget, which limits can hold below it. */
export function finalChecks({ points }: AnyMethod): number {
  return Math.round(points[points.length - 1].checks);
}

export interface MethodColumn {
  readonly title: string;
  value(method: AnyMethod): number | undefined;
  text(method: AnyMethod): string | undefined;
}

/** The figures of each method at the largest budget, for every table of them. Those that no method has are left out. */
export function methodColumns({ goal, methods, budgets }: AnyComparison): MethodColumn[] {
  const { title, format } = goals[goal].score;
  const column = (
    title: string,
    value: MethodColumn['value'],
    show: (value: number, method: AnyMethod) => string,
  ): MethodColumn => ({
    title,
    value,
    text: (method) => (value(method) === undefined ? undefined : show(value(method)!, method)),
  });
  const whole = (count: number): string => formatNumber(Math.round(count));
  const limited = methods.some((method) => finalChecks(method) < budgets.at(-1)!);
  return [
    column(title, finalScore, format),
    column('Between draws', spreadOf, (spread) => `±${format(spread)}`),
    column('Checks made', (method) => (limited ? finalChecks(method) : undefined), whole),
    column('Checks saved', checksSaved, (saved, { saving }) => whole(saved) + (saving!.atMost ? '+' : '')),
    column('Left blank', ({ blanks }) => blanks || undefined, whole),
    column('Calibration error', ({ calibrationError }) => calibrationError, formatPercent),
    column('Within 90% intervals', ({ coverage }) => coverage, formatPercent),
  ].filter(({ value }) => methods.some((method) => value(method) !== undefined));
}

function spreadOf({ draws, points }: AnyMethod): number | undefined {
  return draws > 1 ? points.at(-1)!.spread : undefined;
}

export const RESULT_COLUMNS = ['method', 'budget', 'score', 'spread', 'draws', 'checks', 'exact'] as const;

export type ResultRow = CurvePoint & Pick<AnyMethod, 'method' | 'draws' | 'exact'>;

/** One row for each method and budget. */
export function resultRows({ methods }: AnyComparison): ResultRow[] {
  return methods.flatMap(({ method, draws, exact, points }) =>
    points.map((point) => ({ method, ...point, draws, exact })),
  );
}

/** An error is in the unit of the values, where they have one. */
export function scoreFormat({ goal }: AnyComparison, unit?: string): (score: number) => string {
  const { numeric, score } = goals[goal];
  return (value) => withUnit(score.format(value), numeric ? unit : undefined);
}

/** The outcome in a few sentences, for the window, the terminal and the report. */
export function describeComparison(comparison: AnyComparison, unit?: string): string {
  const { goal, positive } = comparison;
  const method = leadingMethod(comparison);
  const baseline = baselineMethod(comparison);
  const [format, { describe }] = [scoreFormat(comparison, unit), goals[goal].score];
  const outcome = describe(format(finalScore(method)), positive?.count ?? 0);
  const { saving, coverage, blanks } = method;
  const against = baseline && baseline !== method && `, against ${format(finalScore(baseline))} for random picks`;
  const fewer =
    against && finalChecks(baseline) !== finalChecks(method) && `, of which the limits allow ${finalChecks(baseline)}`;
  return [
    describeWinner(comparison, unit),
    `With ${formatCount(finalChecks(method), 'check')}, ${method.title} ${outcome}${against || ''}${fewer || ''}.`,
    checksSaved(method) &&
      `It needs only ${formatCount(saving!.checks, 'check')}${saving!.atMost ? ' or fewer' : ''} to do as well as they do with ${saving!.randomChecks}.`,
    blanks && `That counts the ${formatCount(Math.round(blanks), 'node')} that it leaves blank.`,
    coverage !== undefined && `Its 90% intervals hold ${formatPercent(coverage)} of the true values.`,
  ]
    .filter(Boolean)
    .join(' ');
}

/**
 * A single run of a method is as much a matter of which nodes it happened to pick as a random draw is, so the spread
 * between draws is the measure of any lead. A clear one lies outside the 95% interval for a further draw.
 */
export function describeWinner(comparison: AnyComparison, unit?: string): string | undefined {
  const order = ranked(comparison);
  if (order.length < 2) return undefined;
  const format = scoreFormat(comparison, unit);
  const [winner, own] = [order[0], leadingMethod(comparison)];
  const other = own === winner ? order[1] : own;
  const lead = Math.abs(finalScore(winner) - finalScore(other));
  if (format(finalScore(winner)) === format(finalScore(other)))
    return `${winner.title} and ${other.title} tie for first.`;
  const place = order.length > 2 ? `, which is number ${order.indexOf(other) + 1} of ${order.length}` : '';
  const opening = `${winner.title} wins, with ${format(finalScore(winner))} against ${format(finalScore(other))} for ${other.title}${place}.`;
  const drawn = [winner, other, baselineMethod(comparison), ...order].find((one) => one && spreadOf(one));
  if (!drawn) return `${opening} Without several random draws, there is no telling how much of that is luck.`;
  const [spread, { draws }] = [spreadOf(drawn)!, drawn];
  const isClear = lead > studentQuantile(0.975, draws - 1) * spread * Math.sqrt(1 + 1 / draws);
  return `${opening} The lead ${isClear ? 'is clear' : 'may be luck'}, given the spread between draws (±${format(spread)} over ${draws}).`;
}
