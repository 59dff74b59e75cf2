import fc from 'fast-check';
import { inverse, Matrix } from 'ml-matrix';
import { describe, expect, onTestFinished, test } from 'vitest';
import { classEstimator } from '../../../core/goals/classes/estimator';
import { classChances, inferClasses } from '../../../core/inference/classes';
import { likelyClasses } from '../../../core/inference/ranking';
import { createModel } from '../../../core/model/model';
import { modelSettings } from '../../../core/model/settings';
import { unmonitored } from '../../../core/monitor';
import { engine } from '../../support/engine';
import { anySettings, densePrior, relativeError, smallGraphs, toModel } from '../../support/models';
import { plantedClasses } from '../../support/planted';
import { edgesOf } from '../../../core/graph/graph';
import { mean } from '../../../core/linalg/statistics';

const draws = (classes) => fc.array(fc.tuple(fc.nat(), fc.nat(classes - 1)), { minLength: 1, maxLength: 12 });
const labelsOf = (size, drawn) =>
  [...new Map(drawn.map(([at, y]) => [at % size, y]))].map(([node, label]) => ({ node, label }));

function denseMean(small, settings, labels, code) {
  const [precision, pull] = [densePrior(small, settings), Matrix.zeros(small.size, 1)];
  for (const { node, label } of labels) {
    precision.set(node, node, precision.get(node, node) + settings.sigma ** -2);
    pull.set(node, 0, code(label) * settings.sigma ** -2);
  }
  return inverse(precision).mmul(pull).to1DArray();
}

function planted(options, count) {
  const { graph, truth } = plantedClasses(options);
  const labels = truth.slice(0, count).map((label, node) => ({ node, label }));
  const shareRight = ({ predicted }) =>
    truth.filter((label, node) => node >= count && predicted[node] === label).length / (truth.length - count);
  return { model: createModel(engine, graph, modelSettings.parse({})), truth, labels, shareRight };
}

test("the paper's recipe is the sign of the posterior mean of ±1 labels", () => {
  fc.assert(
    fc.property(smallGraphs({ connected: true }), draws(2), (small, drawn) => {
      const settings = { strength: 1, anchor: 0, sigma: 0.1 };
      const labels = labelsOf(small.size, drawn);
      using model = toModel(small, settings);
      const { predicted } = inferClasses(model, labels, { estimator: 'paper' });
      denseMean(small, settings, labels, (label) => 2 * label - 1).forEach((mean, node) => {
        if (Math.abs(mean) > 1e-8) expect(predicted[node]).toBe(Number(mean > 0));
      });
    }),
  );
});

test('any labels give ordered probabilities, and evidence by component', () => {
  const estimators = fc.constantFrom('default', 'paper');
  fc.assert(
    fc.property(
      smallGraphs({ maxSize: 16 }),
      anySettings,
      draws(12),
      estimators,
      (small, settings, drawn, estimator) => {
        const labels = labelsOf(small.size, drawn);
        using model = toModel(small, settings);
        const estimates = inferClasses(model, labels, { estimator });
        const { of } = model.components;
        for (let node = 0; node < small.size; node++) {
          const likely = likelyClasses(estimates, node);
          const chances = likely.map(({ probability }) => probability);
          expect(likely[0].label).toBe(estimates.predicted[node]);
          expect(chances[0]).toBeCloseTo(estimates.confidence[node], 6);
          expect(chances.every((chance, place) => chance > 0 && chance <= (chances[place - 1] ?? 1) + 1e-6)).toBe(true);
          expect(chances.reduce((a, b) => a + b)).toBeLessThan(1 + 1e-6);
          const nearby = labels.filter((other) => of[other.node] === of[node]);
          expect(estimates.evidence[node]).toBe(Number(nearby.length > 0));
          if (nearby.length === 1) expect(estimates.predicted[node]).toBe(nearby[0].label);
        }
        for (const { node, label } of labels)
          expect(likelyClasses(estimates, node)).toEqual([{ label, probability: 1 }]);
      },
    ),
  );
});

test('a warm model answers as a fresh one does, through additions, undoing and reordering', () => {
  const { model, labels } = planted({ size: 400 }, 300);
  using warm = model;
  for (const count of [1, 2, 5, 6, 4, 30, 31, 255, 256, 257, 258, 300]) {
    using fresh = warm.with({});
    const [actual, expected] = [
      inferClasses(warm, labels.slice(0, count)),
      inferClasses(fresh, labels.slice(0, count).reverse()),
    ];
    expect(classEstimator.change(actual, expected)).toBe(0);
    expect(relativeError(actual.confidence, expected.confidence)).toBeLessThan(1e-8);
  }
});

