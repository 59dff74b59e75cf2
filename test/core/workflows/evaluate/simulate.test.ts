import { describe, expect, test } from 'vitest';
import { compare } from '../../../../core/workflows/evaluate/compare';
import { estimatorsFor } from '../../../../core/workflows/evaluate/methods';
import { budgetsUpTo } from '../../../../core/project/comparison-settings';
import { runTrial } from '../../../../core/workflows/evaluate/simulate';
import { savingOver, summarize } from '../../../../core/workflows/evaluate/summarize';
import { listTrials } from '../../../../core/workflows/evaluate/trials';
import { graphFromEnds } from '../../../../core/graph/generators';
import { inferClasses } from '../../../../core/inference/classes';
import { inferValues, nodeReading } from '../../../../core/inference/values';
import { SondeError } from '../../../../core/errors';
import { goalIds } from '../../../../core/goals';
import { unmonitored } from '../../../../core/monitor';
import { samplerFor, samplersOf } from '../../../../core/goals/samplers';
import { modelOf, others, range, total } from '../../sampling/baselines/support';
import { communities, experimentOf } from './support';

const { graph, labels } = communities(3, 20);
const everySampler = goalIds.flatMap((goal) => samplersOf[goal].map(({ id }) => [goal, id]));
const meanOf = (values) => total(values) / values.length;

describe('no method sees an answer that it has not asked for', () => {
  test.each(everySampler)('%s: %s picks the same when all other answers change', (goal, id) => {
    using model = modelOf(graph);
    const settings = { methods: [id], budgets: [8], draws: 1 };
    const { picks } = compare(model, experimentOf(goal, labels, settings)).methods[0];
    // The last pick's own answer comes too late to matter as well.
    const changed = labels.map((label, node) =>
      picks.slice(0, -1).includes(node) ? label : (label + 1 + (node % 2)) % 3,
    );
    expect(compare(model, experimentOf(goal, changed, settings)).methods[0].picks).toEqual(picks);
  });

  test('yet the answers that were asked for do arrive', () => {
    using model = modelOf(graph);
    const picksWith = (truth) =>
      compare(model, experimentOf('positives', truth, { methods: ['lookahead'] })).methods[0].picks;
    expect(picksWith(labels.map(() => 1))).not.toEqual(picksWith(labels.map(() => 0)));
  });

  test.each(estimatorsFor('classes', samplerFor('classes', 'crm')).map(({ id }) => id))(
    'the estimator %s',
    (estimator) => {
      using model = modelOf(graph);
      const settings = { methods: [`crm+${estimator}`], budgets: [8] };
      const before = compare(model, experimentOf('classes', labels, settings)).methods[0];
      const shifted = labels.map((label, node) => (before.picks.includes(node) ? label : (label + 1) % 3));
      const after = compare(model, experimentOf('classes', shifted, settings)).methods[0];
      expect(after.confusion).toEqual([2, 0, 1].map((row) => before.confusion[row]));
    },
  );
});

