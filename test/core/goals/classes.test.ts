import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { gridGraph } from '../../../core/graph/generators';
import { inferClasses } from '../../../core/inference/classes';
import { createModel } from '../../../core/model/model';
import { modelSettings } from '../../../core/model/settings';
import { unmonitored } from '../../../core/monitor';
import { makePlan } from '../../../core/goals/plan';
import { engine } from '../../support/engine';
import { smallGraphs, toModel } from '../../support/models';
import { plantedClasses } from '../../support/planted';
import { inferPositives } from '../../../core/inference/search';

const modelOf = (graph) => createModel(engine, graph, modelSettings.parse({}));
const picksOf = (model, request) =>
  makePlan(model, { goal: 'classes', seed: 0, checked: [], ...request }).picks.map(({ node }) => node);
const labelled = (nodes, truth) => nodes.map((node) => ({ node, label: truth[node] }));
const errors = (model, nodes, truth) =>
  inferClasses(model, labelled(nodes, truth)).predicted.filter((label, node) => label !== truth[node]).length;

test.each(['classes', 'positives'])('the goal %s picks each allowed node once, with or without answers', (goal) => {
  const perNode = (...values) => fc.array(fc.constantFrom(...values), { minLength: 40, maxLength: 40 });
  fc.assert(
    fc.property(
      smallGraphs({ maxSize: 40 }),
      perNode(0, 1, 2, undefined),
      perNode(1, 1, 1, 1, 0),
      perNode(1, 4),
      (small, answers, open, costs) => {
        using model = toModel(small);
        const allowed = Uint8Array.from(open.slice(0, small.size));
        const limits = {
          allowed,
          costs: Float64Array.from(costs.slice(0, small.size)),
          checked: [{ node: 0, label: 1 }],
        };
        const { picks } = makePlan(model, {
          goal,
          budget: 99,
          spendingCap: 999,
          seed: 0,
          positiveClass: 0,
          answer: (node) => answers[node],
          ...limits,
        });
        expect(picks.map(({ node }) => node).sort()).toEqual(
          [...allowed.keys()].filter((node) => node > 0 && allowed[node]).sort(),
        );
        expect(picks.filter(({ gain }) => !(gain >= 0 && gain < Infinity))).toEqual([]);
      },
    ),
    { numRuns: 40 },
  );
});

