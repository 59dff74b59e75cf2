import { formatCount, formatNumber, formatPercent } from '../../numbers';
import type { Plan, PlannedPick } from '../../project/plan';

/** What the figures need of a plan, which one that is still being made has too. */
export type PlanProgress = Pick<
  Plan,
  'picks' | 'totalImportance' | 'scoredByError' | 'initialObjective' | 'lowerBound' | 'errorUnit'
>;

/** √(objective / total importance): the expected error of a typical node, in the data's unit once there are answers. */
export function errorOf(
  { scoredByError, totalImportance, errorUnit = 1 }: Omit<PlanProgress, 'picks'>,
  objective?: number,
): number | undefined {
  return scoredByError && objective !== undefined
    ? errorUnit * Math.sqrt(Math.max(0, objective) / totalImportance)
    : undefined;
}

export function finalObjective({ picks, initialObjective }: PlanProgress): number | undefined {
  return picks.length > 0 ? picks.at(-1)!.objective : initialObjective;
}

/** The expected error after 0, 1, 2… picks. Before the first pick under a singular prior there is none. */
export function errorCurve(plan: PlanProgress): (number | undefined)[] {
  return [plan.initialObjective, ...plan.picks.map(({ objective }) => objective)].map((value) => errorOf(plan, value));
}

/** The share of the squared error that was left before a pick and that it removes. */
export function shareRemoved({ scoredByError }: PlanProgress, { gain, objective }: PlannedPick): number | undefined {
  return scoredByError && gain !== undefined && objective !== undefined ? gain / (gain + objective) : undefined;
}

/** The most by which any plan within the same limits could lower the expected error, as a share of this plan's. */
export function roomToImprove(plan: PlanProgress): number | undefined {
  const [error, bound] = [errorOf(plan, finalObjective(plan)), errorOf(plan, plan.lowerBound)];
  return error && bound !== undefined ? Math.max(0, 1 - bound / error) : undefined;
}

/** The lower bound, with the limit that it holds under. */
export function describeBound(plan: Plan): string | undefined {
  const room = roomToImprove(plan);
  if (room === undefined) return undefined;
  const { picks, setup } = plan;
  const { forbid, forbidWhere, require: required, requireWhere, spendingCap } = setup.constraints;
  const limit = `of ${formatCount(picks.length, 'check')}${spendingCap ? ` within the cap of ${formatNumber(spendingCap, 6)}` : ''}`;
  const roles =
    forbid.length + required.length > 0 || forbidWhere || requireWhere
      ? ', with the same required and forbidden nodes,'
      : '';
  const opening = `Under the model, no plan ${limit}${roles}`;
  if (room < 1e-9) return `${opening} does better.`;
  return `${opening} gets the expected error below ${formatNumber(errorOf(plan, plan.lowerBound))}, which is ${formatPercent(room)} lower.`;
}

/** Why a pick was made, from its own figures. */
export function reasonFor(plan: PlanProgress, pick: PlannedPick): string {
  const share = shareRemoved(plan, pick);
  const effects: string[] = [];
  if (share !== undefined) effects.push(`removes ${formatPercent(share)} of the squared error left`);
  else if (plan.scoredByError && pick.objective !== undefined) effects.push('fixes the level, which was unknown');
  if (pick.informs !== undefined) effects.push(`informs ${formatCount(pick.informs, 'node')}`);
  if (effects.length === 0 && pick.gain !== undefined) effects.push(`scores ${formatNumber(pick.gain)}`);
  const price = pick.cost === undefined ? '' : `, at a cost of ${formatNumber(pick.cost)}`;
  const sentence = effects.length > 0 ? `It ${effects.join(' and ')}${price}.` : '';
  return pick.required ? `Required. ${sentence}`.trim() : sentence || `Next in the method's order${price}.`;
}

/** Where a plan falls short of what was asked. */
export function shortfallOf(plan: Plan): string | undefined {
  return [describeStop(plan), plan.exhausted, plan.ignored].filter(Boolean).join(' ') || undefined;
}

/** Why a plan has fewer picks than its budget, or misses its target. */
function describeStop(plan: Plan): string | undefined {
  const { stoppedBy, picks, setup } = plan;
  const made = formatCount(picks.length, 'pick');
  if (stoppedBy === 'cancelled') {
    const revised = setup.options.exchanges || setup.constraints.spendingCap !== undefined;
    return `Planning was cancelled after ${made}.${revised ? ' The finished plan may have quite other picks.' : ''}`;
  }
  if (stoppedBy === 'target') {
    const errors = `${formatNumber(errorOf(plan, plan.initialObjective))}, against the ${formatNumber(setup.options.targetError)} that was asked for`;
    return picks.length > 0
      ? undefined
      : `The target is met already: the expected error is ${errors}. No check is needed.`;
  }
  if (setup.options.targetError !== undefined)
    return `The target error is not reached with the ${made} that the limits allow.`;
  if (stoppedBy === 'no-candidates') return `Nothing is left to pick${picks.length > 0 ? ` after ${made}` : ''}.`;
  const capped = stoppedBy === 'spending-cap' && (setup.options.budget !== undefined || picks.length === 0);
  return capped ? `The spending cap covers ${made}.` : undefined;
}
