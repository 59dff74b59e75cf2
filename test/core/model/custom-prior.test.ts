import fc from 'fast-check';
import { expect, test } from 'vitest';
import { checkPriorMatrix } from '../../../core/model/custom-prior';
import { createModel } from '../../../core/model/model';
import { modelSettings } from '../../../core/model/settings';
import { makePlan } from '../../../core/goals/plan';
import { engine } from '../../support/engine';
import {
  anySettings,
  densePrior,
  relativeError,
  smallGraphs,
  toGraph,
  toModel,
  toSparseRows,
} from '../../support/models';

const check = (rows) =>
  checkPriorMatrix(
    engine,
    toSparseRows(rows),
    rows.map((_, node) => `n${node}`),
  );
const request = { goal: 'values', budget: 3, seed: 0, checked: [] };

test('a prior given as a matrix, singular or not, plans as the same prior given by settings', () => {
  fc.assert(
    fc.property(smallGraphs({ connected: true }), anySettings, fc.boolean(), (small, drawn, singular) => {
      const settings = singular ? { ...drawn, anchor: 0, ridge: 0 } : drawn;
      const { matrix, stieltjes } = check(densePrior(small, settings).to2DArray());
      using given = createModel(engine, toGraph(small), modelSettings.parse({ sigma: settings.sigma }), matrix);
      using built = toModel(small, settings);
      expect([stieltjes, given.singular]).toEqual([true, singular]);
      const [a, b] = [given, built].map((model) => makePlan(model, request).picks.map(({ objective }) => objective));
      expect(relativeError(a, b)).toBeLessThan(1e-7);
    }),
  );
});

test('a positive entry off the diagonal is allowed, without the guarantee', () => {
  const { matrix, stieltjes } = check([
    [2, 1],
    [1, 2],
  ]);
  using model = createModel(engine, toGraph({ size: 2, edges: [] }), modelSettings.parse({}), matrix);
  expect(stieltjes).toBe(false);
  expect(makePlan(model, request)).toMatchObject({
    lowerBound: undefined,
    noGuarantee: expect.stringMatching(/Stieltjes/),
  });
});

test.each([
  [
    [
      [2, -1],
      [-0.5, 2],
    ],
    /row "n0", column "n1" holds -1, and its mirror image -0.5/,
  ],
  [
    [
      [1, -2],
      [-2, 1],
    ],
    /no positive pivot at node "n[01]"/,
  ],
  [
    [
      [1, -1.1],
      [-1.1, 1],
    ],
    /no positive pivot/,
  ],
  [
    [
      [1, -1, 0],
      [-1, 1, 0],
      [0, 0, 0],
    ],
    /rank at least n − 1/,
  ],
])('the matrix %j is refused by its fault', (rows, message) => {
  expect(() => check(rows)).toThrow(message);
});
