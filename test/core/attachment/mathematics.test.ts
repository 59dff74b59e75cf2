import fc from 'fast-check';
import { EigenvalueDecomposition, Matrix, solve } from 'ml-matrix';
import { expect, test } from 'vitest';
import { halfWidthOf } from '../../../core/attachment/model-selector';
import { descend, randomAttachment } from '../../../core/attachment/descent';
import { pooledFloats, pooledIntegers, withScratch } from '../../../core/attachment/pool';
import { solveDual } from '../../../core/attachment/dual-solver';
import { outputChange, shifts, withNewRow } from '../../../core/attachment/filter';
import {
  convexityBound,
  costOf,
  expectedOutput,
  maskedProblem,
  outputVariance,
  publishedProblem,
} from '../../../core/attachment/problem';
import { createFeatures, KernelAttachment } from '../../../core/attachment/kernel-attachment';
import { absorbRow, fitRidge } from '../../../core/attachment/ridge';
import { absorb, summarize } from '../../../core/attachment/statistics';
import { smoothSignal } from '../../../core/workflows/arrivals/synthetic/smooth-signal';
import { erdosRenyiGraph } from '../../../core/graph/generators';
import { rowOf } from '../../../core/linalg/sparse';
import { createRandom, randomNormal } from '../../../core/random';
import { largestDifference, sparse } from './support';

function randomCase(seed, nodes = 12, arrivals = 25) {
  const random = createRandom(seed);
  const normals = (length) => Float64Array.from({ length }, () => randomNormal(random));
  const rows = (count) =>
    Array.from({ length: count }, () => Array.from({ length: nodes }, () => (random() < 0.25 ? 0.2 + random() : 0)));
  const [z, dense] = [normals(nodes), rows(arrivals)];
  const values = normals(arrivals).map((noise, t) => dense[t].reduce((total, a, i) => total + a * z[i], noise));
  const seen = summarize(sparse(dense), values, nodes);
  const weak = publishedProblem(z, seen, { muP: 10 ** (3 * random() - 2), muW: 10 ** (3 * random() - 2) });
  return { random, normals, rows, z, dense, values, seen, weak, masked: maskedProblem(z, seen) };
}

const forSeeds = (check, numRuns = 30) => fc.assert(fc.property(fc.nat(), check), { numRuns });

test('a step of Algorithm 1 follows the finite-difference gradient', () => {
  forSeeds((seed) => {
    const { weak, masked, random, z } = randomCase(seed);
    const at = { p: z.map(() => 0.1 + 0.8 * random()), w: z.map(() => 0.1 + 0.1 * random()) };
    for (const problem of [weak, masked]) {
      for (const name of ['p', 'w']) {
        const moved = descend(problem, at, {
          steps: 1,
          rateP: name === 'p' ? 1e-6 : 0,
          rateW: name === 'w' ? 1e-6 : 0,
        });
        const nudged = (i, by) => costOf(problem, { ...at, [name]: at[name].with(i, at[name][i] + by) });
        const numeric = z.map((_, i) => (nudged(i, 1e-4) - nudged(i, -1e-4)) / 2e-4);
        expect(
          largestDifference(
            z.map((_, i) => (at[name][i] - moved[name][i]) / 1e-6),
            numeric,
          ),
        ).toBeLessThan(1e-6);
      }
    }
  });
});

test('the closed-form error is that of simulated links', () => {
  const { weak, random, z, values } = randomCase(1);
  const { p, w } = randomAttachment(weak, random);
  let total = 0;
  for (let draw = 0; draw < 200_000; draw++) {
    total +=
      z.reduce((output, own, i) => output + (random() < p[i] ? w[i] * own : 0), -values[draw % values.length]) ** 2;
  }
  const closed = (expectedOutput(z, { p, w }) - weak.mean) ** 2 + weak.variance + outputVariance(z, { p, w });
  expect(Math.abs(total / 200_000 / closed - 1)).toBeLessThan(0.01);
});

