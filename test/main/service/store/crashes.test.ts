import { readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { open } from 'node:fs/promises';
import { basename, dirname } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { expect, test, vi } from 'vitest';
import { HEADER_LENGTH } from '../../../../main/service/store/log-format';
import { scratchFile } from '../../../support/scratch';
import { startService } from '../../../support/service';
import { answer, openGrid, savedLabels, savedProject, startWriter, upTo } from './support';

test('a kill during appends and compactions loses no confirmed answer, and leaves no lock in the way', async () => {
  const path = await savedProject(0);
  for (const lifetime of [0, 15, 40, 90, 170, 260]) {
    const { child, lines, started, ended } = startWriter(path);
    await started;
    await delay(lifetime);
    child.kill('SIGKILL');
    await ended;
    const confirmed = Number(lines.at(-1)) + 1;
    const labels = savedLabels(path);
    expect(labels).toEqual(upTo(labels.length));
    expect(labels.length - confirmed).toBeOneOf([0, 1]);
  }
  const { service } = await startService();
  await service.project.open({ path });
  await service.project.close();
  expect(readdirSync(dirname(path)).filter((name) => name !== '.recent.json')).toEqual([basename(path)]);
}, 180_000);

test('an edit cut off at any byte is dropped, and the next one takes its place', async () => {
  const { opened, path } = await openGrid();
  await answer(opened, 0);
  const before = readFileSync(path);
  await answer(opened, 1);
  const appended = readFileSync(path).subarray(before.length);
  const torn = scratchFile('torn.sonde', '');
  for (let cut = 1; cut < appended.length; cut++) {
    writeFileSync(torn, Buffer.concat([before, appended.subarray(0, cut)]));
    expect(savedLabels(torn)).toEqual([0]);
  }

  const { service, project } = await startService();
  expect((await service.project.open({ path: torn })).warnings).toHaveLength(1);
  await service.project.rename({ name: 'After' });
  await service.project.close();
  expect((await service.project.open({ path: torn })).warnings).toEqual([]);
  expect(project().document.name).toBe('After');
});

test('after a power cut, zeros at the end are dropped and a mark that lags behind loses nothing', async () => {
  const { opened, path } = await openGrid();
  const oldHeader = readFileSync(path).subarray(0, HEADER_LENGTH);
  await answer(opened, 0);
  const bytes = Buffer.concat([oldHeader, readFileSync(path).subarray(HEADER_LENGTH), Buffer.alloc(4096)]);
  expect(savedLabels(scratchFile('cut.sonde', bytes))).toEqual([0]);
});

test('a disk that really takes no more bytes fails the edit and keeps the rest', async () => {
  const path = await savedProject(0);
  const { lines, ended } = startWriter(path, { limitBlocks: '1000' });
  await ended;
  expect(lines.at(-1)).toMatch(/^io: Cannot save .*larger than this disk allows/);
  expect(lines.length).toBeGreaterThan(1);
  expect(savedLabels(path)).toEqual(upTo(lines.length - 1));
});

test.each(['write', 'datasync'] as const)(
  'a full disk at %s changes nothing, and work goes on once there is room',
  async (step) => {
    const { opened, path, project } = await openGrid();
    await answer(opened, 0);
    const { size } = statSync(path);
    const handle = await open(path);
    await handle.close();
    const full = vi
      .spyOn(Object.getPrototypeOf(handle), step)
      .mockRejectedValueOnce(Object.assign(new Error(), { code: 'ENOSPC' }));

    await expect(answer(opened, 9)).rejects.toMatchObject({
      code: 'io',
      message: expect.stringContaining('disk is full'),
    });
    full.mockRestore();
    expect(statSync(path).size).toBe(size);
    expect(project().document.questions[0].answers).toHaveLength(1);
    await answer(opened, 1);
    expect(savedLabels(path)).toEqual([0, 1]);
  },
);
