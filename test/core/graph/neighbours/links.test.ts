import fc from 'fast-check';
import { expect, test } from 'vitest';
import { findComponents } from '../../../../core/graph/components';
import { graphFromEdges } from '../../../../core/graph/graph';
import { nearestByCosine } from '../../../../core/graph/neighbours/cosine';
import { linkPlaces, linkPoints, linkSimilarRows } from '../../../../core/graph/neighbours/links';
import { unmonitored } from '../../../../core/monitor';
import { createRandom, randomIndex } from '../../../../core/random';

const pairsOf = ({ sources, targets }) =>
  Array.from(sources, (source, at) => [source, targets[at]].sort((a, b) => a - b).join('-'));

function sparse(rows: number[][]) {
  const [offsets, indices, values] = [[0], [], []];
  for (const row of rows) {
    row.forEach((value, column) => value > 0 && (indices.push(column), values.push(value / Math.hypot(...row))));
    offsets.push(indices.length);
  }
  return { offsets: Int32Array.from(offsets), indices: Int32Array.from(indices), values: Float64Array.from(values) };
}

const cosine = (a, b) => a.reduce((sum, value, at) => sum + value * b[at], 0) / Math.hypot(...a) / Math.hypot(...b);

test('each pair is listed once, and every row reaches its fellows and the k nearest other places', () => {
  const lines = fc.array(fc.oneof(fc.nat(3), fc.nat(30), fc.constant(NaN)), { maxLength: 50, size: 'max' });
  fc.assert(
    fc.property(lines, fc.integer({ min: 1, max: 6 }), (line, k) => {
      const places = line.map((place) => place ** 2.5);
      const links = linkPoints({ values: Float64Array.from(places), dimensions: 1 }, k);
      expect(new Set(pairsOf(links)).size).toBe(links.sources.length);
      const reached = places.map(() => []);
      links.sources.forEach((source, at) => {
        const target = links.targets[at];
        expect(source).not.toBe(target);
        expect(links.weights[at]).toBeCloseTo(Math.abs(places[source] - places[target]), 9);
        reached[source].push(places[target]);
        reached[target].push(places[source]);
      });
      places.forEach((own, row) => {
        if (Number.isNaN(own)) return expect(reached[row]).toEqual([]);
        const others = [...new Set(places)].filter((place) => place >= 0 && place !== own);
        const nearest = others.sort((a, b) => Math.abs(a - own) - Math.abs(b - own)).slice(0, k);
        expect(reached[row]).toEqual(expect.arrayContaining(nearest));
        const fellows = (list) => list.filter((place) => place === own).length;
        expect(fellows(reached[row])).toBeGreaterThanOrEqual(Math.min(k, fellows(places) - 1));
      });
    }),
  );
});

test('rows at one place do not cut it off', () => {
  const y = Float64Array.from({ length: 21 }, (_, row) => 50 + Math.floor(row / 7) / 10);
  const links = linkPlaces({ x: y.map(() => 6), y, geographic: true }, 5);
  const graph = graphFromEdges(21, { ...links, weights: links.weights.map(() => 1) });
  expect(findComponents(graph).sizes.length).toBe(1);
});

test('similar rows are linked by their angle, and those with nothing in common are not', () => {
  const rows = [
    [1, 1, 0, 0],
    [0, 0, 0, 0],
    [1, 0, 0, 0],
    [0, 0, 1, 0],
    [0, 0, 0, 0],
    [0, 0, 0, 1],
    [0, 0, 0, 1],
  ];
  const links = linkSimilarRows(sparse(rows), 3);
  const distances = Object.fromEntries(pairsOf(links).map((pair, at) => [pair, links.weights[at]]));
  expect(distances).toEqual({ '0-2': expect.closeTo(Math.sqrt(2 - Math.SQRT2), 12), '5-6': 0 });
});

test.each([
  ['whole', Infinity, 1],
  ['cut', 100_000, 0.9],
])('a %s index finds the rows that comparing all pairs finds', (_, mostProducts, recall) => {
  const random = createRandom(2);
  const rows = Array.from({ length: 600 }, (_, row) => {
    const counts = new Array(200).fill(0);
    for (let word = 0; word < 25; word++) counts[(10 * (row % 12) + randomIndex(random, 60)) % 200] += random();
    return counts;
  });
  const { indices, exact } = nearestByCosine(sparse(rows), [...rows.keys()], 5, unmonitored, mostProducts);
  let hits = 0;
  for (let row = 0; row < 40; row++) {
    const cosines = rows.map((other) => cosine(rows[row], other));
    const least = cosines.toSorted((a, b) => b - a)[5];
    hits += indices.subarray(5 * row, 5 * row + 5).filter((other) => other !== row && cosines[other] >= least).length;
  }
  expect(exact).toBe(recall === 1);
  expect(hits / 200).toBeGreaterThanOrEqual(recall);
});
