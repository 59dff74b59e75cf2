import { hasCode } from '../../errors';
import type { PlanRequest, PlanResult } from '../plan-types';
import type { Pick } from '../sampler';
import { LowerBound, missingGuarantee } from './bound';
import { Design } from './design';
import { exchangePicks } from './exchange';
import { Limits } from './limits';
import type { Problem } from './problem';

export type Outcome = Omit<PlanResult, 'method' | 'totalImportance' | 'spent'>;

/** Names the next pick, or −1. */
type Rule = (design: Design, limits: Limits) => number;

interface Run {
  readonly request: PlanRequest;
  /** The objective at which to stop. */
  readonly target: number;
  readonly onPick?: (pick: Pick) => void;
}

/** Greedy selection within the limits, and its improvement by exchanges on request. */
export function planValues(problem: Problem, run: Run): Outcome {
  const byGain = grow(problem, run, (design, { eligible }) => design.best(eligible));
  let best = byGain.outcome;
  if (byGain.limits.capped && run.request.costs && best.stoppedBy !== 'cancelled') {
    // Under a cap, either gain or gain over cost can be far the better rule; the better of the two plans is never bad.
    const rule: Rule = (design, limits) => design.best(limits.eligible, limits.effectiveCosts());
    const byRate = grow(problem, { ...run, onPick: undefined }, rule).outcome;
    if (isBetter(byRate, best)) best = byRate;
  }
  return run.request.exchanges && best.stoppedBy !== 'cancelled' ? exchanged(problem, run, best) : best;
}

/** The gains and objectives of picks that were made in some other way, with the bound that they can be held to. */
export function scorePicks(problem: Problem, run: Run, candidates: readonly number[]): Outcome {
  const free = candidates.slice(new Limits(run.request, problem.variances.length).required.length);
  let next = 0;
  return grow(problem, run, () => free[next++] ?? -1, candidates).outcome;
}

function grow(problem: Problem, run: Run, rule: Rule, known?: readonly number[]): { outcome: Outcome; limits: Limits } {
  const { request, target, onPick } = run;
  const limits = new Limits(request, problem.variances.length);
  const bound = new LowerBound(limits);
  using design = new Design(problem);
  const noGuarantee = missingGuarantee(problem);
  const isBounded = (): boolean => !noGuarantee && design.exact && picks.length >= limits.required.length;
  const initialObjective = Number.isFinite(design.objective) ? design.objective : undefined;
  const picks: Pick[] = [];
  let stoppedBy: PlanResult['stoppedBy'] = 'budget';
  let lowerBound: number | undefined;
  try {
    while (picks.length < request.budget) {
      problem.monitor.progress('Choosing nodes', picks.length / request.budget);
      problem.monitor.checkpoint();
      let candidate = limits.required[picks.length];
      if (candidate === undefined) {
        if (isBounded()) bound.tighten(design, request.budget);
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
    const size = stoppedBy === 'target' ? picks.length : request.budget;
    if (isBounded() && Number.isFinite(design.objective)) {
      bound.tighten(design, size);
      lowerBound = Math.min(bound.value, design.objective);
    }
  } catch (error) {
    if (!hasCode(error, 'cancelled')) throw error;
    stoppedBy = 'cancelled';
  }
  return { outcome: { picks, initialObjective, exact: design.exact, lowerBound, noGuarantee, stoppedBy }, limits };
}

function objectiveOf({ picks, initialObjective }: Outcome): number {
  return picks.at(-1)?.objective ?? initialObjective ?? Infinity;
}

function isBetter(plan: Outcome, than: Outcome): boolean {
  if (plan.stoppedBy === 'cancelled') return false;
  if (plan.stoppedBy === 'target' && than.stoppedBy === 'target') return plan.picks.length < than.picks.length;
  return objectiveOf(plan) < objectiveOf(than);
}

/** If it is cancelled, the greedy plan stands. */
function exchanged(problem: Problem, run: Run, greedy: Outcome): Outcome {
  const candidates = greedy.picks.map(({ node }) => node);
  try {
    const count = [...exchangePicks(problem, new Limits(run.request, problem.variances.length), candidates)].length;
    const exchanged = { count, greedyObjective: objectiveOf(greedy) };
    if (count === 0) return { ...greedy, exchanged };
    const better = scorePicks(problem, { request: run.request, target: -Infinity }, candidates);
    return better.stoppedBy === 'cancelled' ? greedy : { ...greedy, picks: better.picks, exchanged };
  } catch (error) {
    if (hasCode(error, 'cancelled')) return greedy;
    throw error;
  }
}
