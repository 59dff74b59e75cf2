import fc from 'fast-check';
import { expect, test } from 'vitest';
import { erdosRenyiGraph, graphFromEnds, gridGraph } from '../../../core/graph/generators';
import { edgesOf } from '../../../core/graph/graph';
import { layoutNetwork } from '../../../core/graph/layout/layout';
import { createPoints } from '../../../core/graph/layout/points';
import { Repulsion } from '../../../core/graph/layout/repulsion';
import { firstLayout, revisedLayout } from '../../../core/graph/layout/revision';
import { createRandom, randomIndex, randomNormal } from '../../../core/random';

const distance = (positions, a, b) =>
  Math.hypot(positions[2 * a] - positions[2 * b], positions[2 * a + 1] - positions[2 * b + 1]);

test('every graph gets distinct places in the unit square, the same each time', () => {
  fc.assert(
    fc.property(fc.integer({ min: 1, max: 40 }), fc.constantFrom(0, 0.03, 0.1, 1), fc.nat(), (size, density, seed) => {
      const graph = erdosRenyiGraph(size, density, createRandom(seed));
      const positions = layoutNetwork({ graph });
      expect(positions.every((value) => value >= 0 && value <= 1)).toBe(true);
      for (let node = 1; node < size; node++) {
        for (let other = 0; other < node; other++) expect(distance(positions, node, other)).toBeGreaterThan(0.002);
      }
      expect(layoutNetwork({ graph })).toEqual(positions);
    }),
    { numRuns: 30 },
  );
});

test('a grid is drawn unfolded', () => {
  const graph = gridGraph(40, 25);
  const positions = layoutNetwork({ graph });
  const { sources, targets } = edgesOf(graph);
  expect(Math.max(...Array.from(sources, (source, edge) => distance(positions, source, targets[edge])))).toBeLessThan(
    0.06,
  );
  expect(distance(positions, 0, 999)).toBeGreaterThan(0.9);
});

test('a large mesh has straight sides', () => {
  const positions = layoutNetwork({ graph: gridGraph(201, 201) });
  const across = (row) => distance(positions, 201 * row, 201 * row + 200);
  expect(across(100) / across(0)).toBeGreaterThan(0.9);
});

test('communities with many links between them still draw together', () => {
  const [size, random, ends] = [6000, createRandom(2), []];
  for (let node = 0; node < size; node++) {
    for (let link = 0; link < 8; link++) {
      const step = link < 6 ? 4 * (1 + randomIndex(random, size / 4 - 1)) : 1 + randomIndex(random, size - 1);
      ends.push(node, (node + step) % size);
    }
  }
  const positions = layoutNetwork({ graph: graphFromEnds(size, ends) });
  const apart = (step) =>
    [...Array(size - step).keys()].reduce((sum, at) => sum + distance(positions, at, at + step), 0);
  // Four quarters of an even disc would give about a half.
  expect(apart(4) / apart(1)).toBeLessThan(0.3);
});

test('two communities are drawn apart', () => {
  const random = createRandom(1);
  const ends = [0, 100, 1, 101];
  for (let node = 0; node < 200; node++) {
    for (let link = 0; link < 4; link++)
      ends.push(node, (node < 100 ? 0 : 100) + ((node + 1 + randomIndex(random, 99)) % 100));
  }
  const positions = layoutNetwork({ graph: graphFromEnds(200, ends) });
  const leftmost = [...Array(200).keys()].sort((a, b) => positions[2 * a] - positions[2 * b]).slice(0, 100);
  expect(new Set(leftmost.map((node) => node < 100)).size).toBe(1);
});

test('the multipole push is within 5% of the sum over all pairs', () => {
  const random = createRandom(2);
  const size = 1500;
  const draw = () => new Float64Array(size).map(() => randomNormal(random));
  const [x, y, masses] = [draw(), draw(), draw().map((value) => 1 + Math.abs(value))];
  const push = createPoints(size);
  new Repulsion(masses).compute({ x, y }, 0.01, push);
  let [error, total] = [0, 0];
  for (let i = 0; i < size; i++) {
    let [exactX, exactY] = [0, 0];
    for (let j = 0; j < size; j++) {
      const weight = masses[j] / ((x[i] - x[j]) ** 2 + (y[i] - y[j]) ** 2 + 1e-4);
      exactX += weight * (x[i] - x[j]);
      exactY += weight * (y[i] - y[j]);
    }
    error += Math.hypot(push.x[i] - exactX, push.y[i] - exactY);
    total += Math.hypot(exactX, exactY);
  }
  expect(error / total).toBeLessThan(0.05);
});

const onMap = (x, y, geographic) =>
  layoutNetwork({
    graph: graphFromEnds(x.length, [0, 1, 1, 2]),
    coordinates: { x: Float64Array.from(x), y: Float64Array.from(y), geographic },
  });

test('coordinates keep their shape, with north up', () => {
  expect([...onMap([10, 30, 10], [5, 5, 15], false)]).toEqual([0, 0.5, 1, 0.5, 0, 0]);
});

test('at 60° north a degree of longitude is half a degree of latitude, across the date line too', () => {
  const positions = onMap([179.5, -179.5, 179.5], [60, 60, 61], true);
  expect(distance(positions, 0, 1) / distance(positions, 0, 2)).toBeCloseTo(0.5);
  expect(positions[2]).toBeGreaterThan(positions[0]);
});

test('nodes without coordinates are still placed', () => {
  const positions = onMap([0, 10, NaN, NaN], [0, 0, NaN, NaN], false);
  expect(positions.every(Number.isFinite)).toBe(true);
  expect(distance(positions, 2, 1)).toBeLessThan(distance(positions, 2, 0));
});

test('an arrival leaves the other nodes where they were, and a rewired graph is drawn afresh', () => {
  const size = 60;
  const ring = (step) => Array.from({ length: size }, (_, node) => [node, (node + step) % size]).flat();
  const network = (count, ends) => ({
    ids: Array.from({ length: count }, (_, node) => `n${node}`),
    graph: graphFromEnds(count, ends),
    attributes: [],
  });
  const first = network(size, ring(1));
  const earlier = { ids: first.ids, ...firstLayout(first) };
  const { positions } = revisedLayout(network(size + 1, [...ring(1), size, 7]), earlier);
  expect(earlier.positions.every((value, at) => Math.abs(value - positions[at]) < 0.05)).toBe(true);
  expect(distance(positions, size, 7)).toBeLessThan(0.05);
  const rewired = network(size, ring(7));
  expect(revisedLayout(rewired, earlier).positions).toEqual(layoutNetwork(rewired));
});
