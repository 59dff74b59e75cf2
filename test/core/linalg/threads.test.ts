import { expect, onTestFinished, test } from 'vitest';
import { SondeError } from '../../../core/errors';
import { barabasiAlbertGraph, gridGraph } from '../../../core/graph/generators';
import { createModel } from '../../../core/model/model';
import { modelSettings } from '../../../core/model/settings';
import { createRandom } from '../../../core/random';
import { makePlan } from '../../../core/goals/plan';
import { startEngine } from '../../../main/worker/kernel-engine';

const request = { goal: 'values', method: 'variance', budget: 25, seed: 0, checked: [] };
const engines = [1, 2, 5].map((threads) => startEngine({ threads }));
engines.forEach((engine) => engine.expect(Infinity));
const hubs = barabasiAlbertGraph(6000, 3, createRandom(1));

test.each([
  ['a graph with hubs', hubs, {}],
  ['a mesh', gridGraph(150, 150), {}],
  ['a graph with a dense root', barabasiAlbertGraph(2000, 3, createRandom(2)), { alwaysPassOverRoot: true }],
  ['a graph that is not factored', barabasiAlbertGraph(12_000, 3, createRandom(2)), { neverFactor: true }],
  ['a mesh that is not factored', gridGraph(20, 400), { neverFactor: true }],
])('a plan for %s is the same to the last bit on any number of threads', (_, graph, path) => {
  const [alone, ...shared] = engines.map((engine) => {
    Object.assign(engine, path);
    onTestFinished(() => void Object.assign(engine, { alwaysPassOverRoot: false, neverFactor: false }));
    using model = createModel(engine, graph, modelSettings.parse({}));
    return makePlan(model, request);
  });
  expect(alone.picks).toHaveLength(25);
  for (const plan of shared) expect(plan).toEqual(alone);
});

test('cancelling at any stage keeps the picks so far, leaks nothing and leaves the model usable', () => {
  const [, engine] = engines;
  {
    using model = createModel(engine, hubs, modelSettings.parse({}));
    const cancelledAt = (stage, share) => {
      let cancelled = false;
      const progress = (name, fraction) => (cancelled ||= name.startsWith(stage) && fraction >= share);
      const checkpoint = () => {
        if (cancelled) throw new SondeError('cancelled', 'Cancelled.');
      };
      return makePlan(model, request, { progress, checkpoint });
    };
    for (const stage of ['Factoring', 'Weighing', 'Finding'])
      expect(() => cancelledAt(stage, 0.3)).toThrow('Cancelled.');
    const partial = cancelledAt('Choosing', 0.4);
    expect(partial.stoppedBy).toBe('cancelled');
    expect(partial.picks).toEqual(makePlan(model, request).picks.slice(0, 10));
  }
  expect(engine.arena.usedBytes).toBe(0);
});

test('a plan announces all its stages before it factors', () => {
  using model = createModel(engines[0], gridGraph(60, 60), modelSettings.parse({}));
  const heard = [];
  makePlan(model, request, {
    progress: (stage) => heard.push(stage),
    expect: (stages) => heard.push(stages.map(([stage]) => stage)),
    checkpoint() {},
  });
  const announced = heard.findIndex(Array.isArray);
  expect([...new Set(heard.slice(announced).filter((stage) => !Array.isArray(stage)))]).toEqual(heard[announced]);
  expect(heard[announced][0]).toBe('Factoring the model');
});
