import type * as z from 'zod';
import { SondeError } from '../../errors';
import { goals, type GoalId } from '../../goals';
import { classifiers } from '../../inference/classifiers/registry';
import { samplerFor } from '../../goals/samplers';
import { requirementOf } from '../../parameter-issues';
import type { Sampler } from '../../sampling/sampler';

export const SONDE_ESTIMATOR = 'sonde';
export const PAPER_ESTIMATOR = 'paper';
export const OWN_ESTIMATOR = 'own';

export interface EstimatorChoice {
  readonly id: string;
  readonly title: string;
  readonly parameters?: z.ZodObject;
}

/** A way to pick, and a way to estimate from the answers. */
export interface Method {
  readonly name: string;
  readonly title: string;
  readonly sampler: Sampler;
  readonly estimator: string;
}

/** The estimators that can follow a sampler, Sonde's first. Finding positives is scored by the picks alone. */
export function estimatorsFor(goal: GoalId, sampler: Sampler): EstimatorChoice[] {
  const choices: EstimatorChoice[] = [{ id: SONDE_ESTIMATOR, title: "Sonde's estimate" }];
  if (goals[goal].search) return choices;
  if (sampler.reconstruct) choices.push({ id: OWN_ESTIMATOR, title: 'Own reconstruction' });
  if (!goals[goal].numeric) choices.push({ id: PAPER_ESTIMATOR, title: 'Sign of the posterior mean' }, ...classifiers);
  return choices;
}

export function samplerTitle(goal: GoalId, sampler: Sampler): string {
  return sampler === samplerFor(goal) ? 'Sonde' : sampler.title;
}

/** Reads `sampler` or `sampler+estimator`. */
export function parseMethod(goal: GoalId, name: string): Method {
  const [samplerId, ...rest] = name.split('+').map((part) => part.trim().toLowerCase());
  const sampler = samplerFor(goal, samplerId);
  const estimatorId = rest.length > 0 ? rest.join('+') : SONDE_ESTIMATOR;
  const choices = estimatorsFor(goal, sampler);
  const estimator = choices.find(({ id }) => id === estimatorId);
  if (!estimator) {
    const ids = choices.map(({ id }) => id).join(', ');
    throw new SondeError(
      'invalid-input',
      `The estimator "${estimatorId}" cannot follow "${samplerId}" for the goal "${goal}". Choose one of: ${ids}.`,
    );
  }
  const picks = samplerTitle(goal, sampler);
  const title = estimator.id === SONDE_ESTIMATOR ? picks : `${picks} + ${estimator.title}`;
  return { name, title, sampler, estimator: estimator.id };
}

/** A sampler's or classifier's settings, checked and with their defaults. */
export function parseParameters(
  { id, parameters }: { id: string; parameters: z.ZodObject },
  given: Readonly<Record<string, Record<string, unknown>>> = {},
): Record<string, unknown> {
  const names = Object.keys(parameters.shape);
  const unknown = Object.keys(given[id] ?? {}).find((name) => !names.includes(name));
  if (unknown !== undefined) {
    const choices = names.length > 0 ? `It has: ${names.join(', ')}.` : 'It has none.';
    throw new SondeError('invalid-input', `"${id}" has no setting called "${unknown}". ${choices}`);
  }
  const parsed = parameters.safeParse(given[id] ?? {});
  if (parsed.success) return parsed.data;
  const [issue] = parsed.error.issues;
  throw new SondeError('invalid-input', `The setting ${[id, ...issue.path].join('.')} ${requirementOf(issue)}.`);
}