describe('scores', () => {
  const withGaps = labels.map((label, node) => (node % 3 === 0 ? NaN : label));
  const scoredAfter = (picks) => others(60, picks).filter((node) => node % 3 > 0);

  test('accuracy counts the known nodes that were not picked', () => {
    using model = modelOf(graph);
    const { methods, known } = compare(model, experimentOf('classes', withGaps, { methods: ['degree'] }));
    const [{ picks, points, confusion, calibration }] = methods;
    expect(known).toBe(40);
    for (const { budget, score } of points) {
      const asked = picks.slice(0, budget);
      const { predicted } = inferClasses(
        model,
        asked.map((node) => ({ node, label: labels[node] })),
      );
      expect(score).toBeCloseTo(meanOf(scoredAfter(asked).map((node) => Number(predicted[node] === labels[node]))), 12);
    }
    expect(total(confusion.flat())).toBe(32);
    expect(total(confusion.map((row, k) => row[k])) / 32).toBeCloseTo(points[1].score, 12);
    expect(total(calibration.map(({ accuracy, count }) => accuracy * count)) / 32).toBeCloseTo(points[1].score, 12);
  });

  test('RMSE weighs nodes by their importance', () => {
    using model = modelOf(graph);
    const importances = Float64Array.from(range(60), (node) => node % 4);
    const [{ picks, points }] = compare(model, experimentOf('values', withGaps, { limits: { importances } })).methods;
    const { mean } = inferValues(
      model,
      picks.map((node) => nodeReading(node, labels[node])),
    );
    const nodes = scoredAfter(picks);
    const squares = total(nodes.map((node) => importances[node] * (mean[node] - labels[node]) ** 2));
    expect(points[1].score).toBeCloseTo(Math.sqrt(squares / total(nodes.map((node) => importances[node]))), 8);
  });

  test('positives are counted among the picks', () => {
    using model = modelOf(graph);
    const { methods, positive } = compare(model, experimentOf('positives', labels, { budgets: [12, 100] }));
    expect(positive).toEqual({ name: 'b', count: 20 });
    expect(methods[0].points[0].score).toBe(methods[0].picks.slice(0, 12).filter((node) => labels[node] === 1).length);
    expect(methods[1].points[1]).toEqual({ budget: 100, score: 20, spread: 0, checks: 60 });
  });

  test('what infer leaves blank counts as wrong, where the published methods guess the commonest label', () => {
    using model = modelOf(graphFromEnds(7, [0, 1, 1, 2, 3, 4, 5, 6]));
    const limits = { allowed: Uint8Array.of(1, 1, 1, 0, 0, 0, 0) };
    const settings = { methods: ['degree', 'degree+poisson', 'gsp+own'], budgets: [3], limits };
    const { methods } = compare(model, experimentOf('classes', Float64Array.of(0, 2, 2, 2, 2, 2, 0), settings));
    expect(methods.map(({ points }) => points[0].score)).toEqual([0, 0.75, 0.75]);
    expect(methods[0].blanks).toBe(4);
  });

  test('draws are averaged, and their standard deviation is the spread', () => {
    using model = modelOf(graph);
    const experiment = experimentOf('classes', labels, { methods: ['random'], draws: 4 });
    const results = listTrials(experiment).map((trial) => runTrial(model, experiment, trial, unmonitored));
    const scores = results.map(({ byEstimator }) => byEstimator[0].scores[0]);
    const [{ score, spread }] = summarize(experiment, results).methods[0].points;
    expect(new Set(results.map(({ picks }) => String(picks))).size).toBe(4);
    expect(score).toBeCloseTo(meanOf(scores), 12);
    expect(spread ** 2).toBeCloseTo(total(scores.map((own) => (own - score) ** 2)) / 3, 12);
  });
});

test.each(everySampler)('%s: %s keeps to the limits', (goal, id) => {
  using model = modelOf(graph);
  const costs = Float64Array.from(range(60), (node) => 1 + (node % 3));
  const limits = {
    allowed: Uint8Array.from(range(60), (node) => node % 2),
    required: [7, 9, 33],
    costs,
    spendingCap: 12,
  };
  const truth = labels.map((label, node) => (node % 9 === 0 ? NaN : label));
  const settings = { methods: [id], budgets: [1, 20], draws: 1, limits, observed: [1, 3] };
  const [{ picks, points }] = compare(model, experimentOf(goal, truth, settings)).methods;
  expect(picks.slice(0, 2)).toEqual([7, 33]);
  expect(picks.filter((node) => node % 2 === 0 || node % 9 === 0 || node <= 3)).toEqual([]);
  expect(total(picks.map((node) => costs[node]))).toBeLessThanOrEqual(12);
  expect(points.map(({ checks }) => checks)).toEqual([1, picks.length]);
});

