import fc from 'fast-check';
import { expect, test } from 'vitest';
import { makePlan } from '../../../../core/goals/plan';
import { values } from '../../../../core/goals/values/sampler';
import { unmonitored } from '../../../../core/monitor';
import {
  anySettings,
  denseObjective,
  densePrior,
  relativeError,
  smallGraphs,
  subsets,
  toModel,
  toSparseRows,
} from '../../../support/models';

const nodesOf = ({ size }) => [...Array(size).keys()];

function plan(small, settings, request) {
  using model = toModel(small, settings);
  return makePlan(model, { goal: 'values', seed: 0, checked: [], ...request });
}

/** Each pick is a best one, and its gain and objective are the dense ones. */
function expectGreedy({ picks }, objective, candidates, observed = [], tolerance = 1e-7) {
  const taken = [...observed];
  for (const pick of picks) {
    const best = Math.min(...candidates.filter((v) => !taken.includes(v)).map((v) => objective([...taken, v])));
    expect(taken).not.toContain(pick.node);
    const after = objective([...taken, pick.node]);
    expect(relativeError(pick.objective, after)).toBeLessThan(tolerance);
    expect(after).toBeLessThanOrEqual(best * (1 + tolerance));
    if (pick.gain !== undefined) {
      expect(Math.abs(objective(taken) - after - pick.gain)).toBeLessThan(tolerance * objective(taken));
    }
    taken.push(pick.node);
  }
}

test('each pick is the best one and its gain is the fall in total variance, up to a budget of n', () => {
  fc.assert(
    fc.property(smallGraphs(), anySettings, (small, settings) => {
      const result = plan(small, settings, { budget: small.size });
      expect(result.picks).toHaveLength(small.size);
      expectGreedy(result, denseObjective(densePrior(small, settings), settings), nodesOf(small));
    }),
  );
});

test('so it is with weights over eight orders of magnitude and σ = 1e-4', () => {
  const harsh = fc.record({ prior: fc.constantFrom('laplacian', 'normalized'), sigma: fc.constant(1e-4) });
  fc.assert(
    fc.property(smallGraphs({ maxSize: 16, decades: 8 }), harsh, (small, settings) => {
      const result = plan(small, settings, { budget: small.size });
      expectGreedy(result, denseObjective(densePrior(small, settings), settings), nodesOf(small), [], 1e-6);
    }),
  );
});

test('and with a tiny anchor, where the first pick removes nearly all of the variance', () => {
  fc.assert(
    fc.property(smallGraphs({ connected: true }), (small) => {
      const settings = { anchor: 1e-7, sigma: 0.01 };
      const result = plan(small, settings, { budget: small.size });
      expectGreedy(result, denseObjective(densePrior(small, settings), settings), nodesOf(small), [], 1e-6);
    }),
  );
});

test('a singular prior is exact, and its first gain is left out', () => {
  fc.assert(
    fc.property(smallGraphs({ connected: true }), anySettings, fc.boolean(), (small, drawn, weigh) => {
      const settings = { ...drawn, anchor: 0, ridge: 0 };
      const importances = weigh ? Float64Array.from(nodesOf(small), (node) => (node + 1) % 3) : undefined;
      const result = plan(small, settings, { budget: 4, importances });
      expect(result.picks[0].gain).toBeUndefined();
      expect(result.initialObjective).toBeUndefined();
      expectGreedy(result, denseObjective(densePrior(small, settings), { ...settings, importances }), nodesOf(small));
    }),
  );
});

test('a singular prior on several components is refused with the ways out', () => {
  const islands = {
    size: 5,
    edges: [
      [0, 1, 1],
      [2, 3, 1],
    ],
  };
  expect(() => plan(islands, { anchor: 0 }, { budget: 2 })).toThrow(/3 components.*anchor.*largest component/);
});

test('importances, noise per row, existing observations and a general C are exact', () => {
  const cases = smallGraphs({ maxSize: 22 }).chain((small) => {
    const row = fc.array(fc.constantFrom(0, 0, 1, -1, 0.25), { minLength: small.size, maxLength: small.size });
    return fc.tuple(fc.constant(small), fc.option(fc.array(row, { minLength: 4, maxLength: 8 }), { nil: undefined }));
  });
  fc.assert(
    fc.property(cases, anySettings, fc.nat(2), ([small, rows], settings, already) => {
      const candidates = nodesOf({ size: rows?.length ?? small.size });
      const importances = Float64Array.from(nodesOf(small), (node) => (node + 1) % 4);
      const noise = Float64Array.from(candidates, (row) => 0.05 + (row % 3) / 4);
      const observed = candidates.slice(0, already);
      const checked = observed.map((node) => ({ node }));
      const result = plan(small, settings, {
        budget: 5,
        importances,
        noise,
        checked,
        measurements: rows && toSparseRows(rows),
      });
      expect(result.picks).toHaveLength(Math.min(5, candidates.length - already));
      expectGreedy(
        result,
        denseObjective(densePrior(small, settings), { importances, noise, rows }),
        candidates,
        observed,
      );
    }),
  );
});

