import { once } from 'node:events';
import { mkdtempSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { _electron, expect } from '@playwright/test';
import { installedElectron } from '../../../main/hosts/electron-binary';
import { hasDisplay } from '../../../main/hosts/display';
import { distPath } from '../../../main/paths';
import type { HostSetup, RunningHost } from './running-host';

export function electronIsAvailable() {
  return hasDisplay() && installedElectron() !== undefined;
}

/** Native dialogs cannot be clicked from a test, so they are replaced by their answers. */
export async function launchElectronHost({ folder, watch }: HostSetup): Promise<RunningHost> {
  const app = await _electron.launch({
    executablePath: installedElectron(),
    args: [distPath('..'), `--user-data-dir=${join(folder, 'profile')}`],
    env: { ...process.env, SONDE_HOME: join(folder, 'home') },
  });
  const page = await app.firstWindow();
  watch(page, 'sonde://app');
  await page.setViewportSize({ width: 1280, height: 720 });

  return {
    page,
    async choose(path, trigger) {
      await app.evaluate(({ dialog }, path) => {
        dialog.showOpenDialog = async () => ({ canceled: false, filePaths: [path] });
      }, path);
      await trigger();
    },
    async saved(trigger) {
      const target = mkdtempSync(join(folder, 'saved-'));
      await app.evaluate(({ dialog }, target) => {
        dialog.showSaveDialog = (async (_: unknown, { defaultPath = '' }) => ({
          canceled: false,
          filePath: `${target}/${defaultPath.split(/[\\/]/).pop()}`,
        })) as typeof dialog.showSaveDialog;
      }, target);
      await trigger();
      const written = () => readdirSync(target).find((name) => !name.startsWith('.') && !name.endsWith('.lock'));
      await expect.poll(written, { timeout: 60_000 }).toBeDefined();
      return join(target, written()!);
    },
    async stop(signal) {
      if (signal === 'SIGTERM') return app.close();
      const pids = await app.evaluate(({ app }) => app.getAppMetrics().map(({ pid }) => pid));
      const exited = once(app.process(), 'exit');
      for (const pid of pids) {
        try {
          process.kill(pid, signal);
        } catch {
          // It went with its parent.
        }
      }
      await exited;
    },
  };
}
