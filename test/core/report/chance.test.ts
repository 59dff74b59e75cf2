import fc from 'fast-check';
import { expect, test } from 'vitest';
import { graphFromEnds, gridGraph } from '../../../core/graph/generators';
import { makePlan } from '../../../core/goals/plan';
import { unmonitored } from '../../../core/monitor';
import { createRandom } from '../../../core/random';
import { errorByChance, randomPicks, reachByChance } from '../../../core/report/chance';
import { modelWith, survey } from '../../support/attributed';
import { anySettings, denseObjective, densePrior, relativeError, smallGraphs, toModel } from '../../support/models';

const requestFor = (more = {}) => ({ goal: 'values' as const, budget: 3, seed: 0, checked: [], ...more });

test('the error of each random draw is that of dense algebra', () => {
  fc.assert(
    fc.property(smallGraphs(), anySettings, fc.nat(), (small, settings, seed) => {
      using model = toModel(small, settings);
      const importances = Float64Array.from({ length: small.size }, (_, node) => 1 + (node % 3));
      const noise = importances.map((weight) => weight / 10);
      const request = requestFor({ method: 'variance', seed, importances, noise, checked: [{ node: 0 }] });
      const { objectives, curve } = errorByChance(model, request, 3, unmonitored)!;

      const objective = denseObjective(densePrior(small, settings), { importances, noise });
      const random = createRandom(seed);
      const expected = objectives.map(() => objective([0, ...randomPicks(request, small.size, 3, random)]));
      expect(relativeError(objectives, expected)).toBeLessThan(1e-8);
      expect(curve.at(-1)!.objective).toBeCloseTo(expected.reduce((a, b) => a + b) / expected.length, 6);
    }),
    { numRuns: 15 },
  );
});

test('with attributes, a random draw is scored as a plan of the same picks is', () => {
  const { graph, columns, truth } = survey({ side: 8 });
  using model = modelWith(graph, columns);
  const request = requestFor({ checked: [3, 17, 30, 44, 58].map((node) => ({ node, label: truth[node] })) });
  const { objectives } = errorByChance(model, request, 3, unmonitored)!;
  const required = randomPicks(request, model.size, 3, createRandom(0));
  expect(objectives[0] / makePlan(model, { ...request, required }).picks[2].objective!).toBeCloseTo(1, 6);
});

test('random picks keep to the limits of the plan, and spend what they can', () => {
  fc.assert(
    fc.property(fc.array(fc.integer({ min: 1, max: 4 }), { minLength: 8 }), fc.nat(), (prices, seed) => {
      const allowed = Uint8Array.from(prices, (_, node) => Number(node !== 1));
      const limits = {
        allowed,
        costs: Float64Array.from(prices),
        spendingCap: 9,
        required: [2],
        checked: [{ node: 3 }],
      };
      const picks = randomPicks(requestFor({ ...limits, budget: 99 }), prices.length, 2, createRandom(seed));
      const left = 9 - picks.reduce((spent, node) => spent + prices[node], 0);
      expect(picks[0]).toBe(2);
      expect(new Set([1, 3, ...picks]).size).toBe(picks.length + 2);
      expect(left).toBeGreaterThanOrEqual(0);
      expect(prices.filter((price, node) => ![1, 3, ...picks].includes(node) && price <= left)).toEqual([]);
    }),
  );
});

test('every open node is as likely to be drawn', () => {
  const random = createRandom(0);
  const counts = new Array(10).fill(0);
  for (let draw = 0; draw < 5000; draw++) for (const node of randomPicks(requestFor(), 10, 3, random)) counts[node]++;
  for (const count of counts) expect(Math.abs(count - 1500)).toBeLessThan(120);
});

test('reach counts the nodes within the distance at which the plan has half of them', () => {
  // From the middle of a 9 × 9 grid, 25 nodes lie within three steps and 41 within four.
  const reach = reachByChance(gridGraph(9, 9), requestFor(), [40], unmonitored);
  expect(reach).toMatchObject({ links: 4, planned: 41 / 81 });
  expect(Math.max(...reach.shares)).toBeLessThanOrEqual(41 / 81);
  expect(Math.min(...reach.shares)).toBeGreaterThanOrEqual(15 / 81);
});

test('reach leaves out the nodes that the question is not about', () => {
  const importances = Float64Array.of(0, 1, 1, 0, 1, 1);
  const graph = graphFromEnds(6, [0, 1, 0, 2, 0, 3, 4, 5]);
  expect(reachByChance(graph, requestFor({ importances }), [0], unmonitored).planned).toBe(0.5);
});
