import { expect, test } from 'vitest';
import { isStale, shortfallOf } from '../../../../../core/contract/plan';
import { openGrid, sideOf } from './support';

test.each([
  ['classes', 'model-change'],
  ['classes', 'tsa'],
  ['positives', 'soft-labels'],
  ['positives', 'lookahead'],
] as const)('under %s, the queue of %s follows each answer as in a simulation', async (goal, method) => {
  const { service, queued } = await openGrid(goal);
  await service.project.updateQuestion({ positiveClass: 'west' });
  await service.plan.configure({ changes: { method } });
  const ahead = (await service.plan.select({})).picks.map(({ id }) => id);
  const asked = [];
  while (asked.length < ahead.length) {
    const [id] = await queued(1);
    asked.push(id);
    await service.label.answer({ id, label: sideOf(id) });
  }
  const { methods } = await service.evaluate.compare({ truth: 'side', methods: [method], budgets: [ahead.length] });
  expect(asked).toEqual(methods[0].picks);
  expect(asked).not.toEqual(ahead);
});

test.each([
  ['degree', false],
  ['tsa', true],
])('correcting a label makes a plan by %s stale: %s', async (method, stale) => {
  const { service, project, question } = await openGrid('classes');
  await service.plan.configure({ changes: { method } });
  await service.label.answer({ id: 'n0', label: 'west' });
  const plan = await service.plan.select({});
  await service.label.answer({ id: 'n0', label: 'east' });
  expect(isStale(project().document, question(), plan)).toBe(stale);
});

test('a plan and a comparison name the columns that a method cannot rank by', async () => {
  const { service } = await openGrid('values');
  await service.plan.configure({ changes: { noiseColumn: 'cost', importanceColumn: 'x', method: 'd-optimal' } });
  expect(shortfallOf(await service.plan.select({}))).toBe(
    'The method "D-optimality" does not rank nodes by the importances in "x".',
  );
  await service.plan.configure({ changes: { method: 'sigma-optimal' } });
  expect(shortfallOf(await service.plan.select({}))).toBeUndefined();
  const { notes } = await service.evaluate.compare({ truth: 'row', methods: ['variance', 'degree'], budgets: [4] });
  expect(notes).toEqual([expect.stringMatching(/"Highest degree" .* the noise in "cost"/)]);
});