test('gains are positive, and shrink as more is observed', () => {
  fc.assert(
    fc.property(smallGraphs(), anySettings, fc.nat(), (small, settings, draw) => {
      const [node, ...others] = nodesOf(small).map((k) => (k + draw) % small.size);
      const gains = nodesOf(small).map((count) => {
        const checked = others.slice(0, count).map((other) => ({ node: other }));
        return plan(small, settings, { budget: 1, required: [node], checked }).picks[0].gain;
      });
      expect(gains.at(-1)).toBeGreaterThan(0);
      gains.slice(1).forEach((gain, k) => expect(gain).toBeLessThanOrEqual(gains[k] * (1 + 1e-9)));
    }),
  );
});

test('the bound of the paper and the bound from the data hold against brute force', () => {
  fc.assert(
    fc.property(
      smallGraphs({ maxSize: 9, connected: true }),
      anySettings,
      fc.nat(),
      fc.boolean(),
      (small, drawn, draw, free) => {
        const settings = free ? { ...drawn, anchor: 0, ridge: 0 } : drawn;
        const budget = 1 + (draw % small.size);
        const objective = denseObjective(densePrior(small, settings), settings);
        const optimum = Math.min(...[...subsets(nodesOf(small), budget)].map(objective));
        const { picks, lowerBound } = plan(small, settings, { budget });
        const allowed = (1 - 1 / budget) ** (budget - 1) * (picks[0].objective - optimum);
        expect(picks.at(-1).objective - optimum).toBeLessThanOrEqual(allowed + 1e-8 * optimum);
        expect(lowerBound).toBeLessThanOrEqual(optimum * (1 + 1e-8));
        const additive = picks[0].objective - (picks[1]?.gain ?? 0) * budget;
        if (budget > 1) expect(lowerBound).toBeGreaterThanOrEqual(additive - 1e-8 * picks[0].objective);
      },
    ),
  );
});

test('under a general C a gain can grow, so no bound is stated', () => {
  // Only node 0 matters. Node 1 alone says nothing about it, but does once their sum is known.
  const pair = { size: 2, edges: [] };
  const request = {
    budget: 1,
    required: [1],
    importances: Float64Array.of(1, 0),
    measurements: toSparseRows([
      [1, 1],
      [0, 1],
    ]),
  };
  const alone = plan(pair, {}, request);
  const afterSum = plan(pair, {}, { ...request, checked: [{ node: 0 }] });
  expect(afterSum.picks[0].gain).toBeGreaterThan(alone.picks[0].gain + 0.4);
  expect(alone.lowerBound).toBeUndefined();
  expect(alone.noGuarantee).toMatch(/No guarantee/);
});

test('equal gains fall to input order', () => {
  const ring = { size: 12, edges: nodesOf({ size: 12 }).map((node) => [node, (node + 1) % 12, 1]) };
  expect(plan(ring, {}, { budget: 4 }).picks.map(({ node }) => node)).toEqual([0, 6, 3, 9]);
});

test('where solves are dear, typical picks share them and still report their exact gains', () => {
  fc.assert(
    fc.property(smallGraphs(), anySettings, (small, settings) => {
      using model = toModel(small, settings);
      const posterior = (observations) =>
        Object.defineProperty(model.posterior(observations), 'forecast', { value: { stages: [], pick: 1 } });
      const variances = new Float64Array(small.size).fill(model.noiseVariance);
      const problem = { model, variances, posterior, budget: small.size, seed: 0, checked: [], monitor: unmonitored };
      const { picks, exact } = values.select(problem, {});
      const nodes = picks.map(({ node }) => node);
      expect([exact, new Set(nodes).size]).toEqual([true, small.size]);
      const objective = denseObjective(densePrior(small, settings), settings);
      picks.forEach((pick, at) =>
        expect(relativeError(pick.objective, objective(nodes.slice(0, at + 1)))).toBeLessThan(1e-7),
      );
    }),
  );
});
