import { hasCode, SondeError } from '../errors';
import { rowCount } from '../linalg/sparse';
import { sum } from '../linalg/vectors';
import type { Model } from '../model/model';
import { unmonitored, type Monitor } from '../monitor';
import { createRandom } from '../random';
import { Limits } from './design/limits';
import { planValues, scorePicks, type Outcome } from './design/plan-values';
import type { Problem } from './design/problem';
import type { PlanRequest, PlanResult } from './plan-types';
import { resolveSampler } from './registry';
import type { Pick, Sampler } from './sampler';
import { variance } from './variance';

type OnPick = (pick: Pick) => void;

/**
 * Chooses what to check. `onPick` sees picks as they are found; a spending cap or exchanges may then replace some.
 * A plan that is cancelled keeps the picks it has, once it has got as far as choosing.
 */
export function makePlan(
  model: Model,
  request: PlanRequest,
  monitor: Monitor = unmonitored,
  onPick?: OnPick,
): PlanResult {
  const sampler = resolveSampler(request.goal, request.method);
  const totalImportance = request.importances ? sum(request.importances) : model.size;
  checkRequest(request, sampler, totalImportance);
  const { measurements: rows, importances, noise, costs, spendingCap, targetError, answer } = request;
  const problem: Problem = {
    model,
    rows,
    importances,
    monitor,
    observed: request.checked.map(({ node }) => node),
    variances:
      noise?.map((sigma) => sigma ** 2) ??
      new Float64Array(rows ? rowCount(rows) : model.size).fill(model.noiseVariance),
  };
  const target = targetError === undefined ? -Infinity : targetError ** 2 * totalImportance;
  let outcome: Outcome;
  if (sampler === variance) {
    outcome = planValues(problem, { request, target, onPick });
    for (const { node } of outcome.picks) answer?.(node);
  } else {
    outcome = runSampler(sampler, problem, request, onPick);
    if (request.goal === 'values' && !answer && outcome.stoppedBy !== 'cancelled') {
      const scored = scorePicks(
        problem,
        { request, target },
        outcome.picks.map(({ node }) => node),
      );
      const stoppedBy = scored.stoppedBy === 'target' ? scored.stoppedBy : outcome.stoppedBy;
      if (scored.stoppedBy !== 'cancelled') outcome = { ...scored, stoppedBy, exact: scored.exact && outcome.exact };
    }
  }
  const spent =
    costs || spendingCap !== undefined ? sum(outcome.picks.map(({ node }) => costs?.[node] ?? 1)) : undefined;
  return { ...outcome, method: sampler.id, totalImportance, spent };
}

function checkRequest(request: PlanRequest, sampler: Sampler, totalImportance: number): void {
  const refuse = (message: string): never => {
    throw new SondeError('invalid-input', message);
  };
  if (!(totalImportance > 0)) refuse('Every node has importance 0, so there is nothing to plan for.');
  if (request.costs?.some((cost) => !(cost > 0 && cost < Infinity))) refuse('Every cost must be a number above 0.');
  if (request.noise?.some((sigma) => !(sigma > 0 && sigma < Infinity))) refuse('Every noise level must be above 0.');
  if (request.targetError !== undefined && request.goal !== 'values') {
    refuse('A target error needs the goal "values". Give a budget instead.');
  }
  if (sampler === variance) return;
  const needs = `the goal "values" with its default method, not "${sampler.title}"`;
  if (request.measurements) refuse(`Measurements of groups, edges or a matrix need ${needs}.`);
  if (request.exchanges) refuse(`Exchanges need ${needs}.`);
}

function runSampler(sampler: Sampler, { model, monitor }: Problem, request: PlanRequest, onPick?: OnPick): Outcome {
  const { budget, answer, importances, positiveClass } = request;
  const limits = new Limits(request, model.size);
  const picks: Pick[] = limits.required.map((node) => ({ node }));
  picks.forEach((pick) => onPick?.(pick));
  const context = {
    model,
    candidates: limits.open,
    checked: [...request.checked, ...limits.required.map((node) => ({ node, label: answer?.(node) }))],
    budget: budget - picks.length,
    importances,
    costs: request.costs && limits.effectiveCosts(),
    affordable: limits.costs && ((node: number) => limits.affords(node)),
    positiveClass,
    random: createRandom(request.seed),
    monitor,
  };
  const stream = sampler.picks(context, sampler.parameters.parse(request.parameters ?? {}));
  let stoppedBy: PlanResult['stoppedBy'] = 'budget';
  try {
    for (let label: number | undefined; picks.length < budget;) {
      monitor.checkpoint();
      const next = limits.eligible.includes(1) ? stream.next(label) : undefined;
      label = undefined;
      if (!next || next.done) {
        stoppedBy = limits.exhaustedBy;
        break;
      }
      // A method that knows nothing of costs may name a node that the money left does not cover.
      if (!limits.eligible[next.value.node]) continue;
      limits.take(next.value.node);
      limits.dropUnaffordable();
      picks.push(next.value);
      onPick?.(next.value);
      monitor.progress('Choosing nodes', picks.length / budget);
      label = answer?.(next.value.node);
    }
  } catch (error) {
    if (!hasCode(error, 'cancelled')) throw error;
    stoppedBy = 'cancelled';
  } finally {
    stream.return();
  }
  return { picks, stoppedBy, exact: !picks.some(({ estimated }) => estimated) };
}
