import { readdirSync, readFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { afterEach, expect, test, vi } from 'vitest';
import { scratchFile } from '../../../support/scratch';
import { startService } from '../../../support/service';
import { openGrid, savedProject } from './support';

/** Windows' refusals, which no other system can be brought to give. `fs.access` sees none of them. */
const refused = await vi.hoisted(async () => {
  const { default: fs } = await import('node:fs');
  const { syncBuiltinESMExports } = await import('node:module');
  const refused = { renames: 0, path: '' };
  const refusal = (syscall: string) => Object.assign(new Error('EPERM'), { code: 'EPERM', syscall });
  const [{ rename }, { open, mkdtemp }] = [fs, fs.promises];
  fs.rename = (from, to, done) =>
    to.endsWith('.csv') && refused.renames-- > 0 ? done(refusal('rename')) : rename(from, to, done);
  fs.promises.open = (path, flags, mode) =>
    path === refused.path && flags !== 'r' ? Promise.reject(refusal('open')) : open(path, flags, mode);
  fs.promises.mkdtemp = (path) =>
    `${refused.path}` === path.replace(/[\\/][^\\/]*$/, '') ? Promise.reject(refusal('mkdtemp')) : mkdtemp(path);
  syncBuiltinESMExports();
  return refused;
});
afterEach(() => void Object.assign(refused, { renames: 0, path: '' }));

test('an export waits for a virus scanner to let go', async () => {
  const { service } = await openGrid();
  const path = scratchFile('out.csv', 'older');
  refused.renames = 3;
  await service.project.writeFile({ path, content: 'newer' });
  expect(readFileSync(path, 'utf8')).toBe('newer');
});

test('an export over a file that a spreadsheet has open says so, and leaves it alone', async () => {
  const { service } = await openGrid();
  const path = scratchFile('out.csv', 'older');
  refused.renames = Infinity;
  await expect(service.project.writeFile({ path, content: 'newer' })).rejects.toThrow('another program has it open');
  expect(readFileSync(path, 'utf8')).toBe('older');
  expect(readdirSync(dirname(path))).toEqual(['out.csv']);
});

test.each(['file', 'folder'])('a project whose %s an access list protects opens as a copy', async (what) => {
  const path = await savedProject(1);
  const { service, project } = await startService();
  refused.path = what === 'file' ? path : dirname(path);
  expect((await service.project.open({ path })).warnings[0]).toContain('is read-only');
  expect(project().path).not.toBe(path);
});
