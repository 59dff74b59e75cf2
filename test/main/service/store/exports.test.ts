import { chmodSync, linkSync, lstatSync, readdirSync, readFileSync, statSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { writeAtomically } from '../../../../main/service/store/atomic-write';
import { scratchFile } from '../../../support/scratch';
import { startService } from '../../../support/service';
import { openGrid, savedProject } from './support';

test('an export that fails halfway leaves the older file and nothing else', async () => {
  const path = scratchFile('out.csv', 'older');
  function* failing() {
    yield 'x'.repeat(1e6);
    throw new Error('halfway');
  }
  await expect(writeAtomically(path, failing())).rejects.toThrow('halfway');
  expect(readFileSync(path, 'utf8')).toBe('older');
  expect(readdirSync(dirname(path))).toEqual(['out.csv']);
});

test('an export follows a link, keeps permissions, and keeps its pieces in order', async () => {
  const path = scratchFile('out.csv', 'older');
  chmodSync(path, 0o600);
  symlinkSync(path, `${path}.link`);
  await writeAtomically(`${path}.link`, ['é,', Buffer.from('b,'), 'c', 'd']);
  expect(readFileSync(path, 'utf8')).toBe('é,b,cd');
  expect(statSync(path).mode & 0o777).toBe(0o600);
  expect(lstatSync(`${path}.link`).isSymbolicLink()).toBe(true);
});

test('no export replaces a project or an input file, under any of its names', async () => {
  const { service, project, file, folder } = await startService();
  const input = await file('edges.csv', 'a,b\nb,c\n');
  await service.data.import({ file: input });
  linkSync(input, join(folder, 'alias.csv'));
  const write = (path: string) => service.project.writeFile({ path, content: 'x' });
  await expect(write(project().path!)).rejects.toThrow('the open project');
  await expect(write(await savedProject(0))).rejects.toThrow('a Sonde project');
  await expect(write(join(folder, 'alias.csv'))).rejects.toThrow('an input file');
  await expect(service.project.saveAs({ path: input })).rejects.toThrow('ends in .sonde');
  expect(readFileSync(input, 'utf8')).toBe('a,b\nb,c\n');
});

test('a place that cannot be written is named', async () => {
  const { service, folder } = await openGrid();
  const write = (path: string) => service.project.writeFile({ path, content: 'x' });
  await expect(write(join(folder, 'missing', 'out.csv'))).rejects.toThrow(/Cannot write .*out.csv: there is no such/);
  await expect(write(folder)).rejects.toThrow('it is a folder');
});
