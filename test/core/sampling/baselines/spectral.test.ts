import fc from 'fast-check';
import { inverse, Matrix, pseudoInverse, SingularValueDecomposition } from 'ml-matrix';
import { describe, expect, test } from 'vitest';
import { gridGraph } from '../../../../core/graph/generators';
import { unmonitored } from '../../../../core/monitor';
import {
  adjacency,
  expectGreedy,
  findSampler,
  lowest,
  modelOf,
  normalizedOf,
  others,
  randomGraph,
  range,
  run,
  seeds,
} from './support';

const SIZE = 26;
const limits = fc.constantFrom({}, { checked: [3, 20], forbidden: [0, 1, 7] });
const shifts = fc.constantFrom('adjacency', 'normalized');
const check = (property) => fc.assert(property, { numRuns: 12 });

function bandOf(graph, shift, width) {
  const A = adjacency(graph).selection(range(SIZE), range(SIZE));
  return lowest(shift === 'adjacency' ? A.mul(-1) : normalizedOf(A), width);
}

/** The covariance of the coefficients after sampling. */
function coefficientCovariance(V, precisions, sampled, noiseVariance) {
  const precision = Matrix.diag(precisions);
  for (const node of sampled)
    precision.add(V.getRowVector(node).transpose().mmul(V.getRowVector(node)).div(noiseVariance));
  return inverse(precision);
}

/** |ψ|, as a singular vector of the half power, which loses half as many digits as an eigenvector of Nᵖ. */
function proxyScores(graph, power) {
  const N = normalizedOf(adjacency(graph));
  const half = range(power / 2 - 1).reduce((product) => product.mmul(N), N);
  return (sampled) => {
    const open = others(N.rows, sampled);
    const psi = new SingularValueDecomposition(half.subMatrixColumn(open)).rightSingularVectors.getColumn(
      open.length - 1,
    );
    return (node) => Math.abs(psi[open.indexOf(node)]);
  };
}

describe('picks agree with dense recomputation', () => {
  test('GSP', () => {
    check(
      fc.property(seeds, limits, fc.constantFrom(2, 4), (seed, limit, power) => {
        const graph = randomGraph(seed, [SIZE]);
        using model = modelOf(graph);
        const picks = run('gsp', model, { budget: 12, parameters: { power }, ...limit });
        expectGreedy(picks, SIZE, proxyScores(graph, power), { ...limit, tolerance: 1e-3 });
      }),
    );
  });

  test('GSP falls back to a lower power before rounding takes over', () => {
    const path = gridGraph(90, 1);
    using model = modelOf(path);
    const picks = run('gsp', model, { budget: 20, parameters: { power: 8 } });
    expectGreedy(picks.slice(2, 4), 90, proxyScores(path, 8), { checked: picks.slice(0, 2), tolerance: 1e-3 });
    expectGreedy(picks.slice(12), 90, proxyScores(path, 4), { checked: picks.slice(0, 12), tolerance: 1e-3 });
  });

  test('GSP on a grid, whose eigenvalues come in pairs', () => {
    const grid = gridGraph(7, 7);
    using model = modelOf(grid);
    const N = normalizedOf(adjacency(grid));
    const picks = run('gsp', model, { budget: 14, parameters: { power: 2 } });
    // Where the lowest eigenvalue is repeated, any of its vectors will do, so each pick need only be large in one.
    for (const k of range(13)) {
      const open = others(49, picks.slice(0, k + 1));
      const { values, V } = lowest(N.mmul(N).selection(open, open), 3);
      const space = V.subMatrixColumn(range(3).filter((column) => values[column] < values[0] * 1.001));
      const lengths = open.map((_, row) => space.getRowVector(row).norm());
      expect(lengths[open.indexOf(picks[k + 1])]).toBeGreaterThan(
        (space.columns > 1 ? 0.7 : 0.999) * Math.max(...lengths),
      );
    }
  });

  test('GSO, with fewer and with more samples than eigenvectors', () => {
    check(
      fc.property(seeds, limits, shifts, (seed, limit, shift) => {
        const graph = randomGraph(seed, [SIZE]);
        using model = modelOf(graph);
        const { V } = bandOf(graph, shift, 6);
        const picks = run('gso', model, { budget: 12, parameters: { bandwidth: 6, shift }, ...limit });
        const leastSingularValue = (rows) =>
          new SingularValueDecomposition(V.subMatrixRow(rows), { autoTranspose: true }).diagonal[
            Math.min(rows.length, 6) - 1
          ];
        expectGreedy(picks, SIZE, (sampled) => (node) => leastSingularValue([...sampled, node]), limit);
      }),
    );
  });

  test('CRM, down to almost no noise', () => {
    check(
      fc.property(seeds, limits, shifts, fc.constantFrom(0.1, 1e-3), (seed, limit, shift, sigma) => {
        const graph = randomGraph(seed, [SIZE]);
        using model = modelOf(graph, { sigma });
        const { V } = bandOf(graph, shift, 6);
        const picks = run('crm', model, { budget: 12, parameters: { bandwidth: 6, shift }, ...limit });
        const error = (rows) => coefficientCovariance(V, range(6).fill(1), rows, sigma ** 2).trace();
        expectGreedy(picks, SIZE, (sampled) => (node) => error(sampled) - error([...sampled, node]), limit);
      }),
    );
  });

  test('truncated V-optimality', () => {
    check(
      fc.property(seeds, limits, (seed, limit) => {
        const graph = randomGraph(seed, [SIZE]);
        using model = modelOf(graph);
        const { V, values } = bandOf(graph, 'normalized', 8);
        const picks = run('truncated-v', model, { budget: 12, parameters: { bandwidth: 8 }, ...limit });
        const error = (rows) => coefficientCovariance(V, values, rows, 0.01).trace();
        expectGreedy(picks, SIZE, (sampled) => (node) => -error([...sampled, node]), limit);
      }),
    );
  });
});

