import { goals } from '../../goals';
import type { Label } from '../../inference/classes';
import type { Model } from '../../model/model';
import type { Monitor } from '../../monitor';
import { makePlan } from '../../goals/plan';
import { samplerFor } from '../../goals/samplers';
import type { Sampler } from '../../sampling/sampler';
import type { Experiment, Trial, TrialResult } from './trial-types';
import { openEstimator } from './estimators';
import { parseParameters } from './methods';
import { accuracy, diagnose, rootMeanSquareError, scoringWeights } from './scores';
import { pickable } from './trials';

/** Keeps the draws of neighbouring seeds apart. */
const SEEDS_BETWEEN_DRAWS = 1_000_003;

interface Run {
  readonly model: Model;
  readonly experiment: Experiment;
  readonly sampler: Sampler;
  readonly monitor: Monitor;
  /** The answers that every method starts with. */
  readonly given: readonly Label[];
  /** Counts one pick or one estimate towards the progress. */
  advance(): void;
}

/** Lets a sampler pick, answers each pick from the truth, and scores what can be told from those answers. */
export function runTrial(warmModel: Model, experiment: Experiment, trial: Trial, outer: Monitor): TrialResult {
  const { truth, budgets, observed = [] } = experiment;
  // A model of its own, so that no rounding depends on which trials a thread happened to run before.
  using model = warmModel.with({});
  const sampler = samplerFor(experiment.goal, trial.sampler);
  const planned = sampler.dependsOnBudget ? budgets : budgets.slice(-1);
  const steps = planned.reduce((total, budget) => total + budget, 0) + budgets.length * trial.estimators.length;
  let done = 0;
  const run: Run = {
    model,
    experiment,
    sampler,
    monitor: { progress() {}, checkpoint: () => outer.checkpoint() },
    given: observed.map((node) => ({ node, label: truth.labels[node] })).filter(({ label }) => !Number.isNaN(label)),
    advance: () => outer.progress('Comparing methods', ++done / steps),
  };

  const plans = planned.map((budget) =>
    simulateLabelling(run, budget, experiment.seed + SEEDS_BETWEEN_DRAWS * trial.draw),
  );
  const answersAt = budgets.map((budget, k) => (plans[k] ?? plans[0]).answers.slice(0, budget));
  const byEstimator = trial.estimators.map((estimator) => scoreAnswers(run, estimator, answersAt));
  return {
    trial,
    picks: answersAt[budgets.length - 1].map(({ node }) => node),
    checks: answersAt.map((answers) => answers.length),
    byEstimator: byEstimator.map(({ scores, diagnostics }) => ({ scores, diagnostics })),
    exact: [...plans, ...byEstimator].every(({ exact }) => exact),
  };
}

/** The truth reaches the sampler only through `answer`, which the plan calls once for each pick. */
function simulateLabelling(run: Run, budget: number, seed: number): { answers: Label[]; exact: boolean } {
  const { model, experiment, sampler, monitor } = run;
  const { goal, truth, positiveClass, limits } = experiment;
  const request = {
    ...limits,
    goal,
    budget,
    seed,
    positiveClass,
    method: sampler.id,
    parameters: parseParameters(sampler, experiment.parameters),
    checked: run.given,
    allowed: pickable(experiment),
    required: limits?.required?.filter((node) => !Number.isNaN(truth.labels[node])).slice(0, budget),
    answer: (node: number) => truth.labels[node],
  };
  const { picks, exact } = makePlan(model, request, monitor, run.advance);
  // A cancelled plan returns what it has, which is no result here.
  monitor.checkpoint();
  return { answers: picks.map(({ node }) => ({ node, label: truth.labels[node] })), exact };
}

function scoreAnswers(
  { model, experiment, sampler, monitor, given, advance }: Run,
  estimatorId: string,
  answersAt: readonly (readonly Label[])[],
): TrialResult['byEstimator'][number] & { exact: boolean } {
  const { goal, truth, positiveClass, parameters } = experiment;
  if (goals[goal].search) {
    const scores = answersAt.map((answers) => answers.filter(({ label }) => label === positiveClass).length);
    return { scores, diagnostics: {}, exact: true };
  }

  using estimator = openEstimator(estimatorId, { goal, classes: truth.classes, parameters, model, sampler, monitor });
  const result = { scores: [] as number[], diagnostics: {}, exact: true };
  for (const answers of answersAt) {
    const known = [...given, ...answers];
    const estimate = estimator.estimate(known);
    const weights = scoringWeights(experiment);
    for (const { node } of known) weights[node] = 0;
    result.scores.push((goals[goal].numeric ? rootMeanSquareError : accuracy)(truth, estimate, weights));
    result.exact &&= estimate.exact;
    if (result.scores.length === answersAt.length) result.diagnostics = diagnose(truth, estimate, weights);
    advance();
  }
  return result;
}
