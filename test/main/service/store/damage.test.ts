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
import { sonde } from '../../../support/cli';
import { scratchFile } from '../../../support/scratch';
import { openGrid, savedLabels, savedProject } from './support';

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
