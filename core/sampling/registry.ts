import { SondeError } from '../errors';
import { classes } from './classes/sampler';
import { cover } from './cover/sampler';
import { positives } from './positives';
import { crm } from './rivals/crm';
import { dOptimal } from './rivals/d-optimal';
import { degree } from './rivals/degree';
import { gso } from './rivals/gso';
import { gsp } from './rivals/gsp';
import { lookahead } from './rivals/lookahead';
import { minNorm } from './rivals/min-norm';
import { modelChange } from './rivals/model-change';
import { pagerank } from './rivals/pagerank';
import { random } from './rivals/random';
import type { Rival } from './rivals/rival';
import { sigmaOptimal } from './rivals/sigma-optimal';
import { softLabels } from './rivals/soft-labels';
import { truncatedV } from './rivals/truncated-v';
import { tsa } from './rivals/tsa';
import type { Goal } from './sampler';
import { variance } from './variance';

/** The name under which a goal's own method can be asked for, whichever it is. */
const DEFAULT_METHOD = 'default';

/** Every method, in the order in which they are offered. Forms and flags read this list, so importing it does no work. */
export const samplers: readonly Rival[] = [
  classes,
  positives,
  variance,
  cover,
  random,
  degree,
  pagerank,
  gsp,
  gso,
  crm,
  truncatedV,
  sigmaOptimal,
  dOptimal,
  modelChange,
  tsa,
  minNorm,
  softLabels,
  lookahead,
];

export function samplersFor(goal: Goal): Rival[] {
  return samplers.filter((sampler) => sampler.goals.includes(goal));
}

export function findSampler(id: string): Rival {
  const found = samplers.find((sampler) => sampler.id === id);
  if (found) return found;
  const ids = samplers.map((sampler) => sampler.id).join(', ');
  throw new SondeError('invalid-input', `There is no method called "${id}". Choose one of: ${ids}.`);
}

export function defaultSampler(goal: Goal): Rival {
  return samplersFor(goal)[0];
}

/** The method of that name, which must serve the goal. No name, or `default`, means the goal's own. */
export function resolveSampler(goal: Goal, id: string = DEFAULT_METHOD): Rival {
  const sampler = id === DEFAULT_METHOD ? defaultSampler(goal) : findSampler(id);
  if (sampler.goals.includes(goal)) return sampler;
  const ids = samplersFor(goal).map((other) => other.id);
  throw new SondeError(
    'invalid-input',
    `The method "${id}" does not serve the goal "${goal}". Choose one of: ${ids.join(', ')}.`,
  );
}
