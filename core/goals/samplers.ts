import { SondeError } from '../errors';
import { classes } from './classes/sampler';
import { cover } from '../sampling/cover/sampler';
import { positives } from './positives/sampler';
import { values } from './values/sampler';
import { crm } from '../sampling/baselines/crm';
import { dOptimal } from '../sampling/baselines/d-optimal';
import { degree } from '../sampling/baselines/degree';
import { gso } from '../sampling/baselines/gso';
import { gsp } from '../sampling/baselines/gsp';
import { lookahead } from '../sampling/baselines/lookahead';
import { minNorm } from '../sampling/baselines/min-norm';
import { modelChange } from '../sampling/baselines/model-change';
import { pagerank } from '../sampling/baselines/pagerank';
import { random } from '../sampling/baselines/random';
import { sigmaOptimal } from '../sampling/baselines/sigma-optimal';
import { softLabels } from '../sampling/baselines/soft-labels';
import { truncatedV } from '../sampling/baselines/truncated-v';
import { tsa } from '../sampling/baselines/tsa';
import { variance } from '../sampling/design/variance';
import type { Sampler } from '../sampling/sampler';
import type { GoalId } from './goal';

const RANKINGS = [random, degree, pagerank];
const DESIGNS = [gsp, gso, crm, truncatedV, sigmaOptimal, dOptimal];

/** The methods that serve each goal, its default first. Forms and flags read this, so importing it does no work. */
export const samplersOf: Record<GoalId, readonly Sampler[]> = {
  values: [values, variance, ...RANKINGS, ...DESIGNS],
  classes: [classes, variance, cover, ...RANKINGS, ...DESIGNS, modelChange, tsa, minNorm],
  positives: [positives, variance, cover, ...RANKINGS, softLabels, lookahead],
};

export const samplers = [...new Set(Object.values(samplersOf).flat())];

/** The method of that name, which must serve the goal. No name, or `default`, means the goal's own. */
export function samplerFor(goal: GoalId, id = 'default'): Sampler {
  const choices = samplersOf[goal];
  const sampler = id === 'default' ? choices[0] : choices.find((choice) => choice.id === id);
  if (sampler) return sampler;
  const cause = samplers.some((other) => other.id === id)
    ? `The method "${id}" does not serve the goal "${goal}".`
    : `There is no method called "${id}".`;
  throw new SondeError('invalid-input', `${cause} Choose one of: ${choices.map((choice) => choice.id).join(', ')}.`);
}
