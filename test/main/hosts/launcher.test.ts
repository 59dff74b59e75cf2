import { chmodSync, mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeEach, describe, expect, test, vi } from 'vitest';
import { GAVE_UP } from '../../../main/hosts/exit-status';
import { runDesktop, splitArguments } from '../../../main/hosts/launcher';
import { scratchFile, scratchFolder } from '../../support/scratch';

/** A package whose Electron is a shell script. */
function installed(script: string) {
  const folder = scratchFolder();
  mkdirSync(join(folder, 'dist'));
  scratchFile('path.txt', 'electron', folder);
  chmodSync(scratchFile('electron', `#!/bin/sh\n${script}`, join(folder, 'dist')), 0o755);
  return { folder };
}

beforeEach(() => {
  const write = vi.spyOn(process.stderr, 'write').mockReturnValue(true);
  return () => write.mockRestore();
});

test("each host gets the file and its own flags, and none of the other's", () => {
  expect(splitArguments(['--no-sandbox', '--port', '80', 'my.sonde', '--ozone-platform=x11', '--no-open'])).toEqual({
    desktop: ['my.sonde', '--no-sandbox', '--ozone-platform=x11'],
    browser: ['my.sonde', '--port=80', '--no-open'],
  });
});

describe.skipIf(process.platform === 'win32')('the browser takes over', () => {
  test('not when the window is closed', async () => {
    expect(await runDesktop([], installed('exit 0'))).toBe(0);
  });

  test('when the window has given up, or never opened', async () => {
    expect(await runDesktop([], installed(`exit ${GAVE_UP}`))).toEqual({ cause: 'The window had to close' });
    expect(await runDesktop([], installed('exit 127'))).toEqual({ cause: 'Electron could not start' });
  });

  test('with the command that mends the sandbox helper', async () => {
    const { folder } = installed('echo "FATAL: The SUID sandbox helper binary was found, but" >&2; exit 133');
    const { remedy } = await runDesktop([], { folder });
    expect(remedy).toContain(`sudo chmod 4755 '${join(folder, 'dist', 'chrome-sandbox')}'`);
  });
});

test("the installer is told of npm's proxy, and its failure comes with a way out", async () => {
  const folder = scratchFolder();
  scratchFile('install.js', `require('fs').writeFileSync(__dirname + '/env', JSON.stringify(process.env))`, folder);
  const { remedy } = await runDesktop([], { folder, env: { npm_config_https_proxy: 'the proxy' } });
  expect(remedy).toContain('HTTPS_PROXY');
  expect(JSON.parse(readFileSync(join(folder, 'env'), 'utf8'))).toMatchObject({
    ELECTRON_GET_USE_PROXY: 'true',
    https_proxy: 'the proxy',
  });
});