test('a method whose picks depend on the budget is run for each', () => {
  using model = modelOf(graph);
  const pointsFor = (budgets) =>
    compare(model, experimentOf('classes', labels, { methods: ['gso+own'], budgets })).methods[0].points;
  expect(pointsFor([3, 9])).toEqual([...pointsFor([3]), ...pointsFor([9])]);
});

test('trials give the same in any order, and the seed changes the draws', () => {
  using model = modelOf(graph);
  const experiment = experimentOf('values', labels, { methods: ['default', 'random', 'crm', 'gso+own'] });
  const backwards = listTrials(experiment)
    .toReversed()
    .map((trial) => runTrial(model, experiment, trial, unmonitored));
  const comparison = compare(model, experiment);
  expect(summarize(experiment, backwards.toReversed())).toEqual(comparison);
  expect(compare(model, { ...experiment, seed: 1 }).methods[1].picks).not.toEqual(comparison.methods[1].picks);
});

test('overlap is the share of picks in common', () => {
  using model = modelOf(graph);
  const { methods, overlap } = compare(
    model,
    experimentOf('classes', labels, { methods: ['degree', 'pagerank', 'degree+poisson'] }),
  );
  const shared = methods[0].picks.filter((node) => methods[1].picks.includes(node)).length / 8;
  expect(overlap).toEqual({
    titles: ['Highest degree', 'Highest PageRank'],
    shares: [
      [1, shared],
      [shared, 1],
    ],
  });
});

test('the saving is where a curve reaches the last random score for good', () => {
  const curve = (...scores) =>
    scores.map((score, k) => ({ budget: 10 * (k + 1), checks: 10 * (k + 1), score, spread: 0 }));
  const random = curve(1, 2, 3, 4);
  expect(savingOver('classes', curve(5, 3, 5, 6), random)).toEqual({ checks: 25, randomChecks: 40, atMost: false });
  expect(savingOver('classes', curve(4, 5, 5, 6), random)).toEqual({ checks: 10, randomChecks: 40, atMost: true });
  expect(savingOver('classes', curve(5, 5, 5, 3), random)).toBeUndefined();
  expect(savingOver('values', curve(8, 3, 2, 1), random)).toMatchObject({ checks: 18 });
});

test('a cancelled trial gives no result', () => {
  using model = modelOf(graph);
  let picks = 0;
  const monitor = {
    progress: () => picks++,
    checkpoint() {
      if (picks > 2) throw new SondeError('cancelled', 'Cancelled.');
    },
  };
  expect(() => compare(model, experimentOf('positives', labels, { methods: ['lookahead'] }), monitor)).toThrow(
    'Cancelled.',
  );
});

test.each([
  [{ budgets: [60] }, /budget of 60 leaves nothing to score/],
  [{ methods: ['degree+own'] }, /"own" cannot follow "degree".*poisson/],
  [{ methods: ['gsp'], parameters: { gsp: { power: 0 } } }, /gsp\.power/],
  [{ methods: ['gsp'], parameters: { gsp: { order: 2 } } }, /no setting called "order".*power/],
  [{ parameters: { gsp: { power: 2 } } }, /"gsp", which is not among the methods/],
  [{ limits: { allowed: new Uint8Array(60) } }, /may be picked/],
])('%o is refused before any work', (settings, message) => {
  expect(() => listTrials(experimentOf('classes', labels, settings))).toThrow(message);
});

test('budgets climb in round steps to the largest', () => {
  expect(budgetsUpTo(100)).toEqual([5, 10, 20, 30, 40, 50, 60, 70, 80, 90, 100]);
  expect(budgetsUpTo(33)).toEqual([2, 5, 10, 15, 20, 25, 30, 33]);
  expect(budgetsUpTo(1)).toEqual([1]);
  for (const largest of range(3000)) expect(budgetsUpTo(largest + 1).length).toBeLessThanOrEqual(13);
});
