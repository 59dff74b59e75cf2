import { median } from 'd3-array';
import fc from 'fast-check';
import { EigenvalueDecomposition, inverse, Matrix } from 'ml-matrix';
import { expect } from 'vitest';
import { graphFromEdges } from '../../../../core/graph/graph';
import { createModel } from '../../../../core/model/model';
import { modelSettings } from '../../../../core/model/settings';
import { unmonitored } from '../../../../core/monitor';
import { createRandom, randomIndex } from '../../../../core/random';
import { samplers } from '../../../../core/goals/samplers';
import { engine } from '../../../support/engine';

export const range = (count) => Array.from({ length: count }, (_, k) => k);
export const total = (values) => values.reduce((sum, value) => sum + value, 0);
export const seeds = fc.nat(1_000_000);

/** Components of the given sizes, each a random tree with as many chords again. Uneven weights rule out ties. */
export function randomGraph(seed, sizes) {
  const random = createRandom(seed);
  const ends = [];
  let first = 0;
  for (const size of sizes) {
    for (let node = 1; node < size; node++) {
      ends.push([first + node, first + randomIndex(random, node)], [first + node, first + randomIndex(random, node)]);
    }
    first += size;
  }
  return graphFromEdges(first, {
    sources: Int32Array.from(ends, ([source]) => source),
    targets: Int32Array.from(ends, ([, target]) => target),
    weights: Float64Array.from(ends, () => 0.3 + 3 * random()),
  });
}

export function randomLabels(seed, size, classes) {
  const random = createRandom(seed + 1);
  return range(size).map(() => randomIndex(random, classes));
}

export const modelOf = (graph, settings = {}) => createModel(engine, graph, modelSettings.parse(settings));

export const findSampler = (id) => samplers.find((sampler) => sampler.id === id);

/** Runs a sampler, answering each pick from `truth` if there is one. Costs count as they are, under an endless cap. */
export function run(id, model, { parameters, checked = [], forbidden = [], truth, ...rest }) {
  const sampler = findSampler(id);
  const problem = {
    model,
    seed: 0,
    positiveClass: 1,
    monitor: unmonitored,
    variances: new Float64Array(model.size).fill(model.noiseVariance),
    allowed: Uint8Array.from(range(model.size), (node) => !forbidden.includes(node)),
    checked: checked.map((node) => ({ node, label: truth?.[node] })),
    answer: (node) => truth?.[node],
    ...(rest.costs && { spendingCap: Infinity, horizon: 0 }),
    ...rest,
  };
  return sampler.select(problem, sampler.parameters.parse(parameters ?? {})).picks.map(({ node }) => node);
}

/** Each pick has the highest of the scores that `scoresAfter(sampled)` gives, among the nodes still open. */
export function expectGreedy(picks, size, scoresAfter, { checked = [], forbidden = [], tolerance = 1e-6 } = {}) {
  expect(picks.length).toBeGreaterThan(0);
  picks.forEach((pick, k) => {
    const sampled = [...checked, ...picks.slice(0, k)];
    const open = range(size).filter((node) => !sampled.includes(node) && !forbidden.includes(node));
    expect(open).toContain(pick);
    const score = scoresAfter(sampled);
    const best = Math.max(...open.map(score));
    expect(score(pick), `pick ${k}`).toBeGreaterThanOrEqual(best - tolerance * Math.abs(best));
  });
}

export function adjacency({ offsets, indices, values }) {
  const dense = Matrix.zeros(offsets.length - 1, offsets.length - 1);
  for (const row of range(dense.rows)) {
    for (let at = offsets[row]; at < offsets[row + 1]; at++) dense.set(row, indices[at], values[at]);
  }
  return dense;
}

export function unitAdjacency(graph) {
  return adjacency(graph).div(median(graph.values));
}

export const laplacianOf = (A) => Matrix.diag(A.sum('row')).sub(A);

export function normalizedOf(A) {
  const scaling = Matrix.diag(A.sum('row').map((degree) => (degree > 0 ? degree ** -0.5 : 0)));
  return scaling.mmul(laplacianOf(A)).mmul(scaling);
}

/** The lowest eigenvalues of a symmetric matrix, and their vectors as columns. */
export function lowest(matrix, count) {
  const { realEigenvalues, eigenvectorMatrix } = new EigenvalueDecomposition(matrix, { assumeSymmetric: true });
  return { values: realEigenvalues.slice(0, count), V: eigenvectorMatrix.subMatrixColumn(range(count)) };
}

export const others = (size, nodes) => range(size).filter((node) => !nodes.includes(node));

/** The inverse of the block of the unsampled nodes, padded with zeros. */
export function paddedInverse(matrix, sampled) {
  const open = others(matrix.rows, sampled);
  const block = inverse(matrix.selection(open, open));
  const padded = Matrix.zeros(matrix.rows, matrix.rows);
  open.forEach((row, i) => open.forEach((column, j) => padded.set(row, column, block.get(i, j))));
  return padded;
}

export function oneHotOf(size, sampled, truth, classes) {
  const Y = Matrix.zeros(size, classes);
  for (const node of sampled) Y.set(node, truth[node], 1);
  return Y;
}

/** F with F_S = Y and (L_UU + τI) F_U = A_US Y. */
export function harmonicOf(A, sampled, Y, ridge = 0) {
  const G = paddedInverse(laplacianOf(A).add(Matrix.eye(A.rows).mul(ridge)), sampled);
  return G.mmul(A).mmul(Y).add(Y);
}
