import { SondeError } from '../errors';
import { classes } from './classes/sampler';
import { cover } from './cover/sampler';
import { positives } from './positives';
import { crm } from './baselines/crm';
import { dOptimal } from './baselines/d-optimal';
import { degree } from './baselines/degree';
import { gso } from './baselines/gso';
import { gsp } from './baselines/gsp';
import { lookahead } from './baselines/lookahead';
import { minNorm } from './baselines/min-norm';
import { modelChange } from './baselines/model-change';
import { pagerank } from './baselines/pagerank';
import { random } from './baselines/random';
import type { Rival } from './baselines/rival';
import { sigmaOptimal } from './baselines/sigma-optimal';
import { softLabels } from './baselines/soft-labels';
import { truncatedV } from './baselines/truncated-v';
import { tsa } from './baselines/tsa';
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
