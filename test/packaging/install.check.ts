import { cpSync, existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { scratchFile, scratchFolder } from '../support/scratch';
import { expectWorking, root, run } from './installed';

async function expectInstallToWork(source: string) {
  const folder = scratchFolder();
  scratchFile('package.json', '{}', folder);
  run('npm', ['install', '--no-audit', '--no-fund', source], folder);
  expect(readdirSync(join(folder, 'node_modules')).filter((name) => !name.startsWith('.'))).toEqual(['sonde']);
  await expectWorking(join(folder, 'node_modules', '.bin', 'sonde'));
}

test('the packed tarball installs into an empty folder, with no dependencies', async () => {
  const folder = scratchFolder();
  run('npm', ['pack', '--pack-destination', folder], root);
  await expectInstallToWork(join(folder, readdirSync(folder)[0]));
});

test('a git URL installs into an empty folder, building on the way', async () => {
  const repository = scratchFolder();
  const files = run('git', ['ls-files', '-z', '--cached', '--others', '--exclude-standard'], root).split('\0');
  for (const file of files) if (file && existsSync(join(root, file))) cpSync(join(root, file), join(repository, file));
  const git = (...args: string[]) =>
    run('git', ['-c', 'user.name=test', '-c', 'user.email=test@localhost', ...args], repository);
  git('init');
  git('add', '--all');
  git('commit', '--message', 'The working tree');
  await expectInstallToWork(`git+${pathToFileURL(repository)}`);
});
