import { goals } from '../../goals';
import { estimateOf, type Estimates } from '../../goals/estimates';
import { estimatorOf } from '../../goals/estimators';
import type { Label } from '../../inference/classes';
import { bestClasses, oneHot } from '../../inference/classifiers/classifier';
import { classifiers } from '../../inference/classifiers/registry';
import { sum } from '../../linalg/vectors';
import type { Model } from '../../model/model';
import type { Monitor } from '../../monitor';
import type { Sampler } from '../../sampling/sampler';
import type { Experiment } from './trial-types';
import { OWN_ESTIMATOR, PAPER_ESTIMATOR, parseParameters } from './methods';

export interface Estimate {
  /** A value or a class for every node. */
  readonly predicted: ArrayLike<number>;
  /** Whether `infer` would leave the node blank. Such a class counts as wrong, and such a value as the overall level. */
  isBlank?(node: number): boolean;
  readonly confidence?: Float64Array;
  readonly interval?: { readonly lower: Float64Array; readonly upper: Float64Array };
  readonly exact: boolean;
}

/** Sees the answers to the picks, and nothing else of the truth. */
export interface Estimator extends Disposable {
  estimate(answers: readonly Label[]): Estimate;
}

type Setting = Pick<Experiment, 'goal' | 'parameters'> & {
  classes: readonly string[];
  model: Model;
  sampler: Sampler;
  monitor: Monitor;
};

export function openEstimator(id: string, setting: Setting): Estimator {
  const { model, monitor } = setting;
  const classifier = classifiers.find((entry) => entry.id === id);
  if (!classifier) {
    const estimate = id === OWN_ESTIMATOR ? reconstruction(setting) : goalEstimate(id, setting);
    return { estimate, [Symbol.dispose]() {} };
  }
  const scorer = classifier.prepare(model, parseParameters(classifier, setting.parameters), monitor);
  return {
    estimate(answers) {
      const labels = oneHot(answers);
      return { predicted: bestClasses(model.components, labels, scorer.scores(labels)), exact: true };
    },
    [Symbol.dispose]: () => scorer[Symbol.dispose](),
  };
}

function goalEstimate(id: string, { goal, classes, model, monitor }: Setting): Estimator['estimate'] {
  const estimator = id === PAPER_ESTIMATOR ? 'paper' : 'default';
  return (labels) => {
    const answers = labels.map(({ node, label }) => ({
      id: String(node),
      row: { indices: [node], values: [1] },
      label,
    }));
    const estimates = estimatorOf[goal].estimate(model, { answers, classes, estimator }, monitor);
    const isBlank = (node: number): boolean => estimateOf(estimates as Estimates, node) === undefined;
    return estimates.kind === 'values'
      ? { predicted: estimates.mean, interval: estimates, exact: estimates.exact, isBlank }
      : { ...estimates, predicted: estimates.predicted.map((label, node) => (isBlank(node) ? -1 : label)), isBlank };
  };
}

/** The sampler's published estimator. Classes are signals of ±1, one against the rest. */
function reconstruction({ goal, model, sampler, parameters, monitor }: Setting): Estimator['estimate'] {
  const settings = parseParameters(sampler, parameters);
  return (answers) => {
    const nodes = answers.map(({ node }) => node);
    if (!goals[goal].numeric) {
      const labels = oneHot(answers);
      const signals = labels.classes.map((own) => Float64Array.from(answers, ({ label }) => (label === own ? 1 : -1)));
      const scores = sampler.reconstruct!(model, { nodes, signals }, settings, monitor);
      return { predicted: bestClasses(model.components, labels, scores), exact: true };
    }
    const signal = Float64Array.from(answers, ({ label }) => label);
    const level = sum(signal) / (signal.length || 1);
    const [estimate] = sampler.reconstruct!(model, { nodes, signals: [signal] }, settings, monitor);
    return { predicted: estimate.map((value) => (Number.isNaN(value) ? level : value)), exact: true };
  };
}