describe('on planted classes', () => {
  test.each([0.9, 0.6, 0])('confidence is near accuracy at homophily %d', (homophily) => {
    const { model, labels, shareRight } = planted({ homophily }, 100);
    onTestFinished(() => model[Symbol.dispose]());
    const estimates = inferClasses(model, labels);
    const confidence = estimates.confidence.subarray(100).reduce((a, b) => a + b) / 500;
    expect(Math.abs(confidence - shareRight(estimates))).toBeLessThan(0.12);
  });

  test('more classes than are kept for a node are still told apart', () => {
    const { model, labels, shareRight } = planted({ shares: Array(20).fill(1), homophily: 0.9 }, 120);
    onTestFinished(() => model[Symbol.dispose]());
    const estimates = inferClasses(model, labels);
    expect(estimates.ranking.width).toBeLessThan(10);
    expect(shareRight(estimates)).toBeGreaterThan(0.95);
  });

  test('a wrong label is a suspect', () => {
    const { model, labels, truth } = planted({ homophily: 0.95 }, 150);
    onTestFinished(() => model[Symbol.dispose]());
    const { check } = inferClasses(model, labels.with(9, { node: 9, label: (truth[9] + 1) % 3 }));
    expect(check.verdict).toBe('predictive');
    expect(check.suspects[0]).toMatchObject({ node: 9, predicted: truth[9] });
  });

  test('labels that ignore the graph are called so, and the estimates fall back on the commonest', () => {
    const { model, labels, shareRight } = planted({ shares: [7, 2, 1], homophily: 0 }, 100);
    onTestFinished(() => model[Symbol.dispose]());
    const estimates = inferClasses(model, labels);
    expect(estimates.check.verdict).toBe('not-predictive');
    expect(shareRight(estimates)).toBeGreaterThan(0.65);
  });
});

test('a separate component changes nothing in the rest', () => {
  const { graph, truth } = plantedClasses({ size: 60, links: 2 });
  const { sources, targets } = edgesOf(graph);
  const edges = Array.from(sources, (source, edge) => [source, targets[edge], 1]);
  const star = Array.from({ length: 200 }, (_, leaf) => [60, 61 + leaf, 40]);
  using alone = toModel({ size: 60, edges });
  using beside = toModel({ size: 261, edges: [...edges, ...star] });
  const labels = truth.slice(0, 12).map((label, node) => ({ node, label }));
  const [expected, actual] = [alone, beside].map((model) => inferClasses(model, labels));
  expect(actual.predicted.subarray(0, 60)).toEqual(expected.predicted);
  expect(relativeError(actual.confidence.subarray(0, 60), expected.confidence)).toBeLessThan(1e-6);
});

test('a few labels claim little, also when they are of one class', () => {
  const confidences = Array.from({ length: 12 }, (_, seed) => {
    const { model, labels, shareRight } = planted({ shares: [1, 1, 1, 1, 1], homophily: 0.7, seed }, 5);
    onTestFinished(() => model[Symbol.dispose]());
    const alike = inferClasses(
      model,
      labels.map(({ node }) => ({ node, label: 0 })),
    );
    expect(Math.max(...alike.confidence.subarray(5))).toBeLessThan(0.9);
    const estimates = inferClasses(model, labels);
    return mean(estimates.confidence.subarray(5)) - shareRight(estimates);
  });
  expect(Math.abs(mean(confidences))).toBeLessThan(0.15);
});

test('a label for each of many tight groups leaves little chance of further classes', () => {
  const [groups, each] = [12, 8];
  const nodes = [...Array(groups * each).keys()];
  const edges = nodes.flatMap((node) => [
    ...nodes.slice(node + 1, each * (Math.floor(node / each) + 1)).map((other) => [node, other, 1]),
    ...(node % each === 0 ? [[node, (node + each + 1) % nodes.length, 1]] : []),
  ]);
  using model = toModel({ size: nodes.length, edges });
  const labels = nodes.slice(0, groups).map((label) => ({ node: each * label + 2, label }));
  const { values } = classChances(model, labels, 'default', unmonitored).chances;
  expect(values.slice(0, groups).reduce((total, chance) => total + chance)).toBeGreaterThan(0.97);
});

test('more classes than can be told apart are refused', () => {
  const { model } = planted({ size: 1200 }, 0);
  onTestFinished(() => model[Symbol.dispose]());
  const labels = Array.from({ length: 1001 }, (_, node) => ({ node, label: node }));
  expect(() => inferClasses(model, labels)).toThrow(/at most 1,000 classes/);
});

test('a node labelled twice is refused', () => {
  using model = toModel({ size: 2, edges: [[0, 1, 1]] });
  expect(() =>
    inferClasses(
      model,
      [0, 1].map((label) => ({ node: 1, label })),
    ),
  ).toThrow(/Label 2 .* has a label already/);
});
