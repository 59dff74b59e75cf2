import { SondeError } from '../errors';
import { rowCount } from '../linalg/sparse';
import { sum } from '../linalg/vectors';
import type { Model } from '../model/model';
import { unmonitored, type Monitor } from '../monitor';
import { scorePicks } from '../sampling/design/variance';
import type { PlanRequest, PlanResult, Problem } from '../sampling/problem';
import type { Sampler } from '../sampling/sampler';
import { goals, type GoalId } from './index';
import { samplerFor } from './samplers';

export interface Method {
  readonly goal: GoalId;
  /** A sampler's id. Absent means the goal's default. */
  readonly method?: string;
  readonly parameters?: Record<string, unknown>;
}

/** Chooses what to check. Whichever method picks for values, its picks are scored by their expected error. */
export function makePlan(
  model: Model,
  request: PlanRequest & Method,
  monitor: Monitor = unmonitored,
  onPick?: Problem['onPick'],
): PlanResult {
  const { goal, measurements, importances, noise, costs, spendingCap } = request;
  const sampler = samplerFor(goal, request.method);
  const totalImportance = importances ? sum(importances) : model.size;
  checkRequest(request, sampler, totalImportance);
  const variances =
    noise?.map((sigma) => sigma ** 2) ??
    new Float64Array(measurements ? rowCount(measurements) : model.size).fill(model.noiseVariance);
  const problem = { ...request, model, variances, monitor, onPick };

  let selection = sampler.select(problem, sampler.parameters.parse(request.parameters ?? {}));
  let { scoredByError = false } = sampler;
  if (!scoredByError && goals[goal].numeric && !request.answer && selection.stoppedBy !== 'cancelled') {
    const scored = scorePicks(
      problem,
      selection.picks.map(({ node }) => node),
    );
    const stoppedBy = scored.stoppedBy === 'target' ? scored.stoppedBy : selection.stoppedBy;
    scoredByError = scored.stoppedBy !== 'cancelled';
    if (scoredByError) selection = { ...scored, stoppedBy, exact: scored.exact && selection.exact };
    else selection = { ...selection, stoppedBy: 'cancelled' };
  }
  const spent =
    costs || spendingCap !== undefined ? sum(selection.picks.map(({ node }) => costs?.[node] ?? 1)) : undefined;
  return { ...selection, method: sampler.id, adaptive: sampler.adaptive, scoredByError, totalImportance, spent };
}

function checkRequest(request: PlanRequest & Method, { title, honours }: Sampler, totalImportance: number): void {
  const refuse = (message: string): never => {
    throw new SondeError('invalid-input', message);
  };
  if (!(totalImportance > 0)) refuse('Every node has importance 0, so there is nothing to plan for.');
  if (request.costs?.some((cost) => !(cost > 0 && cost < Infinity))) refuse('Every cost must be a number above 0.');
  if (request.noise?.some((sigma) => !(sigma > 0 && sigma < Infinity))) refuse('Every noise level must be above 0.');
  if (request.targetError !== undefined && !goals[request.goal].numeric) {
    refuse('A target error needs the goal "values". Give a budget instead.');
  }
  const needs = `the goal "values" with the method "variance", not "${title}"`;
  if (request.measurements && !honours.includes('measurements')) {
    refuse(`Measurements of groups, edges or a matrix need ${needs}.`);
  }
  if (request.exchanges && !honours.includes('exchanges')) refuse(`Exchanges need ${needs}.`);
}
