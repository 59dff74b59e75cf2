import fc from 'fast-check';
import { determinant, inverse, Matrix, pseudoInverse } from 'ml-matrix';
import { expect, test } from 'vitest';
import { gridGraph } from '../../../../core/graph/generators';
import {
  adjacency,
  expectGreedy,
  harmonicOf,
  laplacianOf,
  modelOf,
  oneHotOf,
  others,
  paddedInverse,
  randomGraph,
  randomLabels,
  range,
  run,
  seeds,
  total,
  unitAdjacency,
} from './support';

const SIZE = 18;
const limits = fc.constantFrom({}, { checked: [3, 16], forbidden: [0, 1, 7] });
const check = (property) => fc.assert(property, { numRuns: 10 });

/** Three components under the default prior, or one under the published singular prior. */
const fields = fc.tuple(seeds, fc.boolean()).map(([seed, singular]) => {
  const sizes = singular ? [SIZE] : [12, 5, 1];
  const graph = randomGraph(seed, sizes);
  const anchors = sizes.flatMap((size) => range(size).fill(singular ? 0 : 1 / size));
  const prior = laplacianOf(unitAdjacency(graph)).add(Matrix.diag(anchors));
  const covariance = (sampled, variances = range(SIZE).fill(0.01)) =>
    inverse(Matrix.diag(range(SIZE).map((node) => (sampled.includes(node) ? 1 / variances[node] : 0))).add(prior));
  return { graph, covariance, settings: { anchor: singular ? 0 : 1 } };
});

test.each([
  ['sigma-optimal', (covariance) => -covariance.sum()],
  ['d-optimal', (covariance) => -determinant(covariance)],
])('%s takes the node that lowers its criterion most, with one noise or with one for each node', (id, merit) => {
  check(
    fc.property(fields, limits, fc.constantFrom(0, 0.3), ({ graph, covariance, settings }, limit, step) => {
      using model = modelOf(graph, settings);
      const variances = Float64Array.from(range(SIZE), (node) => 0.01 + step * (node % 5));
      const picks = run(id, model, { budget: 9, variances, ...limit });
      expectGreedy(picks, SIZE, (sampled) => (node) => merit(covariance([...sampled, node], variances)), limit);
    }),
  );
});

test('Σ-optimality weighs nodes by importance and gains by cost', () => {
  check(
    fc.property(fields, ({ graph, covariance, settings }) => {
      using model = modelOf(graph, settings);
      const importances = Float64Array.from(range(SIZE), (node) => node % 3);
      const costs = Float64Array.from(range(SIZE), (node) => 1 + (node % 4));
      const w = Matrix.columnVector([...importances]);
      const error = (sampled) => w.transpose().mmul(covariance(sampled)).mmul(w).get(0, 0);
      const picks = run('sigma-optimal', model, { budget: 6, checked: [2], importances, costs });
      expectGreedy(picks, SIZE, (sampled) => (node) => (error(sampled) - error([...sampled, node])) / costs[node], {
        checked: [2],
      });
    }),
  );
});

test.each([
  ['change', 0.5],
  ['variance', 1],
])('model change (%s) weighs the harmonic uncertainty by the reach of a node', (reach, exponent) => {
  check(
    fc.property(seeds, (seed) => {
      const graph = randomGraph(seed, [SIZE]);
      const truth = randomLabels(seed, SIZE, 3).with(3, 0).with(16, 1);
      using model = modelOf(graph);
      const A = unitAdjacency(graph);
      const scoresAfter = (sampled) => {
        const F = harmonicOf(A, sampled, oneHotOf(SIZE, sampled, truth, 3));
        const S = inverse(
          laplacianOf(A).add(Matrix.diag(range(SIZE).map((node) => 1 / SIZE + (sampled.includes(node) ? 100 : 0)))),
        );
        return (node) => {
          const [best, second] = F.getRow(node).sort((a, b) => b - a);
          return (
            (Math.max(1e-9, 1 - best + second) * S.mmul(S).get(node, node) ** exponent) / (0.01 + S.get(node, node))
          );
        };
      };
      const limit = { checked: [3, 16], forbidden: [5] };
      expectGreedy(
        run('model-change', model, { budget: 6, truth, parameters: { reach }, ...limit }),
        SIZE,
        scoresAfter,
        limit,
      );
    }),
  );
});

