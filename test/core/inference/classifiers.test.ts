import fc from 'fast-check';
import { inverse, Matrix, pseudoInverse } from 'ml-matrix';
import { expect, test } from 'vitest';
import { bestClasses, oneHot } from '../../../core/inference/classifiers/classifier';
import { classifiers } from '../../../core/inference/classifiers/registry';
import { unmonitored } from '../../../core/monitor';
import {
  adjacency,
  harmonicOf,
  laplacianOf,
  modelOf,
  normalizedOf,
  oneHotOf,
  others,
  randomGraph,
  range,
  seeds,
  total,
} from '../sampling/baselines/support';

const SIZE = 18;
const sampled = [1, 4, 9, 12, 17];
const truth = { 1: 0, 4: 2, 9: 1, 12: 0, 17: 0 };

function classify(id, model, labels, parameters = {}) {
  const classifier = classifiers.find((entry) => entry.id === id);
  using scorer = classifier.prepare(model, classifier.parameters.parse(parameters), unmonitored);
  const known = oneHot(labels);
  const scores = scorer.scores(known);
  return { scores, predicted: [...bestClasses(model.components, known, scores)] };
}

function withMass(A, Y, masses) {
  const F = harmonicOf(A, sampled, Y).sub(Y);
  return F.mulRowVector(F.sum('column').map((mass, k) => masses[k] / mass));
}

function poisson(A, Y) {
  const sources = Y.clone();
  const mean = Y.sum('column').map((count) => count / sampled.length);
  for (const node of sampled) sources.setRow(node, Y.getRowVector(node).subRowVector(mean).getRow(0));
  const F = pseudoInverse(laplacianOf(A), 1e-10).mmul(sources);
  const degrees = A.sum('row');
  return F.subRowVector(Matrix.rowVector(degrees).mmul(F).div(total(degrees)).getRow(0));
}

test.each([
  ['harmonic', {}, (A, Y) => harmonicOf(A, sampled, Y)],
  ['class-mass', {}, (A, Y) => withMass(A, Y, [4, 2, 2])],
  ['class-mass', { shares: [0.2, 0.7, 0.1] }, (A, Y) => withMass(A, Y, [0.2, 0.7, 0.1])],
  ['local-global', {}, (A, Y) => inverse(Matrix.eye(SIZE).mul(0.05).add(normalizedOf(A).mul(0.95))).mmul(Y)],
  ['poisson', {}, poisson],
])('%s %o matches its dense definition, whatever other components there are', (id, parameters, dense) => {
  fc.assert(
    fc.property(seeds, (seed) => {
      const graph = randomGraph(seed, [SIZE, 3, 1]);
      using model = modelOf(graph);
      const F = dense(adjacency(graph).selection(range(SIZE), range(SIZE)), oneHotOf(SIZE, sampled, truth, 3));
      const { scores, predicted } = classify(
        id,
        model,
        sampled.map((node) => ({ node, label: truth[node] })),
        parameters,
      );
      for (const node of others(SIZE, sampled)) {
        expect(scores.map((score) => score[node])).toEqual(F.getRow(node).map((value) => expect.closeTo(value, 8)));
        expect(F.get(node, predicted[node])).toBeCloseTo(F.maxRow(node), 8);
      }
    }),
    { numRuns: 15 },
  );
});

test.each(classifiers.map(({ id }) => id))('%s keeps labels, and gives a component only classes seen in it', (id) => {
  using model = modelOf(randomGraph(3, [6, 4, 1, 3]));
  const labels = [
    [0, 7],
    [3, 7],
    [5, 2],
    [8, 4],
    [10, 2],
    [1, 7],
  ].map(([node, label]) => ({ node, label }));
  const { predicted } = classify(id, model, labels);
  for (const { node, label } of labels) expect(predicted[node]).toBe(label);
  expect(predicted.slice(0, 6)).not.toContain(4);
  expect(predicted.slice(6)).toEqual([4, 4, 4, 4, 2, 7, 7, 7]);
  expect(classify(id, model, []).predicted).toEqual(range(14).fill(-1));
});
