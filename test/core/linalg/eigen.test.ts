import fc from 'fast-check';
import { Matrix } from 'ml-matrix';
import { expect, onTestFinished, test } from 'vitest';
import { graphFromEnds, gridGraph } from '../../../core/graph/generators';
import { symmetricEigenpairs } from '../../../core/linalg/eigen/dense';
import { largestEigenpairs } from '../../../core/linalg/eigen/lanczos';
import { lowestEigenpairs } from '../../../core/linalg/eigen/lowest';
import { unmonitored } from '../../../core/monitor';
import { normalizedProblem } from '../../../core/sampling/baselines/band';
import { engine } from '../../support/engine';
import { adjacency, lowest, normalizedOf, randomGraph, range, seeds } from '../sampling/baselines/support';

function expectEigenpairs(matrix, { values, vectors }, expected) {
  expect(values).toEqual(expected.map((value) => expect.closeTo(value, 8)));
  const V = new Matrix(vectors.map((vector) => [...vector])).transpose();
  expect(V.transpose().mmul(V).sub(Matrix.eye(values.length)).norm()).toBeLessThan(1e-9);
  expect(
    matrix
      .mmul(V)
      .sub(V.mmul(Matrix.diag(values)))
      .norm(),
  ).toBeLessThan(1e-7);
}

test('the dense solver agrees with ml-matrix, zero rows and repeated eigenvalues included', () => {
  const squares = fc.integer({ min: 1, max: 9 }).chain((size) => {
    const row = fc.array(fc.constantFrom(0, 0, 0, 1, -1, 2.5), { minLength: size, maxLength: size });
    return fc.array(row, { minLength: size, maxLength: size });
  });
  fc.assert(
    fc.property(squares, (rows) => {
      const matrix = new Matrix(rows).add(new Matrix(rows).transpose());
      const found = symmetricEigenpairs(matrix.to2DArray().map((row) => Float64Array.from(row)));
      expectEigenpairs(matrix, found, lowest(matrix, rows.length).values);
    }),
    { numRuns: 500 },
  );
});

function expectLowestOf(graph, count) {
  const N = normalizedOf(adjacency(graph));
  expectEigenpairs(N, lowestEigenpairs(engine, normalizedProblem(graph), count, unmonitored), lowest(N, count).values);
}

test('any number of the lowest eigenpairs of a graph is found', () => {
  fc.assert(
    fc.property(seeds, fc.integer({ min: 1, max: 90 }), fc.nat(), (seed, size, draw) => {
      expectLowestOf(randomGraph(seed, [size]), 1 + (draw % size));
    }),
    { numRuns: 30 },
  );
});

const star = graphFromEnds(
  80,
  range(79).flatMap((leaf) => [0, leaf + 1]),
);
const spider = graphFromEnds(
  181,
  range(180).flatMap((k) => [k % 15 === 0 ? 0 : k, k + 1]),
);
const cube = graphFromEnds(
  128,
  range(128).flatMap((node) => range(7).flatMap((bit) => [node, node ^ (1 << bit)])),
);

test.each([
  ['a square grid', gridGraph(14, 14), 30],
  ['a star', star, 12],
  ['twelve equal legs', spider, 20],
  ['a hypercube', cube, 29],
])('repeated eigenvalues are all found on %s', (_, graph, count) => expectLowestOf(graph, count));

test('the lowest eigenpairs are found without a factor too', () => {
  engine.neverFactor = true;
  onTestFinished(() => void (engine.neverFactor = false));
  expectLowestOf(gridGraph(12, 12), 10);
});

test('restarts bring out eigenvalues that lie close together', () => {
  const size = 3000;
  const operator = { size, apply: (x) => x.map((entry, i) => (entry * (i + 1)) / size) };
  const { values } = largestEigenpairs(operator, 5);
  expect(values).toEqual(range(5).map((k) => expect.closeTo(1 - k / size, 10)));
});
