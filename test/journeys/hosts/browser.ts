import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import type { BrowserContext } from '@playwright/test';
import { distPath } from '../../../main/paths';
import type { HostSetup, RunningHost } from './running-host';

/** Runs `sonde serve`, with its projects and temporary files in the folder. */
export async function startServer(folder: string) {
  const server = spawn(process.execPath, [distPath('cli.js'), 'serve', '--no-open', '--port', '0', '--json'], {
    env: { ...process.env, SONDE_HOME: join(folder, 'home'), TMPDIR: folder },
  });
  let log = '';
  server.stderr.on('data', (text) => (log += text));
  const exited = once(server, 'exit');
  const [line] = await Promise.race([
    once(createInterface(server.stdout), 'line'),
    exited.then(() => Promise.reject(new Error(`The server did not start:\n${log}`))),
  ]);
  return { url: JSON.parse(line).url as string, server, exited };
}

export async function launchBrowserHost(context: BrowserContext, { folder, watch }: HostSetup): Promise<RunningHost> {
  const { url, server, exited } = await startServer(folder);
  const page = await context.newPage();
  watch(page, new URL(url).origin);
  await page.goto(url);

  return {
    page,
    async choose(path, trigger) {
      const [chooser] = await Promise.all([page.waitForEvent('filechooser'), trigger()]);
      await chooser.setFiles(path);
    },
    async saved(trigger) {
      const [download] = await Promise.all([page.waitForEvent('download', { timeout: 60_000 }), trigger()]);
      const path = join(mkdtempSync(join(folder, 'saved-')), download.suggestedFilename());
      await download.saveAs(path);
      return path;
    },
    async stop(signal) {
      server.kill(signal);
      await page.close();
      await exited;
    },
  };
}
