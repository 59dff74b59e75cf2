import * as z from 'zod';
import { hasCode } from '../../errors';
import { sum } from '../../linalg/vectors';
import { Limits } from '../limits';
import type { Problem, Query, Selection } from '../problem';
import type { Sampler } from '../sampler';
import { LowerBound, missingGuarantee } from './bound';
import { CHOOSING, Design } from './design';
import { exchangePicks } from './exchange';

/** Each set on the way gives a lower bound, but in a long plan neighbouring sets give nearly the same. */
const MOST_BOUNDS = 200;

/** Names the next pick, or −1. */
type Rule = (design: Design, limits: Limits) => number;

/** Chen and Wei's rule, greedy A-optimal design: take the node that lowers tr WΣ, the expected squared error, the most. */
export const variance: Sampler = {
  id: 'variance',
  title: 'Least expected error (Chen and Wei)',
  parameters: z.object({}),
  adaptive: false,
  honours: ['costs', 'importances', 'noise', 'measurements', 'exchanges'],
  scoredByError: true,

  select(problem) {
    const byGain = grow(problem, (design, { eligible }) => design.best(eligible));
    let best = byGain.selection;
    if (byGain.limits.capped && problem.costs && best.stoppedBy !== 'cancelled') {
      // Under a cap, either gain or gain over cost can be far the better rule; the better of the two plans is never bad.
      const rule: Rule = (design, limits) => design.best(limits.eligible, limits.effectiveCosts());
      const byRate = grow({ ...problem, onPick: undefined }, rule).selection;
      if (isBetter(byRate, best)) best = byRate;
      else if (byRate.stoppedBy === 'cancelled') best = unfinished(best);
    }
    return problem.exchanges && best.stoppedBy !== 'cancelled' ? exchanged(problem, best) : best;
  },
};

/** The gains and objectives of picks that were made in some other way, with the bound that they can be held to. */
export function scorePicks(problem: Problem, candidates: readonly number[]): Selection {
  const free = candidates.slice(new Limits(problem, problem.variances.length).required.length);
  let next = 0;
  return grow({ ...problem, onPick: undefined }, () => free[next++] ?? -1, candidates).selection;
}

function grow(problem: Problem, rule: Rule, known?: readonly number[]): { selection: Selection; limits: Limits } {
  const { budget, targetError, importances, model, onPick } = problem;
  const target =
    targetError === undefined ? -Infinity : targetError ** 2 * (importances ? sum(importances) : model.size);
  const limits = new Limits(problem, problem.variances.length);
  const bound = new LowerBound(limits);
  using design = new Design(problem);
  const noGuarantee = missingGuarantee(problem);
  const isBounded = (): boolean => !noGuarantee && design.exact && picks.length >= limits.required.length;
  const initialObjective = Number.isFinite(design.objective) ? design.objective : undefined;
  const picks: Query[] = [];
  let stoppedBy: Selection['stoppedBy'] = 'budget';
  let lowerBound: number | undefined;
  try {
    while (picks.length < budget) {
      problem.monitor.progress(CHOOSING, picks.length / budget);
      problem.monitor.checkpoint();
      let candidate = limits.required[picks.length];
      if (candidate === undefined) {
        if (isBounded() && picks.length % Math.ceil(budget / MOST_BOUNDS) === 0) bound.tighten(design, budget);
        candidate = design.objective <= target ? -1 : rule(design, limits);
        if (candidate < 0) {
          stoppedBy = limits.exhaustedBy;
          break;
        }
        limits.take(candidate);
        limits.dropUnaffordable();
        bound.taken(candidate);
      }
      picks.push(design.take(candidate, (known ?? limits.required).slice(picks.length + 1, picks.length + 16)));
      onPick?.(picks[picks.length - 1]);
    }
    if (design.objective <= target) stoppedBy = 'target';
    // A plan that met its target early is compared with plans of its own size.
    const size = stoppedBy === 'target' ? picks.length : budget;
    if (isBounded() && Number.isFinite(design.objective)) {
      bound.tighten(design, size);
      lowerBound = Math.min(bound.value, design.objective);
    }
  } catch (error) {
    if (!hasCode(error, 'cancelled')) throw error;
    stoppedBy = 'cancelled';
  }
  return { selection: { picks, initialObjective, exact: design.exact, lowerBound, noGuarantee, stoppedBy }, limits };
}

function objectiveOf({ picks, initialObjective }: Selection): number {
  return picks.at(-1)?.objective ?? initialObjective ?? Infinity;
}

function isBetter(plan: Selection, than: Selection): boolean {
  if (plan.stoppedBy === 'target' && than.stoppedBy === 'target') return plan.picks.length < than.picks.length;
  return objectiveOf(plan) < objectiveOf(than);
}

function unfinished(plan: Selection): Selection {
  return { ...plan, stoppedBy: 'cancelled' };
}

/** If it is cancelled, the greedy picks stand. */
function exchanged(problem: Problem, greedy: Selection): Selection {
  const candidates = greedy.picks.map(({ node }) => node);
  try {
    const count = [...exchangePicks(problem, new Limits(problem, problem.variances.length), candidates)].length;
    const exchanged = { count, greedyObjective: objectiveOf(greedy) };
    if (count === 0) return { ...greedy, exchanged };
    const better = scorePicks({ ...problem, targetError: undefined }, candidates);
    return better.stoppedBy === 'cancelled' ? unfinished(greedy) : { ...greedy, picks: better.picks, exchanged };
  } catch (error) {
    if (hasCode(error, 'cancelled')) return unfinished(greedy);
    throw error;
  }
}
