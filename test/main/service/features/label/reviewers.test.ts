import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { gridGraph } from '../../../../../core/graph/generators';
import { agreementsOf, disagreementsOf } from '../../../../../core/project/labelling/reviews';
import { scratchFile, scratchFolder, sonde } from '../../../../support/cli';
import { networkOf, startService } from '../../../../support/service';

const cases = join(import.meta.dirname, '../../../../fixtures/cases/reported');

async function start() {
  const started = await startService({ network: networkOf(gridGraph(8, 8)) });
  const { service, project, file } = started;
  return {
    ...started,
    question: () => project().document.questions[0],
    add: async (text: string, rules = {}) => service.label.import({ labels: await file('labels.csv', text), ...rules }),
  };
}

test("Cohen's κ is that of the two-by-two table, and settling does not change it", async () => {
  const { add, question, service } = await start();
  // 20 yes-yes, 5 yes-no, 10 no-yes and 15 no-no: p₀ = 0.7 and pₑ = 0.5 · 0.6 + 0.5 · 0.4 = 0.5.
  const rows = Array.from(
    { length: 50 },
    (_, at) => `n${at},${at < 25 ? 'yes' : 'no'},Ana\nn${at},${at < 20 || (at >= 25 && at < 35) ? 'yes' : 'no'},Bo\n`,
  );
  expect(await add(`id,label,reviewer\n${rows.join('')}`)).toMatchObject({
    applied: true,
    added: 50,
    confirmed: 35,
    disputed: 15,
  });
  const agreement = [
    { reviewers: ['Ana', 'Bo'], count: 50, agreed: 35, agreement: 0.7, kappa: expect.closeTo(0.4, 12) },
  ];
  expect(agreementsOf(question())).toEqual(agreement);

  await service.label.answer({ id: 'n20', label: 'yes' });
  await add('id,label\nn21,no\nn22,yes\n', { conflicts: 'replace' });
  expect(
    question()
      .answers.slice(20, 23)
      .map(({ label }) => label),
  ).toEqual(['yes', 'no', 'yes']);
  expect(await add(`id,label,reviewer\n${rows.join('')}`)).toMatchObject({ unchanged: 100 });
  expect(disagreementsOf(question())).toHaveLength(12);
  expect(agreementsOf(question())).toEqual(agreement);

  await service.label.renameClass({ from: 'no', to: 'yes' });
  expect([disagreementsOf(question()), agreementsOf(question())[0].kappa]).toEqual([[], undefined]);
});

test('one person who contradicts themselves is still refused', async () => {
  const { add } = await start();
  await add('id,label,reviewer\nn1,a,Ana\n');
  expect(await add('id,label,reviewer\nn1,b,ana\n')).toMatchObject({ applied: false, conflicts: [{ id: 'n1' }] });
  expect(await add('id,label\nn1,b\n', { reviewer: 'Bo' })).toMatchObject({ applied: true, disputed: 1 });
});

test('an answer carries the name that the user gave, and a row its reviewer and date, out and back', async () => {
  const [{ add, question, service, folder }, other] = [await start(), await start()];
  await service.label.reviewer({ name: 'Cy' });
  await service.label.answer({ id: 'n0', label: 1.5 });
  await add('id,nitrate,Reviewer,date\nn1,2.5,Ana,2026-05-04\n');
  const expected = [{ reviewer: 'Cy' }, { label: 2.5, reviewer: 'Ana', date: Date.UTC(2026, 4, 4) }];
  expect(question().answers).toMatchObject(expected);
  await service.label.exportAnswers({ path: join(folder, 'out.csv') });
  await other.add(readFileSync(join(folder, 'out.csv'), 'utf8'));
  expect(other.question().answers).toMatchObject(expected);
  expect(await (await startService({ home: folder })).service.label.reviewer({})).toBe('Cy');
});

