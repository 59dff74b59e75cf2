import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { gridGraph } from '../../../../core/graph/generators';
import { isStale } from '../../../../core/project/staleness';
import { scratchFile, scratchFolder, sonde } from '../../../support/cli';
import { networkOf, startService } from '../../../support/service';

async function secondRound() {
  const started = await startService({ network: networkOf(gridGraph(3, 3)) });
  const { service } = started;
  await service.project.updateQuestion({ name: 'May', settings: { sigma: 0.3 } });
  for (const [id, label] of [
    ['n1', 4],
    ['n7', 6],
  ] as const)
    await service.label.answer({ id, label });
  await service.label.answer({ id: 'n4', status: 'uncheckable' });
  await service.project.addRound({});
  const columns = async (question?: string) =>
    Object.fromEntries(
      (await started.opened.network(question)).attributes.map(({ name, values }) => [name, [...values]]),
    );
  return { ...started, columns, round: () => started.project().document.questions.at(-1)! };
}

test('a round has the same settings and no answers, and plans and queues the same sites', async () => {
  const { service, round } = await secondRound();
  expect(round()).toMatchObject({ name: 'May, round 2', settings: { sigma: 0.3 }, answers: [] });
  const idsOf = (items: { id: string }[]) => items.map(({ id }) => id).sort();
  expect(idsOf((await service.label.queue({ count: 2 })).items)).toEqual(['n1', 'n7']);
  expect(idsOf((await service.plan.select({})).picks)).toEqual(['n1', 'n7']);
});

test('only later rounds see a round’s readings, as they are now, and they are never saved in the network', async () => {
  const { service, columns, file, project, chunk, folder, round } = await secondRound();
  await service.plan.select({});
  await service.label.answer({ question: 'first', id: 'n1', label: 5 });
  expect(isStale(project().document, round(), round().plan.plans[0])).toBe(true);
  expect(await columns()).toEqual({ May: [NaN, 5, NaN, NaN, NaN, NaN, NaN, 6, NaN] });
  expect(await columns('first')).toEqual({});
  await service.label.exportQueue({ path: join(folder, 'queue.csv'), count: 2 });
  expect(readFileSync(join(folder, 'queue.csv'), 'utf8')).toMatch(/,May\r?\n[^]*n1,.*,5/);

  await service.project.addRound({ name: 'July' });
  await service.data.replace({ nodes: await file('zones.csv', 'id,zone\nn0,a\n') });
  expect(Object.keys(await columns())).toEqual(['zone', 'May', 'May, round 2']);
  expect((await chunk(project().document.network)).attributes).toHaveLength(1);
  await service.project.removeQuestion({ question: 'first' });
  expect(Object.keys(await columns())).toEqual(['zone', 'May, round 2']);
});

test('sonde round takes the later reading that sonde label refuses, whole or not at all', async () => {
  const folder = scratchFolder();
  const file = (name: string, text: string) => scratchFile(name, text, folder);
  const project = join(folder, 'pipes.sonde');
  const [may, june] = [file('may.csv', 'id,label\na,1.5\nc,2.5\n'), file('june.csv', 'id,label\na,3.5\nc,4.5\n')];
  await sonde(['new', file('pipes.csv', 'from,to\na,b\nb,c\n'), '--labels', may, '--out', project]);
  expect((await sonde(['label', project, '--labels', june])).stderr).toContain('sonde round');
  expect(
    (await sonde(['round', project, '--name', 'June', '--labels', file('bad.csv', 'id,label\na,1\nz,2\n')])).status,
  ).toBe(2);
  const { json } = await sonde(['round', project, '--name', 'June', '--labels', june, '--json']);
  expect(json).toMatchObject({ question: 'June', sites: ['a', 'c'], columns: ['Question 1'], added: 2 });
  const middle = async (...flags: string[]) =>
    (await sonde(['infer', project, '--json', ...flags])).json.estimates[1].estimate;
  expect([await middle(), await middle('--question', 'Question 1')]).toEqual([
    expect.closeTo(4, 0),
    expect.closeTo(2, 0),
  ]);
});
