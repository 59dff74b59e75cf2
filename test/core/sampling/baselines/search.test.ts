import fc from 'fast-check';
import { inverse, Matrix } from 'ml-matrix';
import { test } from 'vitest';
import {
  adjacency,
  expectGreedy,
  laplacianOf,
  modelOf,
  others,
  randomGraph,
  randomLabels,
  range,
  run,
  seeds,
  total,
  unitAdjacency,
} from './support';

const SIZE = 20;
const limits = fc.constantFrom({}, { checked: [3, 16], forbidden: [0, 1, 7] });

test('soft labels score a node by solving again as if it were positive', () => {
  fc.assert(
    fc.property(seeds, limits, fc.constantFrom(0, 0.1, 5), (seed, limit, impact) => {
      const graph = randomGraph(seed, [15, 5]);
      const truth = randomLabels(seed, SIZE, 2);
      using model = modelOf(graph);
      const A = adjacency(graph);
      const chances = (sampled, labels) => {
        const p = A.sum('row').map((degree, node) => degree * (sampled.includes(node) ? 1 : 1 / SIZE));
        const pull = p.map((strength, node) => strength * (sampled.includes(node) ? labels[node] : 0.05));
        return inverse(laplacianOf(A).add(Matrix.diag(p)))
          .mmul(Matrix.columnVector(pull))
          .getColumn(0);
      };
      const scoresAfter = (sampled) => (node) => {
        const before = chances(sampled, truth);
        const after = chances([...sampled, node], truth.with(node, 1));
        const rise = total(others(SIZE, [...sampled, node]).map((other) => after[other] - before[other]));
        return before[node] * (1 + impact * Math.max(0, rise));
      };
      expectGreedy(
        run('soft-labels', model, { budget: 8, truth, parameters: { impact }, ...limit }),
        SIZE,
        scoresAfter,
        limit,
      );
    }),
    { numRuns: 12 },
  );
});

test('lookahead takes the most positives expected in one or two steps', () => {
  fc.assert(
    fc.property(seeds, limits, fc.constantFrom(1, 2), (seed, limit, steps) => {
      const graph = randomGraph(seed, [15, 4, 1]);
      const truth = randomLabels(seed, SIZE, 2);
      using model = modelOf(graph);
      const A = unitAdjacency(graph);
      const chance = (node, sampled, labels) =>
        (0.05 + total(sampled.map((other) => A.get(node, other) * labels[other]))) /
        (1 + total(sampled.map((other) => A.get(node, other))));
      const scoresAfter = (sampled) => (node) => {
        const own = chance(node, sampled, truth);
        const open = range(SIZE).filter((other) => ![...sampled, node, ...(limit.forbidden ?? [])].includes(other));
        const next = (label) =>
          Math.max(...open.map((other) => chance(other, [...sampled, node], truth.with(node, label))));
        return steps === 1 ? own : own + own * next(1) + (1 - own) * next(0);
      };
      expectGreedy(
        run('lookahead', model, { budget: 10, truth, parameters: { steps }, ...limit }),
        SIZE,
        scoresAfter,
        limit,
      );
    }),
    { numRuns: 20 },
  );
});