test('the dual bound is below every cost, and is met under the masked cost', () => {
  forSeeds((seed) => {
    const { weak, masked, random } = randomCase(seed);
    for (const problem of [weak, masked]) {
      const rate = Math.min(0.01, 0.25 / Math.max(problem.muP, problem.muW));
      const descended = descend(problem, randomAttachment(problem, random), { steps: 2000, rateP: rate, rateW: rate });
      const solution = solveDual(problem);
      expect(solution.lowerBound).toBeLessThan(Math.min(costOf(problem, descended), costOf(problem, solution)) + 1e-9);
      const ceiling = problem === masked ? solution.lowerBound * (1 + 1e-10) : 1.05 * costOf(problem, descended);
      expect(costOf(problem, solution)).toBeLessThan(ceiling);
    }
  });
});

test('the published convexity bound is too low, and the corrected one holds', () => {
  const [ones, halves] = [Float64Array.of(1, 1), Float64Array.of(0.5, 0.5)];
  const problem = { z: ones, mean: 1, variance: 0, rate: halves, pull: ones, target: ones, muW: 1, maxWeight: 1 };
  const chord = (muP) => [0, 0.5, 1].map((t) => costOf({ ...problem, muP }, { p: Float64Array.of(t, 1 - t), w: ones }));
  expect(largestDifference(chord(0.1), [0.05, 0.5, 0.05])).toBeLessThan(1e-12);
  const [end, middle] = chord(convexityBound(problem));
  expect(middle).toBeLessThanOrEqual(end);
});

test('absorbing arrivals singly or together gives the statistics of them all', () => {
  forSeeds((seed) => {
    const { dense, values, seen, z } = randomCase(seed);
    const start = summarize(sparse(dense.slice(0, 5)), values.subarray(0, 5), z.length);
    const examples = Array.from(values, (value, t) => ({ links: rowOf(sparse(dense), t), value })).slice(5);
    const together = absorb(start, examples, 0.9);
    const singly = (memory) => examples.reduce((past, example) => absorb(past, [example], memory), start);
    const flat = ({ count, mean, variance, rate, meanLinks }) => [count, mean, variance, ...rate, ...meanLinks];
    expect(largestDifference(flat(singly(1)), flat(seen))).toBeLessThan(1e-12);
    expect(largestDifference(flat(singly(0.9)), flat(together))).toBeLessThan(1e-12);
  });
});

test('leave-one-out errors and absorbed rows agree with fitting again', () => {
  forSeeds((seed) => {
    const { normals } = randomCase(seed);
    const [columns, y, prior] = [[normals(9), normals(9), normals(9)], normals(9), [1, 0, 0.5]];
    const fit = fitRidge(columns, y, prior);
    const rows = Array.from(y, (_, t) => columns.map((column) => column[t]));
    const refit = (us, ys) => {
      const [u, start] = [new Matrix(us), Matrix.columnVector(prior)];
      const gram = u.transpose().mmul(u).add(Matrix.eye(3).mul(fit.penalty));
      return solve(gram, u.transpose().mmul(Matrix.columnVector(ys).sub(u.mmul(start)))).add(start);
    };
    const errors = y.map(
      (own, t) => own - Matrix.rowVector(rows[t]).dot(refit(rows.toSpliced(t, 1), [...y].toSpliced(t, 1))),
    );
    expect(largestDifference(fit.errors, errors)).toBeLessThan(1e-9);
    const longer = refit([...rows, [1, 2, 3]], [...y, 4]).to1DArray();
    expect(largestDifference(absorbRow(fit, [1, 2, 3], 4, 1).theta, longer)).toBeLessThan(1e-9);
  });
});

test('a new row of B and the change on existing nodes are those of the grown graph', () => {
  forSeeds((seed) => {
    const { rows, z: x, normals } = randomCase(seed);
    const [dense, [a], filter] = [rows(12), rows(1), normals(4)];
    const [adjacency, links] = [sparse(dense), rowOf(sparse([a]), 0)];
    const basis = shifts(adjacency, x, 4);
    const powers = (twoWay) => {
      const grown = new Matrix([...dense.map((row, i) => [...row, twoWay ? a[i] : 0]), [...a, 0]]);
      return [0, 1, 2, 3, 4].map((l) =>
        grown
          .mpow(l)
          .mmul(Matrix.columnVector([...x, 1.5]))
          .to1DArray(),
      );
    };
    const [oneWay, twoWay] = [powers(false), powers(true)];
    expect(
      largestDifference(
        withNewRow(basis, links, 1.5).flatMap((column) => [...column]),
        oneWay.slice(0, 4).flat(),
      ),
    ).toBeLessThan(1e-9);
    const change = x.map((_, i) =>
      filter.reduce((total, tap, l) => total + tap * (twoWay[l + 1][i] - oneWay[l + 1][i]), 0),
    );
    expect(largestDifference(outputChange({ adjacency, basis }, filter, links, 1.5), change)).toBeLessThan(1e-9);
  });
});

