import { expect, test } from 'vitest';
import { barabasiAlbertGraph, gridGraph } from '../../../core/graph/generators';
import { isFactored } from '../../../core/linalg/factorize';
import { groupAverages, nodeObservation } from '../../../core/model/measurements';
import { createModel } from '../../../core/model/model';
import { modelSettings } from '../../../core/model/settings';
import { unmonitored } from '../../../core/monitor';
import { createRandom } from '../../../core/random';
import { makePlan } from '../../../core/goals/plan';
import { startEngine } from '../../../main/worker/kernel-engine';
import { engine } from '../../support/engine';
import { relativeError } from '../../support/models';

// The direct solver, which is tested against dense algebra, is the oracle here.

const estimating = Object.assign(startEngine({ threads: 1 }), { neverFactor: true });
const size = 1500;
const graph = barabasiAlbertGraph(size, 2, createRandom(3));
const modelOn = (which, settings) => createModel(which, graph, modelSettings.parse(settings));
const meanRelativeError = (actual, expected) =>
  actual.reduce((total, a, i) => total + Math.abs(a / expected[i] - 1), 0) / size;

test.each(['laplacian', 'normalized'])('solves agree and the diagonals are close, under the %s prior', (prior) => {
  const pooled = { row: { indices: [5, 700, 1400], values: [0.5, 0.25, 0.25] }, variance: 0.02 };
  const observations = [nodeObservation(900, 0.01), pooled];
  const weights = Float64Array.from({ length: size }, (_, node) => 1 + (node % 3));
  using exactModel = modelOn(engine, { prior });
  using estimatedModel = modelOn(estimating, { prior });
  using exact = exactModel.posterior(observations);
  using estimated = estimatedModel.posterior(observations);
  expect([exact.exact, estimated.exact]).toEqual([true, false]);

  const [a, b] = [weights.slice(), weights.slice()];
  exact.solve([a]);
  estimated.solve([b]);
  expect(relativeError(b, a)).toBeLessThan(1e-7);
  const [truth, sketch] = [exact.diagonals(weights), estimated.diagonals(weights)];
  expect(meanRelativeError(sketch.d, truth.d)).toBeLessThan(0.05);
  expect(meanRelativeError(sketch.q, truth.q)).toBeLessThan(0.08);
  expect(relativeError(sketch.trace, truth.trace)).toBeLessThan(0.01);
});

test.each([
  ['nodes', {}, {}],
  ['nodes under a singular prior', { anchor: 0 }, {}],
  [
    'groups',
    {},
    {
      measurements: groupAverages(
        Int32Array.from({ length: size }, (_, node) => node % 300),
        300,
      ),
    },
  ],
])('estimated picks of %s are marked, and reach nearly all of the exact fall in error', (_, settings, extra) => {
  const request = { goal: 'values', budget: 20, seed: 0, checked: [], ...extra };
  using exactModel = modelOn(engine, settings);
  using estimatedModel = modelOn(estimating, settings);
  const exact = makePlan(exactModel, request);
  const estimated = makePlan(estimatedModel, request);
  expect(estimated).toMatchObject({ exact: false, lowerBound: undefined });
  const scored = makePlan(exactModel, { ...request, required: estimated.picks.map(({ node }) => node) });
  const start = exact.initialObjective ?? exact.picks[0].objective;
  expect(start - scored.picks.at(-1).objective).toBeGreaterThan(0.99 * (start - exact.picks.at(-1).objective));
  expect(relativeError(estimated.picks.at(-1).gain, scored.picks.at(-1).gain)).toBeLessThan(1e-5);
});

test('on a long mesh, whose gains shrink many times over, estimated picks keep up with exact ones', () => {
  const request = { goal: 'values', budget: 40, seed: 0, checked: [] };
  using exactModel = createModel(engine, gridGraph(5, 300), modelSettings.parse({}));
  using estimatedModel = createModel(estimating, gridGraph(5, 300), modelSettings.parse({}));
  const required = makePlan(estimatedModel, request).picks.map(({ node }) => node);
  const [exact, reached] = [request, { ...request, required }].map((each) => makePlan(exactModel, each).picks.at(-1));
  expect(reached.objective / exact.objective).toBeLessThan(1.03);
});

test('where exact gains would take long, the default plan estimates them, and other work stays exact', () => {
  using model = createModel(engine, barabasiAlbertGraph(12_000, 6, createRandom(1)), modelSettings.parse({}));
  const plan = makePlan(model, { goal: 'values', budget: 3, seed: 0, checked: [] });
  expect(plan).toMatchObject({ exact: false, picks: [0, 1, 2].map(() => ({ estimated: true })) });

  using patient = model.posterior([]);
  using hurried = model.posterior([], undefined, 10);
  expect([patient.exact, hurried.exact]).toEqual([true, false]);
  const [a, b] = [patient, hurried].map((solver) => {
    const x = Float64Array.from({ length: model.size }, createRandom(2));
    solver.solve([x]);
    return x;
  });
  expect(relativeError(b, a)).toBeLessThan(1e-7);
});

test('a prior that cannot be estimated is factored however long that takes', () => {
  using model = createModel(engine, barabasiAlbertGraph(12_000, 6, createRandom(1)), modelSettings.parse({}));
  const { precision } = model;
  const signless = { ...precision, values: precision.values.map(Math.abs) };
  expect([precision, signless].map((matrix) => isFactored(engine, matrix, unmonitored, 0))).toEqual([false, true]);
});
