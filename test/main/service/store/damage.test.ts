import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import {
  CONFIRMED_OFFSET,
  fileHeader,
  FORMAT_VERSION,
  HEADER_LENGTH,
  record,
  totalLength,
} from '../../../../main/service/store/log-format';
import { salvageProject } from '../../../../main/service/store/salvage';
import { sonde } from '../../../support/cli';
import { scratchFile } from '../../../support/scratch';
import { startService } from '../../../support/service';
import { answer, openGrid, savedLabels, savedProject, upTo } from './support';

test('every flipped byte is noticed, but for those of the mark, which holds no work', async () => {
  const path = await savedProject(3);
  const whole = readFileSync(path);
  for (let at = 0; at < whole.length; at++) {
    writeFileSync(path, whole.with(at, whole[at] ^ 0x10));
    if (at >= CONFIRMED_OFFSET && at < HEADER_LENGTH) expect(savedLabels(path)).toEqual([0, 1, 2]);
    else expect(() => savedLabels(path)).toThrow(/damaged/);
  }
});

test('a file that has lost its end is damaged at any length, and is not taken for an older state', async () => {
  const path = await savedProject(3);
  const whole = readFileSync(path);
  for (let length = 0; length < whole.length; length++) {
    writeFileSync(path, whole.subarray(0, length));
    expect(() => savedLabels(path)).toThrow(/damaged/);
  }
});

const nonsense = record('snapshot', Uint8Array.of(0xa0));

test.each([
  ['damaged', (bytes: Buffer) => bytes.with(-5, 0x55), /is damaged/],
  [
    'newer',
    (bytes: Buffer) => Buffer.concat([fileHeader(bytes.length, FORMAT_VERSION + 1), bytes.subarray(HEADER_LENGTH)]),
    /newer version/,
  ],
  ['foreign', () => Buffer.from('source,target\na,b\n'), /not a Sonde project/],
  ['senseless', () => Buffer.concat([fileHeader(HEADER_LENGTH + totalLength(nonsense)), ...nonsense]), /is damaged/],
])('a %s file is named and left untouched, and the open project stays', async (_, spoil, message) => {
  const bytes = Buffer.from(spoil(readFileSync(await savedProject(2))));
  const bad = scratchFile('bad.sonde', bytes);
  const { service, project, path } = await openGrid();
  await expect(service.project.open({ path: bad })).rejects.toThrow(message);
  expect(readFileSync(bad)).toEqual(bytes);
  expect(readdirSync(dirname(bad))).toEqual(['bad.sonde']);
  expect(project().path).toBe(path);
});

test('sonde recover copies the edits before the damage', async () => {
  const path = await savedProject(3);
  const bytes = Buffer.from(readFileSync(path).with(-5, 0x55));
  writeFileSync(path, bytes);
  const out = join(dirname(path), 'recovered.sonde');
  const { json, stderr } = await sonde(['recover', path, '--out', out, '--json']);
  expect(json.answers).toBe(2);
  expect(stderr).toContain('damaged');
  expect(savedLabels(out)).toEqual([0, 1]);
  expect((await sonde(['recover', path, '--out', path, '--force'])).status).toBe(2);
  expect(readFileSync(path)).toEqual(bytes);
});

const salvagedLabels = (path: string) =>
  salvageProject(path).contents.history.document.questions[0].answers.map(({ label }) => label);

/** Overwrites some bytes after the first place where the file has this text. */
function spoil(path: string, text: string, length = 8) {
  const bytes = readFileSync(path);
  const at = bytes.indexOf(text);
  expect(at).toBeGreaterThan(0);
  writeFileSync(path, bytes.fill(0xff, at, at + length));
}

test('any one flipped bit is put right, and nothing is lost', async () => {
  const path = await savedProject(3);
  const whole = readFileSync(path);
  const { history } = salvageProject(path).contents;
  for (let at = 0; at < whole.length; at += 3) {
    writeFileSync(path, whole.with(at, whole[at] ^ (1 << (at % 8))));
    expect(salvageProject(path).contents.history).toEqual(history);
  }
});

test('damage anywhere costs no more than the answers that it touches, and invents none', async () => {
  const path = await savedProject(6);
  const whole = readFileSync(path);
  for (let at = 0; at < whole.length - 8; at += 5) {
    writeFileSync(path, Buffer.from(whole).fill(0xff, at, at + 8));
    const labels = salvagedLabels(path);
    expect(upTo(6)).toEqual(expect.arrayContaining(labels));
    expect(labels.length).toBeGreaterThanOrEqual(4);
  }
});

test('after a lost edit, corrections and undos reach the answers that they meant', async () => {
  const { opened, service, host, path } = await openGrid();
  for (const label of upTo(4)) await answer(opened, label);
  await service.label.answer({ id: 'n2', label: 20 });
  await answer(opened, 5);
  await service.project.undo();
  await host.close();
  spoil(path, 'answer 1');
  expect(salvagedLabels(path).toSorted((a, b) => a - b)).toEqual([0, 3, 20]);
});

test('answers are picked out of a damaged snapshot', async () => {
  const { opened, service, folder } = await openGrid();
  for (const label of upTo(9)) await answer(opened, label);
  const path = join(folder, 'copy.sonde');
  await service.project.saveCopy({ path });
  spoil(path, 'bn4fstatus');
  expect(salvagedLabels(path)).toEqual([0, 1, 2, 3, 5, 6, 7, 8]);
});

test('without its graph, a project gives its answers as a table, and takes the graph again', async () => {
  const { service, project, host, folder } = await startService();
  const wells = join(import.meta.dirname, '../../../fixtures/cases/reported/wells-may.csv');
  await service.data.import({ file: wells });
  await service.label.answer({ id: '4', label: 44, note: 'cloudy' });
  const { path } = project();
  await host.close();
  spoil(path!, 'offsets');
  const [table, out] = ['answers.csv', 'new.sonde'].map((name) => join(folder, name));
  await sonde(['recover', path!, '--out', table]);
  expect(readFileSync(table, 'utf8')).toContain('4,44,answered,cloudy');
  expect((await sonde(['recover', path!, '--out', out])).stderr).toContain('Import "wells-may.csv" again');
  const { json } = await sonde(['update', out, wells, '--json']);
  expect(json).toMatchObject({ nodes: 25, labels: 1, changes: { kept: 1, related: true } });
});

test('a file that never was a project is refused', () => {
  expect(() => salvageProject(scratchFile('edges.sonde', 'source,target\n'.repeat(20)))).toThrow(/Sonde project/);
});
