import fc from 'fast-check';
import { expect, test } from 'vitest';
import { nearestNeighbours, nearestOnGlobe } from '../../../core/graph/nearest-neighbours';
import { approximateNeighbours } from '../../../core/graph/neighbours/approximate';
import { unmonitored } from '../../../core/monitor';
import { createRandom } from '../../../core/random';

function expectNearest({ count, indices, distances }, size, k, distance) {
  expect(count).toBe(Math.min(k, size - 1));
  for (let point = 0; point < size; point++) {
    const others = [...Array(size).keys()].filter((other) => other !== point);
    const expected = others.map((other) => distance(point, other)).sort((a, b) => a - b);
    const found = indices.subarray(point * count, (point + 1) * count);
    expect(new Set([point, ...found]).size).toBe(count + 1);
    found.forEach((other, rank) => {
      expect(distance(point, other)).toBeCloseTo(expected[rank], 3);
      expect(distances[point * count + rank]).toBeCloseTo(expected[rank], 3);
    });
  }
}

test('the tree finds what comparing all pairs finds, ties and repeats included', () => {
  const clouds = fc.integer({ min: 1, max: 10 }).chain((dimensions) =>
    fc.array(fc.array(fc.integer({ min: -6, max: 6 }), { minLength: dimensions, maxLength: dimensions }), {
      minLength: 1,
      maxLength: 90,
      size: 'max',
    }),
  );
  fc.assert(
    fc.property(clouds, fc.integer({ min: 1, max: 15 }), (points, k) => {
      const found = nearestNeighbours({ values: Float64Array.from(points.flat()), dimensions: points[0].length }, k);
      expectNearest(found, points.length, k, (a, b) =>
        Math.hypot(...points[a].map((value, axis) => value - points[b][axis])),
      );
    }),
    { numRuns: 40 },
  );
});

test.each([20, 150])('the approximate search finds nearly all neighbours in %i dimensions', (dimensions) => {
  const random = createRandom(1);
  const [size, k] = [1500, 5];
  const mixing = Array.from({ length: dimensions }, () => Array.from({ length: 12 }, () => random() - 0.5));
  const rows = Array.from({ length: size }, () => {
    const causes = Array.from({ length: 12 }, random);
    return mixing.map((shares) => shares.reduce((sum, share, at) => sum + share * causes[at], 0.1 * random()));
  });
  const distance = (a, b) => Math.hypot(...rows[a].map((value, axis) => value - rows[b][axis]));
  const found = approximateNeighbours({ values: Float64Array.from(rows.flat()), dimensions }, k, unmonitored);
  let hits = 0;
  for (let point = 0; point < 60; point++) {
    const furthest = rows.map((_, other) => distance(point, other)).sort((a, b) => a - b)[k];
    const others = found.indices.subarray(point * k, (point + 1) * k);
    expect(new Set([point, ...others]).size).toBe(k + 1);
    others.forEach((other, rank) => expect(found.distances[point * k + rank]).toBeCloseTo(distance(point, other), 9));
    hits += others.filter((other) => distance(point, other) <= furthest).length;
  }
  expect(hits / (60 * k)).toBeGreaterThan(0.97);
});

test('distances on the globe agree with the haversine formula', () => {
  const places = fc.array(fc.tuple(fc.integer({ min: -180, max: 180 }), fc.integer({ min: -90, max: 90 })), {
    minLength: 2,
    maxLength: 60,
    size: 'max',
  });
  const haversine = (degrees) => Math.sin((degrees * Math.PI) / 360) ** 2;
  const cosine = (degrees) => Math.cos((degrees * Math.PI) / 180);
  fc.assert(
    fc.property(places, (places) => {
      const [x, y] = [0, 1].map((axis) => Float64Array.from(places, (place) => place[axis]));
      const distance = (a, b) =>
        2 *
        6371.0088 *
        Math.asin(
          Math.min(1, Math.sqrt(haversine(y[a] - y[b]) + cosine(y[a]) * cosine(y[b]) * haversine(x[a] - x[b]))),
        );
      expectNearest(nearestOnGlobe(x, y, 3), places.length, 3, distance);
    }),
    { numRuns: 30 },
  );
});
