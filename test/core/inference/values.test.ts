import fc from 'fast-check';
import { CholeskyDecomposition, inverse, Matrix } from 'ml-matrix';
import { describe, expect, test } from 'vitest';
import { gridGraph } from '../../../core/graph/generators';
import { edgesOf } from '../../../core/graph/graph';
import { inferValues, nodeReading } from '../../../core/inference/values';
import { rowOf } from '../../../core/linalg/sparse';
import { createModel } from '../../../core/model/model';
import { modelSettings } from '../../../core/model/settings';
import { createRandom, randomNormal, shuffle } from '../../../core/random';
import { engine } from '../../support/engine';
import { anySettings, densePrior, relativeError, smallGraphs, toModel, toSparseRows } from '../../support/models';

const draws = fc.array(fc.tuple(fc.nat(), fc.integer({ min: -50, max: 50 })), { minLength: 1, maxLength: 10 });
const readingsOf = (size, drawn) =>
  [...new Map(drawn.map(([at, y]) => [at % size, y]))].map(([v, y]) => nodeReading(v, y));

/** Universal kriging, from the covariance and not the precision. */
function krige(prior, rows, values, variances) {
  const [covariance, c] = [inverse(prior), new Matrix(rows)];
  const cross = covariance.mmul(c.transpose());
  const weights = inverse(c.mmul(cross).add(Matrix.diag(variances)));
  const [h, y] = [Matrix.columnVector(c.sum('row')), Matrix.columnVector(values)];
  const information = h.transpose().mmul(weights).mmul(h).get(0, 0);
  const level = h.transpose().mmul(weights).mmul(y).get(0, 0) / information;
  const gain = cross.mmul(weights);
  const unexplained = Matrix.sub(covariance, gain.mmul(cross.transpose())).diag();
  const followed = gain.mmul(h).to1DArray();
  return {
    mean: gain
      .mmul(Matrix.sub(y, Matrix.mul(h, level)))
      .add(level)
      .to1DArray(),
    deviation: unexplained.map((variance, node) => Math.sqrt(variance + (1 - followed[node]) ** 2 / information)),
  };
}

const side = 14;
const grid = gridGraph(side, side);
const gridModel = (settings = {}) => createModel(engine, grid, modelSettings.parse(settings));
const { sources, targets } = edgesOf(grid);
const gridEdges = Array.from(sources, (source, edge) => [source, targets[edge], 1]);
/** With Ω₀ = LLᵀ, L⁻ᵀ turns independent normal draws into draws from the prior. */
const gridRoot = inverse(
  new CholeskyDecomposition(densePrior({ size: side ** 2, edges: gridEdges })).lowerTriangularMatrix,
).transpose();

/** A draw from the grid's own prior at that strength, measured everywhere with that noise. */
function gridSignal(seed, strength, sigma) {
  const random = createRandom(seed);
  const normals = Matrix.columnVector(Array.from({ length: side ** 2 }, () => randomNormal(random)));
  const signal = gridRoot.mmul(normals).div(Math.sqrt(strength)).add(20).to1DArray();
  const readings = signal.map((value, node) => nodeReading(node, value + sigma * randomNormal(random)));
  return { signal, readings: shuffle(readings, random) };
}

