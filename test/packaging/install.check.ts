import { cpSync, existsSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { test } from 'vitest';
import { scratchFile, scratchFolder } from '../support/scratch';
import { expectWorking, root, run } from './installed';

async function expectInstallToWork(source: string) {
  const folder = scratchFolder();
  scratchFile('package.json', '{}', folder);
  run('npm', ['install', '--no-audit', '--no-fund', source], folder);
  // The dependencies are declared for `npm audit`. Sonde runs on its bundled copies.
  for (const name of readdirSync(join(folder, 'node_modules')))
    if (name !== 'sonde' && name !== '.bin') rmSync(join(folder, 'node_modules', name), { recursive: true });
  await expectWorking(join(folder, 'node_modules', '.bin', 'sonde'));
}

test('the packed tarball installs into an empty folder, and needs no other package', async () => {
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
