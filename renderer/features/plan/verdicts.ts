import { describeBound, errorOf, finalObjective, type Plan } from '../../../core/contract/plan';
import { formatCount, formatNumber, formatPercent } from '../../ui';

/** How near the plan is to the best possible, or why that cannot be said. */
export function nearness(plan: Plan): string | undefined {
  const sentences = [
    describeBound(plan),
    plan.noGuarantee,
    plan.exchanged?.count === 0 && 'No exchange improves it.',
    Boolean(plan.exchanged?.count) &&
      `${formatCount(plan.exchanged!.count, 'exchange')} lowered it from ${formatNumber(errorOf(plan, plan.exchanged!.greedyObjective), 4)}.`,
  ];
  return sentences.filter(Boolean).join(' ') || undefined;
}

/** What editing by hand has cost or saved, against the plan that the edits began from. */
export function editCost(plan: Plan): string {
  const from = plan.editedFrom!;
  const [before, after] = [from.objective, finalObjective(plan)].map((objective) => errorOf(plan, objective));
  const more = plan.picks.length - from.picks;
  const checks = more === 0 ? 'as many checks' : formatCount(Math.abs(more), `${more > 0 ? 'more' : 'fewer'} check`);
  const price =
    from.spent === undefined ? '' : ` They cost ${formatNumber(plan.spent)}, against ${formatNumber(from.spent)}.`;
  if (!before || after === undefined) return `It has ${checks} than before.${price}`;
  const change = after / before - 1;
  const effect =
    Math.abs(change) < 1e-9
      ? 'the same as'
      : `${formatPercent(Math.abs(change))} ${change > 0 ? 'higher' : 'lower'} than`;
  return `With ${checks}, the expected error is ${effect} before (${formatNumber(before)}).${price}`;
}
