import { idTable } from '../../graph/network';
import { sum } from '../../linalg/vectors';
import { makePlan } from '../../goals/plan';
import { samplerFor } from '../../goals/samplers';
import type { PlanResult } from '../../sampling/problem';
import { reasonFor } from '../plan/figures';
import { planRequest } from '../plan/request';
import type { Question } from '../../project/question';
import type { Setting } from './estimator';
import { checksMade, type Queue, type QueueItem } from './queue';

export interface Replanning {
  question: Question;
  count: number;
  /** Ids that the analyst has been shown, and then those of a plan. They come first, as far as the constraints allow. */
  promised: readonly string[];
  planned: readonly string[];
}

/** The next checks, given every answer and skip so far and the money that is left. */
export function replan(
  { question, count, promised, planned }: Replanning,
  { model, network, measurements, monitor }: Setting,
): Pick<Queue, 'items' | 'endedBy'> {
  const candidates = measurements ?? network;
  const indicesOf = (ids: readonly string[]): number[] => ids.flatMap((id) => idTable(candidates).get(id) ?? []);
  const whole = planRequest(question, network, measurements);
  const costOf = (candidate: number): number => whole.costs?.[candidate] ?? 1;
  const capped = whole.spendingCap !== undefined;
  const spent = capped ? sum(indicesOf(checksMade(question).map(({ id }) => id)).map(costOf)) : 0;
  const left = (whole.spendingCap ?? Infinity) - spent;

  const first = new Set([...indicesOf(promised), ...(whole.required ?? []), ...indicesOf(planned)]);
  for (const { node } of whole.checked) first.delete(node);
  const allowed = [...first].filter((candidate) => whole.allowed?.[candidate] !== 0);
  const required = affordable(allowed, costOf, left).slice(0, count);
  // Under a cap, the best next value depends on all that the money will buy.
  const budget = capped && !samplerFor(whole.goal, whole.method).adaptive ? Math.max(count, whole.budget) : count;
  const request = {
    ...whole,
    budget,
    horizon: whole.budget - checksMade(question).length,
    required,
    spendingCap: capped ? Math.max(0, left) : undefined,
    targetError: undefined,
    exchanges: false,
  };
  const result = makePlan(model, request, monitor);
  // A plan that is cancelled keeps its picks, but half a queue would be taken for the whole.
  if (result.stoppedBy === 'cancelled') monitor.checkpoint();

  const [isRequired, isPlanned] = [new Set(whole.required), new Set(planned)];
  const progress = { ...result, picks: [] };
  const items = result.picks.map(({ node, gain, objective, informs }): QueueItem => {
    const id = candidates.ids[node];
    const pick = { id, gain, objective, informs: informs?.count, cost: whole.costs?.[node] };
    const reason = reasonFor(progress, { ...pick, required: isRequired.has(node) });
    return { id, origin: isPlanned.has(id) ? 'plan' : 'method', reason, informed: informs?.nodes ?? [] };
  });
  return { items, endedBy: endOf(result) };
}

function affordable(candidates: number[], costOf: (candidate: number) => number, money: number): number[] {
  return candidates.filter((candidate) => {
    const fits = costOf(candidate) <= money * (1 + 1e-12);
    if (fits) money -= costOf(candidate);
    return fits;
  });
}

function endOf({ stoppedBy }: PlanResult): Queue['endedBy'] {
  return stoppedBy === 'spending-cap' || stoppedBy === 'no-candidates' ? stoppedBy : undefined;
}