test.each([2, 3])('TSA takes the least risk expected after the answer, with %i classes', (classes) => {
  check(
    fc.property(seeds, (seed) => {
      const graph = randomGraph(seed, [SIZE]);
      const checked = range(classes).map((label) => 5 * label);
      const truth = randomLabels(seed, SIZE, classes).map((label, node) => (checked.includes(node) ? node / 5 : label));
      using model = modelOf(graph);
      const A = unitAdjacency(graph);
      const chances = (sampled, labels) => {
        const F = harmonicOf(A, sampled, oneHotOf(SIZE, sampled, labels, classes));
        const G = paddedInverse(laplacianOf(A), sampled);
        return (node) => {
          const P = F.getRow(node).map((score) => 1 / (1 + Math.exp((-2 * (2 * score - 1)) / G.get(node, node))));
          return P.map((chance) => chance / total(P));
        };
      };
      const risk = (sampled, labels) =>
        total(
          others(SIZE, sampled)
            .map(chances(sampled, labels))
            .map((P) => 1 - Math.max(...P)),
        );
      const scoresAfter = (sampled) => (node) =>
        -total(
          chances(
            sampled,
            truth,
          )(node).map((chance, label) => chance * risk([...sampled, node], truth.with(node, label))),
        );
      expectGreedy(run('tsa', model, { budget: 5, truth, checked }), SIZE, scoresAfter, { checked });
    }),
  );
});

test('TSA starts in the large components, not in the many small ones', () => {
  using model = modelOf(randomGraph(2, [1, 2, 1, 40, 2, 30]));
  const picks = run('tsa', model, { budget: 2, truth: randomLabels(2, 76, 2) });
  expect(picks.map((node) => model.components.of[node])).toEqual([3, 5]);
});

test.each([{}, { clusters: 2 }])(
  'minimum norm %o takes the node that the reweighted labels reach least',
  (parameters) => {
    check(
      fc.property(seeds, (seed) => {
        const graph = randomGraph(seed, [SIZE]);
        const truth = randomLabels(seed, SIZE, 3);
        using model = modelOf(graph);
        const A = unitAdjacency(graph);
        const scoresAfter = (sampled) => {
          const source = range(SIZE).map((node) => Number(sampled.includes(node)) - sampled.length / SIZE);
          const gamma = pseudoInverse(laplacianOf(A), 1e-10).mmul(Matrix.columnVector(source));
          const factors = Matrix.diag(gamma.sub(gamma.min() - 1e-5).getColumn(0));
          const decayed = sampled.length > 4 ? 0 : 0.001 * 1e-6 ** (sampled.length / 4);
          const Y = oneHotOf(SIZE, sampled, truth, 3);
          const F = harmonicOf(factors.mmul(A).mmul(factors), sampled, Y, parameters.clusters ? decayed : 0.001);
          return (node) => -F.getRowVector(node).norm();
        };
        expectGreedy(run('min-norm', model, { budget: 6, truth, parameters, checked: [4] }), SIZE, scoresAfter, {
          checked: [4],
        });
      }),
    );
  },
);

test.each(['model-change', 'tsa', 'min-norm', 'soft-labels'])(
  '%s spreads its picks when no answers come back',
  (id) => {
    using model = modelOf(gridGraph(16, 16));
    const quarters = run(id, model, { budget: 12 }).map((node) => `${node % 16 < 8} ${node < 128}`);
    expect(new Set(quarters).size).toBe(4);
  },
);

test('PageRank ranks by the solution of its linear system', () => {
  check(
    fc.property(seeds, limits, (seed, limit) => {
      const graph = randomGraph(seed, [12, 5, 1]);
      using model = modelOf(graph);
      const A = adjacency(graph);
      const walk = new Matrix(
        A.to2DArray().map((row) => row.map((weight) => (total(row) > 0 ? weight / total(row) : 1 / SIZE))),
      );
      const rank = inverse(Matrix.eye(SIZE).sub(walk.transpose().mul(0.85))).sum('row');
      expectGreedy(run('pagerank', model, { budget: SIZE, ...limit }), SIZE, () => (node) => rank[node], limit);
      expectGreedy(run('degree', model, { budget: SIZE, ...limit }), SIZE, () => (node) => A.sum('row')[node], limit);
    }),
  );
});

test('TSA picks the same when it screens a long shortlist on a sample of the nodes', () => {
  using model = modelOf(randomGraph(3, [4000]));
  const problem = { budget: 2, truth: randomLabels(3, 4000, 4), checked: range(12) };
  expect(run('tsa', model, problem)).toEqual(run('tsa', model, { ...problem, parameters: { shortlist: 250 } }));
});
