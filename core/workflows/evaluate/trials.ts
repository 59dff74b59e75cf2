import { formatCount } from '../../numbers';
import { SondeError } from '../../errors';
import { goals } from '../../goals';
import { classifiers } from '../../inference/classifiers/registry';
import type { Experiment, Trial } from './trial-types';
import { parseMethod, parseParameters } from './methods';
import { scoringWeights } from './scores';

/** Checks an experiment before any long work, and splits it into its trials. The slow ones come first. */
export function listTrials(experiment: Experiment): Trial[] {
  const methods = experiment.methods.map((name) => parseMethod(experiment.goal, name));
  const samplers = [...new Set(methods.map(({ sampler }) => sampler))];
  const adjustable = [
    ...samplers,
    ...classifiers.filter(({ id }) => methods.some(({ estimator }) => estimator === id)),
  ];
  for (const entry of adjustable) parseParameters(entry, experiment.parameters);
  const unused = Object.keys(experiment.parameters ?? {}).find((id) => !adjustable.some((entry) => entry.id === id));
  if (unused !== undefined) {
    throw new SondeError(
      'invalid-input',
      `There are settings for "${unused}", which is not among the methods compared.`,
    );
  }
  checkTruth(experiment);

  return samplers
    .sort((a, b) => Number(a.stochastic ?? false) - Number(b.stochastic ?? false))
    .flatMap((sampler) => {
      const estimators = [...new Set(methods.filter((method) => method.sampler === sampler).map((m) => m.estimator))];
      const draws = sampler.stochastic ? experiment.draws : 1;
      return Array.from({ length: draws }, (_, draw) => ({ sampler: sampler.id, estimators, draw }));
    });
}

/** 1 for each node that the limits allow and whose answer the simulation knows. */
export function pickable({ truth, limits }: Experiment): Uint8Array {
  return Uint8Array.from(truth.labels, (label, node) => (Number.isNaN(label) ? 0 : (limits?.allowed?.[node] ?? 1)));
}

function checkTruth(experiment: Experiment): void {
  const { goal, budgets, observed = [] } = experiment;
  const weights = scoringWeights(experiment);
  const allowed = pickable(experiment);
  for (const node of observed) weights[node] = allowed[node] = 0;
  const scored = weights.reduce((count, weight) => count + Math.sign(weight), 0);
  if (scored === 0)
    throw new SondeError('invalid-input', 'No node that counts has a known truth, so nothing can be scored.');
  if (!allowed.includes(1)) throw new SondeError('invalid-input', 'No node with a known truth may be picked.');

  const largest = budgets[budgets.length - 1];
  if (goals[goal].search || largest < scored || weights.some((weight, node) => weight > 0 && !allowed[node])) return;
  throw new SondeError(
    'invalid-input',
    `A budget of ${largest} leaves nothing to score: only ${formatCount(scored, 'node has', 'nodes have')} a known truth. Use budgets below that.`,
  );
}