describe('reconstructions', () => {
  const graph = randomGraph(5, [SIZE, 4]);
  const nodes = [2, 19, 5, 11, 23, 8, 14];
  const signal = Float64Array.from(nodes, (node) => Math.sin(node));
  const bayesian =
    (precisionsOf) =>
    ({ V, values }) =>
      coefficientCovariance(V, precisionsOf(values), nodes, 0.01).mmul(V.subMatrixRow(nodes).transpose()).div(0.01);
  const leastSquares = ({ V }) => pseudoInverse(V.subMatrixRow(nodes));

  test.each([
    ['gsp', 'normalized', 5, leastSquares],
    ['gso', 'adjacency', 5, leastSquares],
    ['gso', 'adjacency', 9, leastSquares],
    ['crm', 'adjacency', 9, bayesian((values) => values.map(() => 1))],
    ['truncated-v', 'normalized', 9, bayesian((values) => values)],
  ])('%s (%s, K = %i) matches its formula, and has no evidence in other components', (id, shift, bandwidth, fit) => {
    using model = modelOf(graph);
    const sampler = findSampler(id);
    const [estimate] = sampler.reconstruct(
      model,
      { nodes, signals: [signal] },
      sampler.parameters.parse({ bandwidth }),
      unmonitored,
    );
    const band = bandOf(graph, shift, bandwidth);
    const expected = band.V.mmul(fit(band))
      .mmul(Matrix.columnVector([...signal]))
      .getColumn(0);
    expect([...estimate]).toEqual([...expected.map((value) => expect.closeTo(value, 6)), NaN, NaN, NaN, NaN]);
  });
});

test.each(['gsp', 'gso', 'crm', 'truncated-v', 'min-norm'])(
  '%s shares its picks among components by their sizes',
  (id) => {
    using model = modelOf(randomGraph(1, [1, 20, 41, 2]));
    const components = run(id, model, { budget: 9 }).map((node) => model.components.of[node]);
    expect(components).toEqual([2, 2, 1, 2, 2, 1, 2, 2, 1]);
  },
);
