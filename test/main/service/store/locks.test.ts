import * as writable from '../../../../main/service/store/writable';
import { copyFileSync, mkdirSync, renameSync, rmSync, symlinkSync, utimesSync, writeFileSync } from 'node:fs';
import { hostname } from 'node:os';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { sonde } from '../../../support/cli';
import { scratchFile } from '../../../support/scratch';
import { startService } from '../../../support/service';
import { answer, openGrid, savedLabels, savedProject } from './support';

test('a second program is told, can read, and cannot write', async () => {
  const { opened, path, folder } = await openGrid();
  await answer(opened, 0);
  const link = join(folder, 'link.sonde');
  symlinkSync(path, link);
  const edges = scratchFile('edges.csv', 'a,b\nb,c\n');

  for (const args of [
    ['undo', path],
    ['undo', link],
    ['new', edges, '--out', path, '--force'],
  ]) {
    expect(await sonde(args)).toMatchObject({
      status: 2,
      stderr: expect.stringContaining(`another Sonde (process ${process.pid})`),
    });
  }
  expect((await sonde(['inspect', path, '--json'])).json.labels).toBe(1);
  await answer(opened, 1);
  expect(savedLabels(path)).toEqual([0, 1]);
});

test('of openers that arrive together, no two win', async () => {
  const path = await savedProject(0);
  const services = await Promise.all([1, 2, 3, 4].map(() => startService()));
  const outcomes = await Promise.allSettled(services.map(({ service }) => service.project.open({ path })));
  expect(outcomes.filter(({ status }) => status === 'fulfilled')).toHaveLength(1);
});

test.runIf(process.platform === 'linux')('a claim does not block once its pid belongs to another process', async () => {
  const path = await savedProject(0);
  mkdirSync(`${path}.lock`);
  writeFileSync(`${path}.lock/claim_${process.pid}_1_x_${hostname()}`, '');
  const { service, project } = await startService();
  await service.project.open({ path });
  expect(project().path).toBe(path);
});

test("another machine's claim holds until it falls silent", async () => {
  const path = await savedProject(0);
  mkdirSync(`${path}.lock`);
  const claim = `${path}.lock/claim_7__x_other-desk`;
  writeFileSync(claim, '');
  const { service, project } = await startService();
  await expect(service.project.open({ path })).rejects.toThrow('on other-desk');
  utimesSync(claim, 0, 0);
  await service.project.open({ path });
  expect(project().path).toBe(path);
});

test('a file replaced behind the lock is not written over, and the work can be saved elsewhere', async () => {
  const { opened, service, path, folder } = await openGrid();
  await answer(opened, 7);
  copyFileSync(await savedProject(2), `${path}.new`);
  renameSync(`${path}.new`, path);
  await expect(answer(opened, 8)).rejects.toThrow('changed by another program');
  await service.project.saveAs({ path: join(folder, 'mine.sonde') });
  expect(savedLabels(path)).toEqual([0, 1]);
  expect(savedLabels(join(folder, 'mine.sonde'))).toEqual([7]);
});

test('a sync program that puts back the same bytes disturbs nothing', async () => {
  const { opened, path } = await openGrid();
  copyFileSync(path, `${path}.new`);
  renameSync(`${path}.new`, path);
  await answer(opened, 0);
  expect(savedLabels(path)).toEqual([0]);
});

test('a read-only project is worked on as a copy, and the analyst is told', async () => {
  const path = await savedProject(1);
  // File permissions do not bind root, as whom tests may run.
  vi.spyOn(writable, 'isWritable').mockResolvedValueOnce(false);
  const { service, project, folder } = await startService();
  expect((await service.project.open({ path })).warnings).toEqual([expect.stringContaining('is read-only')]);
  expect(project().path).toBe(join(folder, 'Test.sonde'));
});

test('a file deleted while open is written again by the next edit', async () => {
  const { opened, path } = await openGrid();
  await answer(opened, 0);
  rmSync(path);
  rmSync(`${path}.lock`, { recursive: true });
  await answer(opened, 1);
  expect(savedLabels(path)).toEqual([0, 1]);
});