describe('with strength and σ given', () => {
  test('mean, deviation and left-out error are those of dense kriging, for any rows and noises', () => {
    const entries = fc.array(fc.constantFrom(0, 0, 0, 1, 0.5), { minLength: 12, maxLength: 12 });
    const measured = fc.tuple(
      fc.nat(),
      fc.option(entries),
      fc.integer({ min: -9, max: 9 }),
      fc.constantFrom(undefined, 0.4),
    );
    const lists = fc.array(measured, { minLength: 2, maxLength: 6 });
    fc.assert(
      fc.property(smallGraphs({ connected: true }), anySettings, lists, (small, drawn, list) => {
        const settings = { ...drawn, strength: drawn.strength ?? 1 };
        const rows = list.map(([at, others]) =>
          Array.from({ length: small.size }, (_, node) => (node === at % small.size ? 1 : (others?.[node] ?? 0))),
        );
        const values = list.map(([, , value]) => value);
        const variances = list.map(([, , , noise]) => (noise ?? settings.sigma) ** 2);
        const sparse = toSparseRows(rows);
        using model = toModel(small, settings);
        const estimates = inferValues(
          model,
          list.map(([, , value, noise], at) => ({ row: rowOf(sparse, at), value, noise })),
        );

        const prior = densePrior(small, settings);
        const expected = krige(prior, rows, values, variances);
        expect(relativeError(estimates.mean, expected.mean)).toBeLessThan(1e-6);
        expect(relativeError(estimates.deviation, expected.deviation)).toBeLessThan(1e-6);
        const squares = rows.map((row, out) => {
          const rest = (items) => items.filter((_, at) => at !== out);
          const { mean } = krige(prior, rest(rows), rest(values), rest(variances));
          return (values[out] - row.reduce((total, weight, node) => total + weight * mean[node], 0)) ** 2;
        });
        expect(estimates.check.error).toBeCloseTo(Math.sqrt(squares.reduce((a, b) => a + b) / rows.length), 4);
      }),
    );
  });

  test("strength 1 and anchor 0 give the paper's estimator", () => {
    fc.assert(
      fc.property(smallGraphs({ connected: true }), draws, (small, drawn) => {
        const settings = { strength: 1, anchor: 0, sigma: 0.3 };
        const readings = readingsOf(small.size, drawn);
        const [precision, pull] = [densePrior(small, settings), Matrix.zeros(small.size, 1)];
        for (const { row, value } of readings) {
          const node = row.indices[0];
          precision.set(node, node, precision.get(node, node) + 1 / 0.09);
          pull.set(node, 0, value / 0.09);
        }
        using model = toModel(small, settings);
        const { mean, deviation } = inferValues(model, readings);
        expect(relativeError(mean, inverse(precision).mmul(pull).to1DArray())).toBeLessThan(1e-8);
        expect(relativeError(deviation, inverse(precision).diag().map(Math.sqrt))).toBeLessThan(1e-8);
      }),
    );
  });

  test('differences alone give estimates relative to zero, and need an anchor', () => {
    const path = {
      size: 3,
      edges: [
        [0, 1, 1],
        [1, 2, 1],
      ],
    };
    const readings = [0, 1].map((node) => ({ row: { indices: [node, node + 1], values: [1, -1] }, value: 2 }));
    using model = toModel(path, { strength: 1, sigma: 0.001 });
    const { mean, levelKnown } = inferValues(model, readings);
    expect(levelKnown).toBe(false);
    expect(relativeError(mean, [2, 0, -2])).toBeLessThan(1e-4);
    using free = toModel(path, { anchor: 0 });
    expect(() => inferValues(free, readings)).toThrow(/no measurement fixes it/);
  });
});

