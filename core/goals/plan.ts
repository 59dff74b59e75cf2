import { SondeError } from '../errors';
import { rowCount } from '../linalg/sparse';
import { sum } from '../linalg/vectors';
import type { Model } from '../model/model';
import { unmonitored, type Monitor } from '../monitor';
import { scorePicks, variance } from '../sampling/design/variance';
import type { PlanRequest, PlanResult, Query } from '../sampling/problem';
import type { Sampler } from '../sampling/sampler';
import { goals, type GoalId } from './index';
import { samplerFor } from './samplers';
import { underViews } from './values/prior';
import { values } from './values/sampler';
import { errorUnitOf } from './values/units';

export interface Method {
  readonly goal: GoalId;
  /** A sampler's id. Absent means the goal's default. */
  readonly method?: string;
  readonly parameters?: Record<string, unknown>;
  /** Errors are to be shown, or compared with a target, which is worth an inference to learn their unit. */
  readonly inDataUnits?: boolean;
}

/** Chooses what to check. Whichever method picks for values, its picks are scored by their expected error. */
export function makePlan(
  model: Model,
  request: PlanRequest & Method,
  monitor: Monitor = unmonitored,
  onPick?: (pick: Query, errorUnit?: number) => void,
): PlanResult {
  const { goal, measurements, importances, noise, costs, spendingCap } = request;
  const { sampler, hasViews } = resolveMethod(model, request);
  const totalImportance = importances ? sum(importances) : model.size;
  checkRequest(request, sampler, totalImportance);
  const variances =
    noise?.map((sigma) => sigma ** 2) ??
    new Float64Array(measurements ? rowCount(measurements) : model.size).fill(model.noiseVariance);
  const underField = { ...request, model, variances, monitor };
  const unitless = hasViews ? underViews(underField, sampler === values) : underField;
  const errorUnit = goals[goal].numeric && request.inDataUnits ? errorUnitOf(unitless, request) : undefined;
  const { targetError } = request;
  const problem = {
    ...unitless,
    targetError: targetError && targetError / (errorUnit ?? 1),
    onPick: (pick: Query) => onPick?.(pick, errorUnit),
  };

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
  return {
    ...selection,
    method: sampler.id,
    adaptive: sampler.adaptive,
    scoredByError,
    totalImportance,
    errorUnit,
    spent,
  };
}

/**
 * The sampler, and whether expected errors are those of the whole model. Without attributes, a request in the paper's own
 * terms (Ω₀, σ, C or exchanges) gets the paper's method and prior.
 */
export function resolveMethod(model: Model, request: PlanRequest & Method): { sampler: Sampler; hasViews: boolean } {
  const sampler = samplerFor(request.goal, request.method);
  if (!goals[request.goal].numeric) return { sampler, hasViews: false };
  if (model.settings.attributes?.length) return { sampler, hasViews: !request.answer || !!sampler.scoredByError };
  if (sampler !== values) return { sampler, hasViews: false };
  const isPaper = model.followsPaper || request.measurements || request.noise || request.exchanges;
  return isPaper ? { sampler: variance, hasViews: false } : { sampler, hasViews: true };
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
