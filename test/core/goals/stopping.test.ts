import { expect, test } from 'vitest';
import { SondeError } from '../../../core/errors';
import { makePlan } from '../../../core/goals/plan';
import { gridGraph } from '../../../core/graph/generators';
import { createModel } from '../../../core/model/model';
import { modelSettings } from '../../../core/model/settings';
import { engine } from '../../support/engine';

const costs = Float64Array.from({ length: 25 }, (_, node) => 1 + (node % 4));

test.each([
  { budget: 25, costs, spendingCap: 8 },
  { budget: 4, exchanges: true },
  { budget: 4, method: 'degree' },
])('a plan that is stopped at any point says so: %#', (limits) => {
  using model = createModel(engine, gridGraph(5, 5), modelSettings.parse({}));
  const ends = [];
  for (let allowed = 0, stopped = true; stopped; allowed++) {
    let left = allowed;
    stopped = false;
    const checkpoint = () => {
      stopped ||= left-- <= 0;
      if (stopped) throw new SondeError('cancelled', 'Cancelled.');
    };
    try {
      const { stoppedBy } = makePlan(
        model,
        { goal: 'values', seed: 0, checked: [], ...limits },
        { progress() {}, checkpoint },
      );
      ends.push(stoppedBy);
    } catch (error) {
      ends.push(error.code);
    }
  }
  expect(ends.length).toBeGreaterThan(4);
  expect(ends.findIndex((end) => end !== 'cancelled')).toBe(ends.length - 1);
});