describe('the default for classes', () => {
  const side = 24;
  const truth = Array.from({ length: side ** 2 }, (_, node) =>
    Number(Math.hypot((node % side) - 6, Math.floor(node / side) - 8) < 11),
  );
  const answer = (node) => truth[node];

  test('finds a border better with the answers than without, and than random picks', () => {
    using model = modelOf(gridGraph(side, side));
    const following = errors(model, picksOf(model, { budget: 60, answer }), truth);
    expect(following).toBeLessThan(0.6 * errors(model, picksOf(model, { budget: 60 }), truth));
    expect(following).toBeLessThan(0.6 * errors(model, picksOf(model, { budget: 60, method: 'random' }), truth));
  });

  test('asks the same of a warm model, a fresh one and one long run', () => {
    const planted = plantedClasses({ size: 500, homophily: 0.6 });
    using warm = modelOf(planted.graph);
    const run = picksOf(warm, { budget: 40, answer: (node) => planted.truth[node] });
    for (const count of [39, 38, 30, 31, 5, 6]) {
      using fresh = warm.with({});
      const request = { budget: 1, checked: labelled(run.slice(0, count), planted.truth) };
      expect([picksOf(warm, request), picksOf(fresh, request)]).toEqual([[run[count]], [run[count]]]);
    }
  });

  test('gives each sizeable component a label early', () => {
    const ring = (first, length) => Array.from({ length }, (_, at) => [first + at, first + ((at + 1) % length), 1]);
    using model = toModel({ size: 400, edges: [...ring(0, 200), ...ring(200, 100), ...ring(300, 70)] });
    const reached = picksOf(model, { budget: 10 }).map((node) => model.components.of[node]);
    expect([...new Set(reached)].sort()).toEqual([0, 1, 2]);
  });

  test('leaves hubs that link every class to the last, which a search does not', () => {
    const [size, hubs] = [600, 3];
    const edges = Array.from({ length: size - hubs }, (_, at) => at + hubs).flatMap((node) => [
      [node, node % hubs, 1],
      ...((node + 1) % 100 ? [[node, node + 1, 1]] : []),
    ]);
    using model = toModel({ size, edges });
    expect(Math.min(...picksOf(model, { budget: 20 }))).toBeGreaterThanOrEqual(hubs);
    const allowed = Uint8Array.from({ length: size }, (_, node) => Number(node < 2 * hubs));
    const all = picksOf(model, { budget: 2 * hubs, allowed });
    expect(all.slice(hubs).sort()).toEqual([0, 1, 2]);
    expect(Math.min(...picksOf(model, { goal: 'positives', positiveClass: 1, budget: 20 }))).toBeLessThan(hubs);
  });

  test('learns the class of the leaves, where carriers and lesser hubs are of others', () => {
    const [size, hubs] = [400, 40];
    const classes = Array.from({ length: size }, (_, node) => (node > hubs ? 0 : 1 + (node % 5)));
    const edges = [...classes.keys()]
      .slice(1)
      .flatMap((node) => [[node, 0, 1], ...(node > hubs ? [[node, 1 + (node % hubs), 1]] : [])]);
    using model = toModel({ size, edges });
    expect(errors(model, picksOf(model, { budget: 8, answer: (node) => classes[node] }), classes)).toBeLessThan(
      size / 4,
    );
  });

  test('stays among the nodes that matter', () => {
    using model = modelOf(gridGraph(side, side));
    const importances = Float64Array.from(truth.keys(), (node) => Number(node % side < 8));
    expect(picksOf(model, { budget: 30, importances, answer }).filter((node) => node % side > 9)).toEqual([]);
  });
});

test('the search for positives finds a rare class at many times chance', () => {
  const { graph, truth } = plantedClasses({ size: 2000, shares: [8, 6, 5, 1], homophily: 0.8 });
  using model = modelOf(graph);
  const picks = picksOf(model, { goal: 'positives', positiveClass: 3, budget: 100, answer: (node) => truth[node] });
  expect(picks.filter((node) => truth[node] === 3).length).toBeGreaterThan(40);
});

test('after a search, the share of positives among the answers is not taken for that of the graph', () => {
  const { graph, truth } = plantedClasses({ size: 2000, shares: [8, 6, 5, 1], homophily: 0.8 });
  const marks = truth.map((label) => Number(label === 3));
  using model = modelOf(graph);
  const picks = picksOf(model, { goal: 'positives', positiveClass: 1, budget: 50, answer: (node) => marks[node] });
  const { predicted } = inferPositives(model, labelled(picks, marks), { positiveClass: 1, otherClass: 0 }, unmonitored);
  const named = [...marks.keys()].filter((node) => predicted[node] === 1 && !picks.includes(node));
  expect(named.length).toBeGreaterThan(15);
  expect(named.filter((node) => marks[node]).length / named.length).toBeGreaterThan(0.7);
});

test('a list of positives alone does not make every node one', () => {
  const { graph, truth } = plantedClasses({ size: 2000, shares: [8, 6, 5, 1], homophily: 0.8 });
  using model = modelOf(graph);
  const known = [...truth.keys()].filter((node) => truth[node] === 3).slice(0, 50);
  const { predicted, confidence } = inferPositives(
    model,
    labelled(known, truth),
    { positiveClass: 3, otherClass: 0 },
    unmonitored,
  );
  expect(new Set(predicted)).toEqual(new Set([0, 3]));
  expect(confidence.toSorted()[1000]).toBeGreaterThan(0.9);
  expect(truth.filter((label, node) => (label === 3) !== (predicted[node] === 3)).length).toBeLessThan(300);
});
