import fc from 'fast-check';
import { expect, test } from 'vitest';
import { gridGraph } from '../../../core/graph/generators';
import { createModel } from '../../../core/model/model';
import { modelSettings } from '../../../core/model/settings';
import { createRandom } from '../../../core/random';
import { makePlan } from '../../../core/goals/plan';
import { engine } from '../../support/engine';
import {
  anySettings,
  denseObjective,
  densePrior,
  relativeError,
  smallGraphs,
  subsets,
  toModel,
} from '../../support/models';

const node = fc.record({
  role: fc.constantFrom('open', 'open', 'open', 'open', 'open', 'forbidden', 'required', 'checked'),
  cost: fc.integer({ min: 1, max: 9 }),
  importance: fc.nat(3),
  noise: fc.constantFrom(0.05, 0.3, 1),
});
// Greedy selection starts in the middle of a path, which is what exchanges repair.
const path = fc.constant({ size: 9, edges: [0, 1, 2, 3, 4, 5, 6, 7].map((k) => [k, k + 1, 1]) });
const cases = fc
  .tuple(
    fc.oneof(smallGraphs({ maxSize: 9 }), path),
    anySettings,
    fc.oneof(
      fc.array(node, { minLength: 9, maxLength: 9 }),
      node.map((alike) => Array(9).fill({ ...alike, role: 'open' })),
    ),
    fc.integer({ min: 1, max: 4 }),
    fc.option(fc.nat(20)),
  )
  .map(([small, settings, drawn, free, money]) => {
    const nodes = drawn.slice(0, small.size);
    const having = (role) => [...nodes.keys()].filter((k) => nodes[k].role === role);
    const required = having('required');
    const request = {
      goal: 'values',
      seed: 0,
      budget: required.length + free,
      required,
      checked: having('checked').map((node) => ({ node })),
      allowed: Uint8Array.from(nodes, ({ role }) => Number(role !== 'forbidden')),
      costs: Float64Array.from(nodes, ({ cost }) => cost),
      spendingCap: money === null ? undefined : required.reduce((total, k) => total + nodes[k].cost, money),
      importances: Float64Array.from(nodes, ({ importance }, k) => importance + Number(k === 0)),
      noise: Float64Array.from(nodes, ({ noise }) => noise),
    };
    const dense = denseObjective(densePrior(small, settings), request);
    const objective = (picks) => dense([...having('checked'), ...picks]);
    const isFeasible = (picks) =>
      picks.length <= request.budget &&
      new Set(picks).size === picks.length &&
      required.every((k) => picks.includes(k)) &&
      picks.every((k) => ['open', 'required'].includes(nodes[k].role)) &&
      picks.reduce((total, k) => total + nodes[k].cost, 0) <= (request.spendingCap ?? Infinity);
    const plans = [0, 1, 2, 3, 4]
      .flatMap((size) => [...subsets(having('open'), size)])
      .map((rest) => [...required, ...rest]);
    const plan = (changes) => {
      using model = toModel(small, settings);
      const result = makePlan(model, { ...request, ...changes });
      return { ...result, nodes: result.picks.map((pick) => pick.node) };
    };
    return { request, plan, objective, isFeasible, plans: plans.filter(isFeasible), open: having('open') };
  });

test('whatever the method, the constraints hold, the objective is true and so is the bound', () => {
  fc.assert(
    fc.property(
      cases,
      fc.constantFrom('variance', 'variance', 'random', 'degree'),
      ({ plan, objective, isFeasible, plans, open }, method) => {
        const { nodes, picks, lowerBound, initialObjective } = plan({ method });
        expect(isFeasible(nodes)).toBe(true);
        expect(open.filter((other) => isFeasible([...nodes, other]))).toEqual([]);
        expect(relativeError(picks.at(-1)?.objective ?? initialObjective, objective(nodes))).toBeLessThan(1e-8);
        expect(lowerBound).toBeLessThanOrEqual(Math.min(...plans.map(objective)) * (1 + 1e-8));
      },
    ),
    { numRuns: 200 },
  );
});

test('exchanges keep the constraints, never make a plan worse, and leave no single exchange that helps', () => {
  let improved = 0;
  fc.assert(
    fc.property(cases, ({ request, plan, objective, isFeasible, plans, open }) => {
      const [greedy, { nodes, lowerBound, exchanged }] = [plan({}), plan({ exchanges: true })];
      expect(isFeasible(nodes)).toBe(true);
      expect(objective(nodes)).toBeLessThanOrEqual(objective(greedy.nodes) * (1 + 1e-10));
      expect(lowerBound).toBeLessThanOrEqual(Math.min(...plans.map(objective)) * (1 + 1e-8));
      for (let position = request.required.length; position < nodes.length; position++) {
        const neighbours = open.map((other) => nodes.with(position, other)).filter(isFeasible);
        expect(Math.min(...neighbours.map(objective))).toBeGreaterThan(objective(nodes) * (1 - 1e-5));
      }
      improved += Math.sign(exchanged.count);
    }),
    { numRuns: 300 },
  );
  expect(improved).toBeGreaterThan(3);
});

test('a target error stops at the first pick that reaches it, with a bound for plans of that size', () => {
  fc.assert(
    fc.property(cases, ({ request, plan, objective, plans }) => {
      const full = plan({ spendingCap: undefined });
      const size = request.required.length + 1;
      fc.pre(full.picks[size - 1]?.gain > 1e-6);
      const targetError = Math.sqrt(full.picks[size - 1].objective / full.totalImportance) * (1 + 1e-12);
      const { nodes, stoppedBy, lowerBound } = plan({ spendingCap: undefined, targetError });
      expect([nodes, stoppedBy]).toEqual([full.nodes.slice(0, size), 'target']);
      const rivals = [nodes, ...plans.filter((other) => other.length <= size)];
      expect(lowerBound).toBeLessThanOrEqual(Math.min(...rivals.map(objective)) * (1 + 1e-8));
    }),
  );
});

test.each([
  [{ required: [0], allowed: Uint8Array.of(0, 1) }, /both required and forbidden/],
  [{ required: [0, 1], budget: 1 }, /2 picks are required, but the budget is 1/],
  [{ required: [0], costs: Float64Array.of(5, 1), spendingCap: 4 }, /cost 5, more than the cap of 4/],
  [{ importances: Float64Array.of(0, 0) }, /importance 0/],
])('a request that cannot be met is refused: %#', (changes, message) => {
  using model = toModel({ size: 2, edges: [[0, 1, 1]] });
  expect(() => makePlan(model, { goal: 'values', seed: 0, budget: 2, checked: [], ...changes })).toThrow(message);
});

test('where the budget runs out before the money, cheapness that buys nothing is not preferred', () => {
  using model = createModel(engine, gridGraph(30, 30), modelSettings.parse({}));
  const random = createRandom(1);
  const costs = Float64Array.from({ length: model.size }, () => 100 ** random());
  const request = { budget: 12, seed: 0, checked: [] };
  const capped = makePlan(model, { ...request, goal: 'values', costs, spendingCap: 120 });
  const free = makePlan(model, { ...request, goal: 'values' });
  expect(capped.spent).toBeLessThanOrEqual(120);
  expect(capped.picks.at(-1).objective / free.picks.at(-1).objective).toBeLessThan(1.01);

  const classes = (limits) => makePlan(model, { ...request, goal: 'classes', ...limits }).picks.map(({ node }) => node);
  expect(classes({ costs, spendingCap: 1200 })).toEqual(classes({}));
});
