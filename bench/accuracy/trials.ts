import type { GoalId } from '../../core/goals';
import { makePlan } from '../../core/goals/plan';
import { inferClasses, type Label } from '../../core/inference/classes';
import { analyseSearch } from '../../core/inference/search';
import { inferValues, nodeReading } from '../../core/inference/values';
import { indicesOfLargest } from '../../core/linalg/largest';
import { mean, median } from '../../core/linalg/statistics';
import { sum } from '../../core/linalg/vectors';
import { createModel, type Model } from '../../core/model/model';
import { modelSettings } from '../../core/model/settings';
import { unmonitored } from '../../core/monitor';
import { createRandom, shuffle } from '../../core/random';
import { startEngine } from '../../main/worker/kernel-engine';
import type { DataSet } from './sets';

/** Figures by name. `score` is the one that the goal is judged by. */
export type Figures = Record<string, number>;

export const BUDGETS: Record<GoalId, number[]> = {
  values: [10, 20, 50, 100],
  classes: [10, 20, 50, 100],
  positives: [50, 100, 200],
};
/** A search's chances are compared with the truth among this many of the likeliest nodes. */
const LIKELIEST = 50;

const engine = startEngine();

type Scorer = (model: Model, given: Label[], rest: number[], truth: Float64Array) => Figures;

const scorers: Record<GoalId, Scorer> = {
  values(model, given, rest, truth) {
    const estimates = inferValues(
      model,
      given.map(({ node, label }) => nodeReading(node, label)),
    );
    const middle = median(Float64Array.from(rest, (node) => truth[node]));
    const errorOf = (guess: (node: number) => number): number =>
      mean(rest.map((node) => Math.abs(guess(node) - truth[node])));
    return {
      score: errorOf((node) => estimates.mean[node]) / errorOf(() => middle),
      covered:
        100 *
        mean(rest.map((node) => Number(estimates.lower[node] <= truth[node] && truth[node] <= estimates.upper[node]))),
    };
  },
  classes(model, given, rest, truth) {
    const { predicted, confidence } = inferClasses(model, given);
    const counts = new Map<number, number>();
    for (const node of rest) counts.set(truth[node], (counts.get(truth[node]) ?? 0) + 1);
    return {
      score: 100 * mean(rest.map((node) => Number(predicted[node] === truth[node]))),
      confidence: 100 * mean(rest.map((node) => confidence[node])),
      commonest: (100 * Math.max(...counts.values())) / rest.length,
    };
  },
  positives(model, given, rest, truth) {
    const { scores, chanceOf } = analyseSearch(model, given, 1, unmonitored);
    const chances = Float64Array.from(rest, (node) => chanceOf(scores[node]));
    const likeliest = indicesOfLargest(chances, LIKELIEST);
    const found = sum(given.map(({ label }) => label));
    return {
      score: found / Math.min(given.length, sum(truth)),
      'chance of the next 50': 100 * mean(likeliest.map((at) => chances[at])),
      'their rate': 100 * mean(likeliest.map((at) => truth[rest[at]])),
      'expected to remain': sum(chances),
      remain: sum(truth) - found,
    };
  },
};

export function modelOf({ graph, covariates }: DataSet): Model {
  const attributes = covariates.columns.map(({ name }) => name);
  return createModel(engine, graph, modelSettings.parse({ attributes }), undefined, covariates);
}

/**
 * A method's figures at each budget, on the nodes that it has not picked. A search starts from a node of each kind.
 * `inRounds`, it plans only up to the next budget, and then again with the answers.
 */
export function trial(
  model: Model,
  truth: Float64Array,
  goal: GoalId,
  { method = 'default', seed = 0, budgets = BUDGETS[goal], inRounds = false } = {},
): Figures[] {
  const known = [...truth.keys()].filter((node) => !Number.isNaN(truth[node]));
  const labelAt = (node: number): Label => ({ node, label: truth[node] });
  const order = shuffle([...known], createRandom(seed));
  const start = goal === 'positives' ? [1, 0].map((label) => order.find((node) => truth[node] === label)!) : [];
  const taken = [...start];
  for (const budget of inRounds ? budgets : [Math.max(...budgets)]) {
    const { picks } = makePlan(model, {
      goal,
      method,
      seed,
      budget: budget - taken.length,
      checked: taken.map(labelAt),
      allowed: Uint8Array.from(truth, (label) => Number(!Number.isNaN(label))),
      positiveClass: goal === 'positives' ? 1 : undefined,
      answer: (node) => truth[node],
    });
    taken.push(...picks.map(({ node }) => node));
  }
  return budgets.map((budget) => {
    const picked = new Set(taken.slice(0, budget));
    return scorers[goal](
      model,
      Array.from(picked, labelAt),
      known.filter((node) => !picked.has(node)),
      truth,
    );
  });
}

export function meanOf(all: readonly Figures[]): Figures {
  return Object.fromEntries(Object.keys(all[0]).map((name) => [name, mean(all.map((figures) => figures[name]))]));
}
