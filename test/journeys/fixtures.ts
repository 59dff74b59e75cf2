import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test as base, expect, type Page } from '@playwright/test';
import { launchBrowserHost } from './hosts/browser';
import { electronIsAvailable, launchElectronHost } from './hosts/electron';
import type { RunningHost } from './hosts/running-host';

export interface HostOption {
  host: 'browser' | 'electron';
}

export interface Workbench {
  readonly page: Page;
  /** A scratch folder. New projects are saved in its subfolder `home`. */
  readonly folder: string;
  /** Writes a file there and returns its path. */
  file(name: string, content: string | Uint8Array): string;
  /** Answers the file dialog that `trigger` opens. */
  choose(path: string, trigger: () => Promise<unknown>): Promise<void>;
  /** Accepts the save that `trigger` starts, and returns the path of the file. */
  saved(trigger: () => Promise<unknown>): Promise<string>;
  /** Kills the program, starts it again, and returns the new page. */
  restart(): Promise<Page>;
}

/** Every journey runs in both hosts, and fails on an uncaught error, a breach of the CSP or an outside request. */
export const test = base.extend<HostOption & { workbench: Workbench }>({
  host: ['browser', { option: true }],

  workbench: async ({ host, context }, use, testInfo) => {
    testInfo.skip(host === 'electron' && !electronIsAvailable(), 'The Electron binary or a display is missing.');
    const folder = testInfo.outputPath('files');
    mkdirSync(folder, { recursive: true });
    const faults: string[] = [];
    const start = (): Promise<RunningHost> => {
      const setup = { folder, watch: (page: Page, origin: string) => watch(page, origin, faults) };
      return host === 'electron' ? launchElectronHost(setup) : launchBrowserHost(context, setup);
    };

    let running = await start();
    await use({
      get page() {
        return running.page;
      },
      folder,
      file(name, content) {
        writeFileSync(join(folder, name), content);
        return join(folder, name);
      },
      choose: (path, trigger) => running.choose(path, trigger),
      saved: (trigger) => running.saved(trigger),
      async restart() {
        await running.stop('SIGKILL');
        running = await start();
        return running.page;
      },
    });
    if (testInfo.status !== testInfo.expectedStatus) {
      await running.page.screenshot({ path: testInfo.outputPath('failure.png') }).catch(() => {});
    }
    await running.stop('SIGTERM');
    expect(faults).toEqual([]);
  },
});

function watch(page: Page, origin: string, faults: string[]) {
  const checkAddress = (url: string) => {
    const inside = /^(data|blob):/.test(url) || url.replace(/^ws/, 'http').startsWith(`${origin}/`);
    if (!inside) faults.push(`Outside request: ${url}`);
  };
  page.on('request', (request) => checkAddress(request.url()));
  page.on('websocket', (socket) => checkAddress(socket.url()));
  page.on('pageerror', (error) => faults.push(`Uncaught: ${error.stack ?? error.message}`));
  page.on('console', (message) => /Content Security Policy/.test(message.text()) && faults.push(message.text()));
}

export { expect };