test.each([
  ['coordinates', 2, false, 0.03],
  ['six measurements', 6, false, 0.25],
  ['tags', 5, true, 1e-9],
])('the tree of a large set follows the exact attachment on %s', (_, width, tags, tolerance) => {
  const { normals } = randomCase(3);
  const draw = (length) => normals(length).map((value) => (tags ? Number(value > 0.5) : value));
  const nodes = { dimensions: width, values: draw(6000 * width) };
  const signal = normals(6000).map((noise, node) => Math.sin(2 * nodes.values[node * width]) + 0.3 * noise);
  const points = Array.from({ length: 100 }, () => draw(width));
  const [tree, exact] = [undefined, Infinity].map((limit) => {
    const [kernel, features] = [new KernelAttachment(nodes, [signal], limit), createFeatures(1, points.length)];
    points.forEach((point, row) => kernel.describe(point, features, row));
    return features.flatMap(([column]) => [...column]);
  });
  expect(Math.hypot(...tree.map((value, k) => value - exact[k])) / Math.hypot(...exact)).toBeLessThan(tolerance);
});

test('a large set that grows through several rebuilds of its tree finds each node at its own place', () => {
  const { normals } = randomCase(5);
  const [values, signal] = [normals(2 * 2900), normals(2900)];
  const pointAt = (node) => values.slice(2 * node, 2 * node + 2);
  const kernel = new KernelAttachment({ dimensions: 2, values }, [signal.subarray(0, 1900)]);
  for (let node = 1900; node < 2900; node++) kernel.grow(pointAt(node), [signal.subarray(0, node + 1)]);
  const nodes = [0, 1899, 1900, 2100, 2500, 2899];
  expect(nodes.map((node) => kernel.likeliest(pointAt(node), 7, 1)[0].node)).toEqual(nodes);
});

test('pooled arrays start as zeros and never overlap, also around scratch work', () => {
  const kept = Array.from({ length: 300 }, (_, k) => {
    const made = () => [pooledIntegers(k), pooledFloats(10 * k), pooledFloats(k)];
    const isClean = (arrays) => arrays.every((array) => array.every((value) => value === 0) && array.fill(k));
    const own = made();
    expect([isClean(own), withScratch(() => isClean([made(), made(), made()].flat()))]).toEqual([true, true]);
    return own;
  });
  expect(kept.every((arrays, k) => arrays.every((array) => array.every((value) => value === k)))).toBe(true);
});

test('an interval needs enough errors for its level', () => {
  expect(halfWidthOf(Float64Array.of(9, 1, 8, 2, 7, 3, 6, 4, 5), 0.9)).toBe(9);
  expect(halfWidthOf(Float64Array.of(9, 1, 8, 2, 7, 3, 6, 4, 5), 0.5)).toBe(5);
  expect(halfWidthOf(Float64Array.of(1, 8, 2, 7, 3, 6, 4, 5), 0.9)).toBeNull();
});

test('the synthetic signal lies in the band of the Laplacian that it should', () => {
  const random = createRandom(2);
  const graph = erdosRenyiGraph(40, 0.2, random);
  const laplacian = Matrix.zeros(40, 40);
  for (let node = 0; node < 40; node++) {
    for (const other of rowOf(graph, node).indices) laplacian.set(node, other, -1);
    laplacian.set(node, node, rowOf(graph, node).indices.length);
  }
  const { eigenvectorMatrix } = new EigenvalueDecomposition(laplacian);
  const spectrum = Matrix.rowVector([...smoothSignal(graph, 10, random)])
    .mmul(eigenvectorMatrix)
    .to1DArray();
  expect(Math.hypot(...spectrum.slice(1, 11))).toBeCloseTo(1, 12);
});
