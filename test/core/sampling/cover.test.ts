import fc from 'fast-check';
import { inverse, Matrix } from 'ml-matrix';
import { expect, test } from 'vitest';
import { graphFromEnds, gridGraph } from '../../../core/graph/generators';
import { edgesOf } from '../../../core/graph/graph';
import { createModel } from '../../../core/model/model';
import { modelSettings } from '../../../core/model/settings';
import { spreadOrder } from '../../../core/sampling/cover/order';
import { drawTargets } from '../../../core/sampling/cover/pool';
import { makePlan } from '../../../core/goals/plan';
import { engine } from '../../support/engine';
import { anySettings, densePrior, smallGraphs, toModel } from '../../support/models';

const plan = (model, request) =>
  makePlan(model, { goal: 'classes', method: 'cover', seed: 0, checked: [], ...request });

/** cover(S), from the dense PΣPᵀ. */
function denseCover(small, settings, component, importances) {
  const degrees = Array(small.size).fill(0);
  for (const [a, b, weight] of small.edges) for (const end of [a, b]) degrees[end] += weight;
  const centring = Matrix.eye(small.size);
  for (const i of degrees.keys()) {
    const fellows = [...degrees.keys()].filter((j) => component[j] === component[i]);
    const total = fellows.reduce((sum, j) => sum + degrees[j], 0);
    for (const j of fellows) centring.set(i, j, centring.get(i, j) - (total ? degrees[j] / total : 1));
  }
  const k = centring.mmul(inverse(densePrior(small, settings))).mmul(centring.transpose());
  const reach = (i, v) => (degrees[v] ? Math.sqrt(Math.max(k.get(i, v), 0) / Math.sqrt(k.get(v, v))) : 0);
  return (picks) =>
    importances.reduce((sum, weight, i) => sum + weight * Math.max(0, ...picks.map((v) => reach(i, v))), 0);
}

test('each pick adds the most cover for its cost, given what was checked, allowed and important', () => {
  const perNode = (...values) => fc.array(fc.constantFrom(...values), { minLength: 12, maxLength: 12 });
  fc.assert(
    fc.property(
      smallGraphs(),
      anySettings,
      perNode(1, 1, 0, 3),
      perNode(1, 2.5),
      perNode(1, 1, 1, 0),
      (small, settings, ...columns) => {
        const [importances, costs, allowed] = columns.map((column) => column.slice(0, small.size));
        importances[0] = 1;
        using model = toModel(small, settings);
        const cover = denseCover(small, settings, model.components.of, importances);
        const { picks } = plan(model, {
          budget: 99,
          spendingCap: 50,
          checked: [{ node: 0 }],
          importances: Float64Array.from(importances),
          costs: Float64Array.from(costs),
          allowed: Uint8Array.from(allowed),
        });
        const candidates = [...allowed.keys()].filter((node) => node > 0 && allowed[node]);
        expect(picks.map(({ node }) => node).sort()).toEqual(candidates.sort());
        const taken = [0];
        for (const { node, gain, objective } of picks) {
          const gainOf = (other) => cover([...taken, other]) - cover(taken);
          expect(gain).toBeCloseTo(gainOf(node), 4);
          expect(gain / costs[node]).toBeCloseTo(
            Math.max(...candidates.map((other) => gainOf(other) / costs[other])),
            4,
          );
          taken.push(node);
          expect(objective).toBeCloseTo(cover(taken), 4);
        }
      },
    ),
    { numRuns: 60 },
  );
});

test('picks spread over a grid, and a budget may exceed the pool', () => {
  using model = createModel(engine, gridGraph(36, 36), modelSettings.parse({}));
  const { picks } = plan(model, { budget: 900 });
  expect(new Set(picks.map(({ node }) => node)).size).toBe(900);
  const ninths = picks.slice(0, 18).map(({ node }) => `${Math.floor((node % 36) / 12)},${Math.floor(node / 36 / 12)}`);
  expect(new Set(ninths).size).toBe(9);
  expect(picks[0].informs.nodes[0]).toBe(picks[0].node);
});

test('a sizeable component without hubs is reached', () => {
  const { sources, targets } = edgesOf(gridGraph(30, 30));
  const path = Array.from({ length: 99 }, (_, at) => [900 + at, 901 + at]).flat();
  const graph = graphFromEnds(1000, [...[...sources].flatMap((source, edge) => [source, targets[edge]]), ...path]);
  using model = createModel(engine, graph, modelSettings.parse({}));
  expect(plan(model, { budget: 10 }).picks.some(({ node }) => node >= 900)).toBe(true);
});

test('a sample of targets stands for the importance of every part', () => {
  const importances = Float64Array.from({ length: 100_000 }, (_, node) => (node === 7 ? 5000 : node % 3));
  const { nodes, weights } = drawTargets(spreadOrder(gridGraph(400, 250)), importances, 2000);
  expect(Math.abs(nodes.length - 2000)).toBeLessThan(250);
  expect(weights[nodes.indexOf(7)]).toBe(5000);
  for (const kind of [0, 1, 2]) {
    const total = weights.filter((_, at) => nodes[at] !== 7 && nodes[at] % 3 === kind).reduce((a, b) => a + b, 0);
    expect(Math.abs(total - kind * 33_333)).toBeLessThanOrEqual(kind * 4000);
  }
});