test('what a colleague inherited with a copy is no agreement, and merging twice adds nothing', async () => {
  const [mine, theirs] = [await start(), await startService()];
  await mine.add('id,label\nn0,a\nn1,b\n');
  const path = join(mine.folder, 'Bo.sonde');
  await mine.service.project.saveCopy({ path });
  await theirs.service.project.open({ path });
  for (const [id, label] of [
    ['n2', 'a'],
    ['n3', 'c'],
    ['n4', 'b'],
  ])
    await theirs.service.label.answer({ id, label });
  await theirs.service.label.note({ id: 'n9', text: 'Dog in the yard' });
  await mine.add('id,label\nn2,a\nn3,b\n');

  const merge = () => mine.service.label.import({ labels: path });
  expect(await merge()).toMatchObject({
    added: 1,
    unchanged: 2,
    confirmed: 1,
    disputed: 1,
    noted: 1,
    newClasses: ['c'],
  });
  expect(agreementsOf(mine.question())).toMatchObject([{ reviewers: ['unnamed', 'Bo'], count: 2, agreed: 1 }]);
  const merged = mine.question();
  await merge();
  expect(mine.question()).toEqual(merged);

  await theirs.service.label.answer({ id: 'n3', label: 'b' });
  await merge();
  expect(disagreementsOf(mine.question())).toEqual([]);
});

test('sonde label merges a project whose rows are numbered otherwise, and lists the disagreements', async () => {
  const folder = scratchFolder();
  const make = async (name: string, month: string, labels: string) => {
    const table = scratchFile(`${name}.csv`, `id,label\n${labels}`, folder);
    const out = join(folder, `${name}.sonde`);
    await sonde(['new', join(cases, `wells-${month}.csv`), '--labels', table, '--reviewer', 'Sam', '--out', out]);
    return out;
  };
  const [mine, theirs] = [await make('mine', 'june', '2,wet\n3,dry\n'), await make('theirs', 'may', '2,wet\n5,dry\n')];
  const { json } = await sonde(['label', mine, '--labels', theirs, '--json']);
  expect(json).toMatchObject({ labels: 3, disagreements: [{ id: '3', label: 'dry' }] });
  expect((await sonde(['label', mine, '--labels', theirs])).stdout).toMatch(/3 +dry +Sam: dry; Sam in theirs: wet/);
  expect((await sonde(['infer', mine])).stderr).toContain('1 disagreement is not settled');
});

test('a note needs no answer, goes with the answer that comes, and outlives it', async () => {
  const { service, question } = await start();
  await service.label.note({ id: 'n1', text: 'Gate locked' });
  expect(question()).toMatchObject({ answers: [], notes: [{ id: 'n1', text: 'Gate locked' }] });
  await service.label.answer({ id: 'n1', status: 'skipped' });
  expect(question()).toMatchObject({ answers: [{ note: 'Gate locked' }], notes: [] });
  await service.label.unskip({});
  expect(question()).toMatchObject({ answers: [], notes: [{ id: 'n1', text: 'Gate locked' }] });
});

test('rows with only a note or an unknown status are kept, and one with an unknown id is listed', async () => {
  const { add, question } = await start();
  const table = 'id,label,status,note\nn0,4,unsure,\nn1,,,Call first\nn2,,flooded,\nn3,,,\n';
  expect(await add(`${table}x,,,Lost\n`)).toMatchObject({ applied: false, unknown: [{ id: 'x', line: 6 }] });
  expect(await add(table)).toMatchObject({
    added: 1,
    noted: 2,
    warnings: [expect.stringContaining('"unsure" and "flooded"')],
  });
  await add('id,note\nn0,Retested\nn1,Ring twice\n');
  expect(question()).toMatchObject({
    answers: [{ id: 'n0', label: 4, note: 'Status: unsure / Retested' }],
    notes: [
      { id: 'n1', text: 'Call first / Ring twice' },
      { id: 'n2', text: 'Status: flooded' },
    ],
  });
});
