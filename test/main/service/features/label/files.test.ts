import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import Papa from 'papaparse';
import { expect, test } from 'vitest';
import { kindOfLabels } from '../../../../../core/formats/answers/kind';
import { importNetwork } from '../../../../../core/formats/import';
import { openGrid, readCsv } from './support';

test('a file with faults adds nothing until told what to do, and lists each fault', async () => {
  const { service, question, file } = await openGrid('classes');
  await service.label.answer({ id: 'n0', label: 'Red' });
  await service.label.answer({ id: 'n1', label: 'Red' });
  const labels = await file('labels.csv', 'id,label\nn0,red\nn1,Blue\nghost,Blue\nn2,Blue\nn3,Green\nn3,Blue\n');
  const before = question();

  expect(await service.label.import({ labels })).toMatchObject({
    applied: false,
    unknown: [{ id: 'ghost', line: 4 }],
    conflicts: [
      { id: 'n3', earlier: 'Green', earlierLine: 6, label: 'Blue', line: 7 },
      { id: 'n1', earlier: 'Red', label: 'Blue', line: 3 },
    ],
  });
  await service.label.import({ labels, unknown: 'skip' });
  await service.label.import({ labels, conflicts: 'keep' });
  expect(question()).toBe(before);

  const given = () => question().answers.map(({ label }) => label);
  await service.label.import({ labels, unknown: 'skip', conflicts: 'keep' });
  expect(given()).toEqual(['Red', 'Red', 'Blue', 'Green']);
  await service.project.undo();
  expect(question()).toEqual(before);
  const outcome = await service.label.import({ labels, unknown: 'skip', conflicts: 'replace' });
  expect(outcome).toMatchObject({ applied: true, added: 2, replaced: 1, unchanged: 1, newClasses: ['Blue'] });
  expect(given()).toEqual(['Red', 'Blue', 'Blue', 'Blue']);
});

test('a refused file does not change the goal either', async () => {
  const { service, question, file } = await openGrid('values');
  await service.label.import({ labels: await file('labels.csv', 'id,label\nn0,red\nghost,blue\n') });
  expect(question()).toMatchObject({ goal: 'values', classes: [], answers: [] });
});

test('the queue goes out and comes back with notes and skips; the answers do too', async () => {
  const { service, question, file, folder, queued } = await openGrid('classes');
  const path = join(folder, 'queue.csv');
  await service.label.exportQueue({ path, count: 4 });
  const [first, second, third, fourth] = readCsv(path);
  expect([first, second, third, fourth].map(({ id }) => id)).toEqual(await queued(4));
  const filled = [
    { ...first, label: '=1+2', note: '@sure, "very"' },
    { ...second, status: 'Cannot be checked', note: 'flooded' },
    { ...third, status: 'skip' },
    fourth,
  ];
  await service.label.import({ labels: await file('filled.csv', Papa.unparse(filled)) });
  const expected = [
    { id: first.id, status: 'answered', label: '=1+2', note: '@sure, "very"' },
    { id: second.id, status: 'uncheckable', note: 'flooded' },
    { id: third.id, status: 'skipped' },
  ];
  expect(question().answers).toMatchObject(expected);

  const answers = join(folder, 'answers.csv');
  await service.label.exportAnswers({ path: answers });
  expect(readCsv(answers)[0].label).not.toMatch(/^=/);
  await service.project.addQuestion({ goal: 'classes' });
  await service.label.import({ labels: answers });
  expect(question().answers).toMatchObject(expected);
});

test('an edge may be named from either end', async () => {
  const { service, question, file } = await openGrid('values');
  await service.plan.measure({ source: { kind: 'edges' } });
  await service.label.import({ labels: await file('a.csv', 'id,label\nn0 - n1,2\nn2 - n1,3\nn5,7\n') });
  const again = await service.label.import({ labels: await file('b.csv', 'id,label\nn1 - n0,-2\nn1 - n2,-3\n') });
  expect(again).toMatchObject({ applied: true, added: 0, unchanged: 2 });
  expect(question().answers).toMatchObject([{ id: 'n5', label: 7 }]);
});

test('the exported graph holds the same results as the table', async () => {
  const { service, folder } = await openGrid('values');
  for (const [id, label] of Object.entries({ n0: 1, n50: 4, n95: 9 })) await service.label.answer({ id, label });
  const [table, graph] = ['estimates.csv', 'estimates.graphml'].map((name) => join(folder, name));
  await service.label.exportEstimates({ path: table });
  await service.label.exportEstimates({ path: graph });
  const { network } = await importNetwork({ graph: { name: 'estimates.graphml', bytes: readFileSync(graph) } });
  const column = (name: string) =>
    Array.from(network.attributes.find((each) => each.name === name)!.values as Float64Array);
  for (const name of ['estimate', 'uncertainty', 'lower', 'upper']) {
    expect(column(name)).toEqual(readCsv(table).map((row) => Number(row[name])));
  }
  expect(column('answer')[50]).toBe(4);
  expect(column('side')).toHaveLength(96);
});

test.each([
  [['1.5', '2', '7'], 'values'],
  [['1', '2'], 'values'],
  [['10.2', '11.4', '12,O'], 'values'],
  [['0', '1', '1', '0'], 'codes'],
  [['250', '250', '300', '300'], 'values'],
  [['01234', '90210'], 'classes'],
  [['yes', 'no'], 'classes'],
  [['1', 'none of these'], 'classes'],
])('the labels %j look like %s', (labels, kind) => {
  expect(kindOfLabels(labels)).toBe(kind);
});
