import fc from 'fast-check';
import { expect, test } from 'vitest';
import { graphFromEnds } from '../../../core/graph/generators';
import { indicesOfLargest } from '../../../core/linalg/largest';
import { Ranking } from '../../../core/linalg/ranking';
import { ResidentVectors } from '../../../core/linalg/resident-vectors';
import { engine } from '../../support/engine';

test('the largest values are those that sorting finds', () => {
  const values = fc.array(fc.oneof(fc.integer({ min: -5, max: 40 }), fc.constant(-Infinity)), {
    maxLength: 6000,
    size: 'max',
  });
  fc.assert(
    fc.property(values, fc.oneof(fc.nat(3), fc.nat(30)), (list, count) => {
      const sorted = [...list.keys()]
        .filter((i) => list[i] > -Infinity)
        .sort((a, b) => list[b] - list[a])
        .slice(0, count);
      expect(indicesOfLargest(Float64Array.from(list), count)).toEqual(sorted);
      const total = sorted.reduce((sum, i) => sum + Math.max(list[i], 0), 0);
      using vectors = new ResidentVectors(engine);
      const ranking = new Ranking(engine, vectors.copyOf(Float64Array.from(list)));
      expect(ranking.indicesOfLargest(count)).toEqual(sorted);
      expect(ranking.sumOfLargest(count)).toBe(total);
      if (count > 0) expect(ranking.argmax()).toBe(sorted[0] ?? -1);
    }),
  );
});

test('the summits of a path are the highest values that no neighbour exceeds', () => {
  fc.assert(
    fc.property(fc.array(fc.nat(50), { maxLength: 300, size: 'max' }), (list) => {
      const neighbours = list.map((_, i) => [i - 1, i + 1].filter((j) => j in list));
      // Nodes 0 and 2 have the same first neighbour.
      list.fill(-1, 0, 1);
      const offsets = new Int32Array(list.length + 1);
      neighbours.forEach(({ length }, i) => (offsets[i + 1] = offsets[i] + length));
      const isKnown = (i: number): boolean => i % 3 === 0;
      const expected = [...list.keys()]
        .filter((i) => !isKnown(i) && neighbours[i].every((j) => list[j] <= list[i]))
        .sort((a, b) => list[b] - list[a])
        .slice(0, 7);
      using vectors = new ResidentVectors(engine);
      const ranking = new Ranking(engine, vectors.copyOf(Float64Array.from(list)));
      expect(ranking.summits(7, { offsets, indices: Int32Array.from(neighbours.flat()) }, isKnown)).toEqual(expected);
    }),
  );
});

test('of the leaves of one hub that tie, only the first is a summit', () => {
  const star = graphFromEnds(7, [0, 1, 0, 2, 0, 3, 4, 5]);
  using vectors = new ResidentVectors(engine);
  const ranking = new Ranking(engine, vectors.copyOf(Float64Array.of(1, 5, 5 + 1e-12, 5, 2, 3, 4)));
  expect(ranking.summits(7, star, () => false)).toEqual([1, 6, 5]);
});
