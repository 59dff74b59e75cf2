import fc from 'fast-check';
import { inverse, Matrix } from 'ml-matrix';
import { describe, expect, test } from 'vitest';
import { barabasiAlbertGraph, erdosRenyiGraph, gridGraph } from '../../../core/graph/generators';
import { edgesOf, nodeCount } from '../../../core/graph/graph';
import { factorize } from '../../../core/linalg/factorize';
import { createRandom } from '../../../core/random';
import { engine } from '../../support/engine';
import { anySettings, densePrior, relativeError, smallGraphs, toModel, toSparseRows } from '../../support/models';

function expectDenseAgreement(small, settings, seed) {
  const random = createRandom(seed);
  const draw = () => Float64Array.from({ length: small.size }, random);
  const sparseRow = (count) => {
    const row = new Array(small.size).fill(0);
    while (count--) row[Math.floor(random() * small.size)] = random() - 0.3;
    return row;
  };
  using model = toModel(small, settings);
  using solver = factorize(engine, model.precision);
  const dense = densePrior(small, settings);
  for (const row of [1, 1, 2, 5, 1].slice(0, seed % 6).map(sparseRow)) {
    solver.addOuterProduct(toSparseRows([row]), 30);
    dense.add(Matrix.columnVector(row).mmul(Matrix.rowVector(row)).mul(30));
  }
  const covariance = inverse(dense);
  const weights = draw();
  const weighted = covariance.mmul(Matrix.diag([...weights])).mmul(covariance);
  const { d, q } = solver.diagonals(weights);
  expect(relativeError(d, covariance.diag())).toBeLessThan(1e-9);
  expect(relativeError(q, weighted.diag())).toBeLessThan(1e-9);
  engine.alwaysPassOverRoot = true;
  const byPasses = solver.diagonals(weights);
  engine.alwaysPassOverRoot = false;
  expect(relativeError(byPasses.q, weighted.diag())).toBeLessThan(1e-9);
  expect(relativeError(solver.inverseDiagonal(), covariance.diag())).toBeLessThan(1e-9);

  const c = new Matrix([1, 2, 2, 3, 9].map(sparseRow));
  const ofRows = solver.diagonals(weights, undefined, toSparseRows(c.to2DArray()));
  expect(relativeError(ofRows.d, c.mmul(covariance).mmul(c.transpose()).diag())).toBeLessThan(1e-8);
  expect(relativeError(ofRows.q, c.mmul(weighted).mmul(c.transpose()).diag())).toBeLessThan(1e-8);

  const columns = Array.from({ length: 1 + (seed % 12) }, (_, k) => (k % 2 ? draw() : Float64Array.from(sparseRow(1))));
  const expected = columns.map((column) => covariance.mmul(Matrix.columnVector([...column])).to1DArray());
  solver.solve(columns);
  columns.forEach((column, k) => expect(relativeError(column, expected[k])).toBeLessThan(1e-9));
}

describe('the sparse factor agrees with dense algebra', () => {
  test('on small graphs', () => {
    fc.assert(fc.property(smallGraphs({ maxSize: 30 }), anySettings, fc.nat(), expectDenseAgreement), { numRuns: 150 });
  });

  test.each([
    ['a mesh', gridGraph(19, 17), 8],
    ['a graph with hubs', barabasiAlbertGraph(330, 3, createRandom(1)), 5],
    ['a graph whose dense part spans several panels', erdosRenyiGraph(290, 0.06, createRandom(2)), 9],
    ['a star', barabasiAlbertGraph(200, 1, () => 0), 2],
  ])('on %s', (_, graph, seed) => {
    const { sources, targets } = edgesOf(graph);
    const edges = [...sources].map((source, edge) => [source, targets[edge], 1 + (edge % 7)]);
    expectDenseAgreement({ size: nodeCount(graph), edges }, {}, seed);
  });
});

test('a fork and its origin change independently, and give their memory back', () => {
  const before = engine.arena.usedBytes;
  {
    using model = toModel({ size: 2, edges: [] });
    using origin = factorize(engine, model.precision);
    using fork = origin.fork();
    fork.addOuterProduct({ indices: [0], values: [1] }, 3);
    origin.addOuterProduct({ indices: [1], values: [1] }, 15);
    expect([...fork.inverseDiagonal()]).toEqual([1 / 4, 1]);
    expect([...origin.inverseDiagonal()]).toEqual([1, 1 / 16]);
  }
  expect(engine.arena.usedBytes).toBe(before);
});

test('a matrix that is not positive definite is refused', () => {
  const matrix = {
    ...toSparseRows([
      [0, 2],
      [2, 0],
    ]),
    diagonal: Float64Array.of(1, 1),
  };
  expect(() => factorize(engine, matrix)).toThrow(expect.objectContaining({ code: 'ill-posed' }));
});
