import { expect, test } from 'vitest';
import { classEstimator } from '../../../core/goals/classes/estimator';
import { analyseClasses } from '../../../core/inference/class-analysis';
import { inferClasses } from '../../../core/inference/classes';
import { inferValues, nodeReading } from '../../../core/inference/values';
import { createModel } from '../../../core/model/model';
import { modelSettings } from '../../../core/model/settings';
import { unmonitored } from '../../../core/monitor';
import { makePlan } from '../../../core/goals/plan';
import { startEngine } from '../../../main/worker/kernel-engine';
import { engine } from '../../support/engine';
import { relativeError } from '../../support/models';
import { plantedClasses } from '../../support/planted';

const iterating = startEngine({ threads: 1 });
iterating.neverFactor = true;
const { graph, truth } = plantedClasses({ size: 500, homophily: 0.8 });
const modelOn = (own) => createModel(own, graph, modelSettings.parse({}));

test('without a factor, values come out the same and are marked as estimated', () => {
  const readings = truth.slice(0, 40).map((label, node) => nodeReading(node, label + (node % 5) / 10));
  using direct = modelOn(engine);
  using iterative = modelOn(iterating);
  const [expected, actual] = [inferValues(direct, readings), inferValues(iterative, readings)];
  expect([expected.exact, actual.exact]).toEqual([true, false]);
  expect(relativeError(actual.mean, expected.mean)).toBeLessThan(1e-4);
  expect(relativeError(actual.deviation, expected.deviation)).toBeLessThan(0.05);
  expect(actual.check.error).toBeCloseTo(expected.check.error, 3);
});

test('without a factor, classes are planned and inferred as well, and marked as estimated', () => {
  using direct = modelOn(engine);
  using iterative = modelOn(iterating);
  const { picks, exact } = makePlan(iterative, {
    goal: 'classes',
    budget: 30,
    seed: 0,
    checked: [],
    answer: (node) => truth[node],
  });
  const labels = picks.map(({ node }) => ({ node, label: truth[node] }));
  const estimates = inferClasses(iterative, labels);
  expect([exact, estimates.exact]).toEqual([false, false]);
  expect(classEstimator.change(estimates, inferClasses(direct, labels))).toBe(0);
  expect(estimates.predicted.filter((label, node) => label === truth[node]).length).toBeGreaterThan(450);
});

test('without a factor, many labels give the votes of the inverted covariance', () => {
  const labels = truth.slice(0, 200).map((label, node) => ({ node, label }));
  using direct = modelOn(engine);
  using iterative = modelOn(iterating);
  const expected = analyseClasses(direct, labels, 'default', unmonitored);
  const actual = analyseClasses(iterative, labels, 'default', unmonitored, expected.fit);
  expect([expected, actual].map(({ heldOut }) => heldOut.positions.length)).toEqual([200, 50]);
  expect(expected.fit.shares[0]).toBeGreaterThan(0.5);
  expect(relativeError(actual.votes.values, expected.votes.values)).toBeLessThan(0.02);
});
