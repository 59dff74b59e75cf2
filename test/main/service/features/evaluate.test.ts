import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { questionOf } from '../../../../core/contract';
import { isComparisonStale } from '../../../../core/contract/evaluate';
import { gridGraph } from '../../../../core/graph/generators';
import { range } from '../../../core/sampling/baselines/support';
import { networkOf, startService } from '../../../support/service';
import { communities } from '../../../core/workflows/evaluate/support';

const { graph, labels } = communities(3, 20);
const names = ['__proto__', '<b>', '=1+2'];
const network = networkOf(graph, [
  { name: 'x', kind: 'number', values: Float64Array.from(range(60)) },
  { name: 'name', kind: 'text', values: range(60).map((node) => `Node ${node}`) },
  { name: 'side', kind: 'text', values: range(60).map((node) => (node % 2 ? 'odd' : 'even')) },
  { name: 'label', kind: 'text', values: Array.from(labels, (label, node) => (node === 5 ? '' : names[label])) },
  { name: 'height', kind: 'number', values: labels.map((label, node) => 10 * label + Math.sin(node)) },
]);
const request = { truth: 'label', budgets: [6, 3, 6], draws: 2 };

async function start(goal = 'classes', options = {}) {
  const started = await startService({ network, ...options });
  await started.service.project.updateQuestion({ goal });
  const question = () => questionOf(started.project().document);
  const isStale = () => isComparisonStale(started.project().document, question(), question().evaluate.comparison);
  const answer = (nodes) =>
    started.opened.edit('answer', (draft) => {
      questionOf(draft).classes = names;
      for (const node of nodes)
        questionOf(draft).answers.push({ id: `n${node}`, status: 'answered', label: names[labels[node]], time: 0 });
    });
  return { ...started, question, isStale, answer };
}

test('a comparison is kept in its question, and is stale while its inputs differ', async () => {
  const { service, question, isStale, answer } = await start();
  const comparison = await service.evaluate.compare(request);
  expect(question().evaluate.comparison).toEqual(comparison);
  expect(comparison).toMatchObject({ budgets: [3, 6], known: 59 });
  expect(comparison.classes.toSorted()).toEqual(names.toSorted());

  await answer([1]);
  expect(isStale()).toBe(false);
  await service.plan.configure({ changes: { forbid: ['n1'] } });
  expect(isStale()).toBe(true);
  await service.project.undo();
  expect(isStale()).toBe(false);
  await service.project.updateQuestion({ settings: { sigma: 0.5 } });
  expect(isStale()).toBe(true);
});

test("the question's constraints hold for picks and for scores", async () => {
  const { service } = await start();
  await service.plan.configure({ changes: { only: 'side=odd', require: ['n5', 'n7'], observed: ['n9'] } });
  const { methods, known, notes } = await service.evaluate.compare(request);
  expect(known).toBe(29);
  expect(notes).toEqual([expect.stringMatching(/left out: 1/)]);
  for (const { picks, confusion } of methods) {
    expect(picks[0]).toBe('n7');
    expect(picks.filter((id) => Number(id.slice(1)) % 2 === 0 || ['n5', 'n9'].includes(id))).toEqual([]);
    expect(confusion.flat().reduce((sum, count) => sum + count)).toBeCloseTo(29 - 1 - 6);
  }
});

test("the analyst's own answers can be the truth", async () => {
  const { service, isStale, answer } = await start();
  await expect(service.evaluate.compare({ budgets: [3] })).rejects.toThrow(/no truth to compare with/);
  await answer(range(15).map((k) => 4 * k));
  const { methods, known } = await service.evaluate.compare({ budgets: [6] });
  expect(known).toBe(15);
  expect(methods.flatMap(({ picks }) => picks).filter((id) => Number(id.slice(1)) % 4 > 0)).toEqual([]);
  await answer([1]);
  expect(isStale()).toBe(true);
});

test('a cancelled comparison leaves the last one in place', async () => {
  const { service, question } = await start();
  const first = await service.evaluate.compare(request);
  const stop = new AbortController();
  const running = service.evaluate.compare(
    { ...request, draws: 1000 },
    { signal: stop.signal, onProgress: () => stop.abort() },
  );
  await expect(running).rejects.toMatchObject({ code: 'cancelled' });
  expect(question().evaluate.comparison).toEqual(first);
});

test.each(['classes', 'values'])('threads give exactly what one thread gives for %s', async (goal) => {
  const asked = {
    truth: goal === 'values' ? 'height' : 'label',
    budgets: [4, 20],
    draws: 8,
    methods: ['default', 'random', 'crm+own', 'gso'],
  };
  // Large enough for the service to share the trials out.
  const column = (name, valueAt) => ({ name, kind: 'number', values: Float64Array.from(range(2000), valueAt) });
  const grid = networkOf(gridGraph(50, 40), [
    column('label', (node) => Math.floor(node / 700)),
    column('height', (node) => Math.sin(node / 300)),
  ]);
  const [alone, shared] = [
    await start(goal, { network: grid }),
    await start(goal, { network: grid, threading: 'parallel' }),
  ];
  expect((await shared.service.evaluate.compare(asked)).methods).toEqual(
    (await alone.service.evaluate.compare(asked)).methods,
  );
});

test('the likeliest truth is offered first, and columns that cannot be one not at all', async () => {
  const { service } = await start();
  const columnsFor = async (goal) => (await service.evaluate.choices({ goal })).columns.map(({ name }) => name);
  expect(await columnsFor('classes')).toEqual(['label', 'side']);
  expect(await columnsFor('values')).toEqual(['height', 'x']);
});

test('scores are exported as CSV', async () => {
  const { service, folder } = await start();
  const path = join(folder, 'scores.csv');
  await expect(service.evaluate.export({ path })).rejects.toThrow(/no comparison/);
  const { methods } = await service.evaluate.compare(request);
  await service.evaluate.export({ path });
  const lines = readFileSync(path, 'utf8').trim().split('\r\n');
  expect(lines).toHaveLength(5);
  expect(lines[2]).toBe(`default,6,${methods[0].points[1].score},0,1,6,true`);
});