describe('with strength and σ fitted', () => {
  test('estimates move with the level and the unit of the data', () => {
    const units = fc.constantFrom(1e-9, -3, 1e12);
    fc.assert(
      fc.property(smallGraphs(), draws, units, (small, drawn, unit) => {
        // With readings on both sides of zero, no logarithm is tried.
        const readings = readingsOf(small.size, drawn).map((reading, at) => ({
          ...reading,
          value: reading.value + (at % 2 ? -200 : 200),
        }));
        using model = toModel(small);
        const plain = inferValues(model, readings);
        const moved = inferValues(
          model,
          readings.map((reading) => ({ ...reading, value: unit * (reading.value + 100) })),
        );
        expect(
          relativeError(
            moved.mean,
            plain.mean.map((value) => unit * (value + 100)),
          ),
        ).toBeLessThan(1e-9);
        expect(moved.scaleKnown).toBe(plain.scaleKnown);
        if (!plain.scaleKnown) return;
        expect(
          relativeError(
            moved.deviation,
            plain.deviation.map((value) => Math.abs(unit) * value),
          ),
        ).toBeLessThan(1e-7);
      }),
    );
  });

  test('everything is finite, and evidence follows the components', () => {
    const fixed = fc.record(
      {
        strength: fc.constant(2),
        sigma: fc.constantFrom(1e-7, 50),
        prior: fc.constant('normalized'),
        anchor: fc.constant(0),
      },
      { requiredKeys: [] },
    );
    fc.assert(
      fc.property(smallGraphs(), fixed, draws, fc.boolean(), (small, settings, drawn, identical) => {
        using anchored = toModel(small);
        const { of, sizes } = anchored.components;
        using model = toModel(small, sizes.length > 1 ? { ...settings, anchor: 1 } : settings);
        const readings = readingsOf(small.size, identical ? drawn.map(([at]) => [at, 0.1]) : drawn);
        const { mean, deviation, lower, upper, evidence, check, level, strength, sigma } = inferValues(model, readings);
        const numbers = [
          ...mean,
          ...deviation,
          ...lower,
          ...upper,
          level,
          strength,
          sigma,
          check.error,
          check.trivialError,
        ];
        expect(numbers.filter((number) => !Number.isFinite(number))).toEqual([]);
        const isExact = (node) => !settings.sigma && readings.some(({ row }) => row.indices[0] === node);
        expect([...deviation].map(Math.sign)).toEqual([...deviation.keys()].map((node) => Number(!isExact(node))));
        if (identical)
          expect(
            relativeError(
              mean,
              mean.map(() => 0.1),
            ),
          ).toBeLessThan(1e-12);
        expect([...evidence]).toEqual(
          [...of].map((own) => Number(readings.some(({ row }) => of[row.indices[0]] === own))),
        );
      }),
      { numRuns: 300 },
    );
  });

  test.each([{}, { sigma: 0.5 }, { strength: 0.5 }, { anchor: 0 }])(
    'a full table gives them back, given %j',
    (settings) => {
      using model = gridModel(settings);
      const fits = [0, 1, 2, 3, 4, 5, 6, 7].map((seed) => inferValues(model, gridSignal(seed, 0.5, 0.5).readings));
      const typical = (key) => Math.exp(fits.reduce((total, fit) => total + Math.log(fit[key]), 0) / fits.length);
      expect(Math.abs(Math.log(typical('sigma') / 0.5))).toBeLessThan(0.25);
      expect(Math.abs(Math.log(typical('strength') / 0.5))).toBeLessThan(0.25);
      expect(fits.every(({ check }) => check.verdict === 'predictive')).toBe(true);
    },
  );

  test('90% intervals from ten readings cover about 90% of the others', () => {
    using model = gridModel();
    const covered = Array.from({ length: 80 }, (_, seed) => {
      const { readings } = gridSignal(seed, 0.5, 0.3);
      const { lower, upper } = inferValues(model, readings.slice(0, 10));
      return readings.slice(10).map(({ row, value }) => lower[row.indices[0]] < value && value < upper[row.indices[0]]);
    }).flat();
    expect(Math.abs(covered.filter(Boolean).length / covered.length - 0.9)).toBeLessThan(0.04);
  });

  test('a warm model answers as a fresh one does, through additions, undoing and reordering', () => {
    const { readings } = gridSignal(3, 1, 0.2);
    using warm = gridModel();
    for (const count of [1, 2, 3, 9, 8, 63, 64, 65, 66, 70, 69, 120, 121]) {
      const list = readings.slice(0, count);
      using fresh = gridModel();
      const [actual, expected] = [inferValues(warm, list), inferValues(fresh, list.toReversed())];
      expect(Math.max(...actual.mean.map((mean, node) => Math.abs(mean - expected.mean[node])))).toBeLessThan(1e-9);
      expect(relativeError(actual.deviation, expected.deviation)).toBeLessThan(1e-8);
      expect(actual.check.error).toBeCloseTo(expected.check.error, 7);
    }
  });
});

describe('the checks', () => {
  test('a mistyped value is the first suspect', () => {
    const readings = gridSignal(1, 1, 0.1).readings.slice(0, 80);
    using model = gridModel();
    expect(inferValues(model, readings).check.suspects).toEqual([]);
    const [first] = inferValues(model, readings.with(17, { ...readings[17], value: 200 })).check.suspects;
    expect(first.reading).toBe(17);
    expect(Math.abs(first.predicted - readings[17].value)).toBeLessThan(3);
  });

  test('values that ignore the graph are called so', () => {
    const random = createRandom(5);
    using model = gridModel();
    const { check } = inferValues(
      model,
      Array.from({ length: 150 }, (_, node) => nodeReading(node, randomNormal(random))),
    );
    expect(check.verdict).toBe('not-predictive');
  });

  test('bad readings are refused', () => {
    using model = gridModel();
    expect(() => inferValues(model, [nodeReading(0, NaN)])).toThrow(/Reading 1 is not a finite number/);
    expect(() => inferValues(model, [nodeReading(0, 1, 0)])).toThrow(/noise above zero/);
    expect(() => inferValues(model, [nodeReading(1e6, 1)])).toThrow(/outside the graph/);
  });
});
