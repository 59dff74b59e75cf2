import { expect, test } from 'vitest';
import { openGrid, sideOf } from './support';

const idsOf = ({ picks }: { picks: { id: string }[] }) => picks.map(({ id }) => id);

test('the queue follows a plan for values, and goes on past its end as a longer plan would', async () => {
  const { service, queued } = await openGrid('values');
  await service.plan.configure({ changes: { budget: 8, method: 'variance' } });
  const longer = idsOf(await service.plan.select({}));
  await service.plan.configure({ changes: { budget: 4 } });
  await service.plan.select({});

  for (const [at, id] of longer.slice(0, 6).entries()) {
    const { items } = await service.label.queue({ count: 2 });
    expect(items.map((item) => item.id)).toEqual(longer.slice(at, at + 2));
    expect(items[0]).toMatchObject({ origin: at < 4 ? 'plan' : 'method', reason: expect.stringMatching(/removes \d/) });
    await service.label.answer({ id, label: at });
  }
  await service.project.undo();
  expect(await queued(2)).toEqual(longer.slice(5, 7));
});

test('after a skip or an answer off the plan, the queue is what planning again gives', async () => {
  const { service, queued } = await openGrid('values');
  const [first, second] = idsOf(await service.plan.select({}));
  await service.label.answer({ id: first, status: 'skipped' });
  await service.label.answer({ id: `n${Number(second.slice(1)) + 1}`, label: 3 });
  const queue = await queued(5);
  expect(queue).not.toContain(first);
  expect(queue).toEqual(idsOf(await service.plan.select({})).slice(0, 5));

  await service.label.unskip({});
  expect(await queued(96)).toContain(first);
});

test('told to keep to the plan, the queue does so whatever is answered', async () => {
  const { service, queued } = await openGrid('classes');
  const plan = idsOf(await service.plan.select({}));
  await service.label.setOptions({ options: { order: 'plan' } });
  await service.label.answer({ id: plan[0], status: 'skipped' });
  for (const id of plan.slice(1, 5)) await service.label.answer({ id, label: sideOf(id) });
  const queue = await queued(7);
  expect(queue.slice(0, 5)).toEqual(plan.slice(5));
  expect(new Set([...plan, ...queue]).size).toBe(12);
});

test.each(['values', 'classes'] as const)('what was promised comes first under the goal %s', async (goal) => {
  const { service, queued } = await openGrid(goal);
  await service.label.answer({ id: 'n1', label: 1 });
  const queue = await queued(4, ['n1', 'n0', 'n95']);
  expect(queue.slice(0, 2)).toEqual(['n0', 'n95']);
  expect(new Set([...queue, 'n1']).size).toBe(5);
});

test.each(['values', 'classes', 'positives'] as const)('the queue for %s keeps to the constraints', async (goal) => {
  const { service } = await openGrid(goal);
  await service.project.updateQuestion({ positiveClass: goal === 'positives' ? '1' : undefined });
  const changes = { forbidWhere: 'row=3', only: 'side=west', require: ['n0'], observed: ['n50'] };
  await service.plan.configure({ changes: { ...changes, costColumn: 'cost', spendingCap: 14 } });

  const asked: number[] = [];
  let queue = await service.label.queue({ count: 3 });
  while (queue.items.length > 0) {
    const [{ id }, next] = queue.items;
    asked.push(Number(id.slice(1)));
    await service.label.answer({ id, label: asked.length % 2 });
    queue = await service.label.queue({ count: 3, promised: next ? [next.id] : [] });
  }
  expect(queue.endedBy).toBe('spending-cap');
  expect(asked[0]).toBe(0);
  expect(asked.filter((node) => node === 50 || Math.floor(node / 12) === 3 || node % 12 >= 6)).toEqual([]);
  expect(asked.reduce((spent, node) => spent + 1 + (node % 3), 0)).toBe(14);
});

test('the answers steer the queue for positives', async () => {
  const { service, queued } = await openGrid('positives');
  await service.project.updateQuestion({ positiveClass: 'found' });
  await service.label.answer({ id: 'n40', label: 'found' });
  expect(['n28', 'n39', 'n41', 'n52']).toContain((await queued(1))[0]);
});

test('pooled tests are queued by name, and their results move the estimates', async () => {
  const { service, queued } = await openGrid('values');
  await service.project.updateQuestion({ settings: { strength: 1, sigma: 0.001 } });
  await service.plan.measure({ source: { kind: 'groups', column: 'side' } });
  expect((await queued(5)).sort()).toEqual(['side: east', 'side: west']);
  await service.label.answer({ id: 'side: west', measurement: true, label: 10 });
  await service.label.answer({ id: 'side: east', measurement: true, label: 20 });
  expect(await service.label.queue({ count: 1 })).toEqual({ items: [], measurements: true, endedBy: 'no-candidates' });

  const estimates = await service.label.estimates({});
  const { nodes } = await service.label.members({ id: 'side: west' });
  const total = nodes.reduce((sum, node) => sum + ('mean' in estimates ? estimates.mean[node] : NaN), 0);
  expect(total / 48).toBeCloseTo(10, 2);
});
