import fc from 'fast-check';
import { expect, test } from 'vitest';
import { barabasiAlbertGraph, graphFromEnds, gridGraph } from '../../../core/graph/generators';
import { edgesOf } from '../../../core/graph/graph';
import { analyse } from '../../../core/linalg/cholesky/analysis';
import { denseRootOf, isWorthPasses } from '../../../core/linalg/cholesky/dense-root';
import { symbolicOf } from '../../../core/linalg/factorize';
import { dissectionOrder } from '../../../core/linalg/ordering/dissection';
import { frontWidth } from '../../../core/linalg/ordering/expansion';
import { unmonitored } from '../../../core/monitor';
import { createRandom, shuffle } from '../../../core/random';
import { startEngine } from '../../../main/worker/kernel-engine';
import { engine } from '../../support/engine';

const endsOf = (graph) => {
  const { sources, targets } = edgesOf(graph);
  return [...sources].flatMap((source, edge) => [source, targets[edge]]);
};

test('dissection lists every node once, with holes, islands and a hub', () => {
  const meshes = fc.tuple(fc.integer({ min: 8, max: 30 }), fc.integer({ min: 1, max: 30 }), fc.nat(), fc.boolean());
  fc.assert(
    fc.property(meshes, ([width, height, seed, hasHub]) => {
      const [size, random] = [width * height, createRandom(seed)];
      const all = endsOf(gridGraph(width, height));
      const ends = all.flatMap((end, at) => (at % 2 === 0 && random() < 0.8 ? [end, all[at + 1]] : []));
      if (hasHub && size > 100) for (let node = 0; node < size; node++) ends.push(size, node);
      const order = dissectionOrder(engine, graphFromEnds(size + 1, ends), Infinity, unmonitored);
      fc.pre(order !== undefined);
      expect([...order.toSorted()]).toEqual([...Array(size + 1).keys()]);
    }),
  );
});

test('a grid, however its nodes are numbered, needs under half of the 829 k³ / 42 operations of straight cuts', () => {
  const side = 300;
  const names = shuffle([...Array(side * side).keys()], createRandom(1));
  const ends = endsOf(gridGraph(side, side)).map((node) => names[node]);
  expect(analyse(engine, graphFromEnds(side * side, ends), Infinity, unmonitored).flops).toBeLessThan(
    (829 / 84) * side ** 3,
  );
});

test('a small world is not dissected', () => {
  expect(
    dissectionOrder(engine, barabasiAlbertGraph(20_000, 3, createRandom(1)), Infinity, unmonitored),
  ).toBeUndefined();
});

test('the front is wide only where no small separator exists', () => {
  const size = 10_000;
  const random = createRandom(1);
  const fewHubs = Array.from({ length: 8 * size }, (_, at) => (at % 2 ? Math.floor(200 * random()) : at >> 3));
  expect(frontWidth(barabasiAlbertGraph(size, 4, random))).toBeGreaterThan(size / 5);
  expect(frontWidth(graphFromEnds(size, fewHubs))).toBeLessThanOrEqual(200);
  expect(frontWidth(gridGraph(100, 100))).toBeLessThanOrEqual(200);
  expect(frontWidth(barabasiAlbertGraph(size, 1, random))).toBe(1);
});

test("a factor that the machine's memory would not hold is not made", () => {
  const small = Object.assign(startEngine({ threads: 1 }), { machineBytes: 1e6 });
  expect(symbolicOf(small, gridGraph(10, 10))).toBeDefined();
  expect(symbolicOf(small, gridGraph(100, 100))).toBeUndefined();
});

test('a graph with a dense core ends in one root, whose tangent the passes replace', () => {
  const symbolic = symbolicOf(startEngine({ threads: 1 }), barabasiAlbertGraph(22_000, 4, createRandom(1)));
  expect(isWorthPasses(symbolic, denseRootOf(symbolic))).toBe(true);
});
