import { readFileSync } from 'node:fs';
import type { Page } from '@playwright/test';
import { ipc } from '../../main/hosts/electron/ipc';
import { distPath } from '../../main/paths';
import { expect, test } from './fixtures';

const button = (page: Page, name: string | RegExp) => page.getByRole('button', { name, exact: true });
const picks = (page: Page) => page.getByRole('list', { name: 'Picks' }).getByRole('listitem');

async function planOnKarate(page: Page) {
  await button(page, /karate/i).click();
  await button(page, 'Make plan').click();
  await expect(page.getByRole('contentinfo').getByRole('progressbar')).toBeHidden();
  await expect(page.getByRole('button', { name: /^Undo/ })).toBeEnabled();
  await expect(picks(page)).toHaveCount(10);
}

test('the work and its undo history outlive a reload and a kill', async ({ workbench }) => {
  await planOnKarate(workbench.page);
  await workbench.page.reload();
  await expect(picks(workbench.page)).toHaveCount(10);

  const page = await workbench.restart();
  await page
    .getByRole('region', { name: 'Recent projects' })
    .getByRole('button', { name: /^karate/i })
    .click();
  await expect(picks(page)).toHaveCount(10);
  await page.getByRole('button', { name: /^Undo/ }).click();
  await expect(picks(page)).toHaveCount(0);
});

test('a project is saved where the analyst likes, and opened from there', async ({ workbench }) => {
  const { page } = workbench;
  await planOnKarate(page);
  const fromProjectMenu = async (item: RegExp) => {
    await button(page, /^Project: /).click();
    await page.getByRole('menu').getByText(item).click();
  };
  const path = await workbench.saved(() => fromProjectMenu(/Save as|Download a copy/));
  await fromProjectMenu(/Close project/);
  await workbench.choose(path, () => button(page, 'Open a file…').click());
  await expect(picks(page)).toHaveCount(10);
});

test('the page runs behind the real preload script, on a message port', async ({ workbench, host }) => {
  test.skip(host === 'electron', 'There, every journey does.');
  const { page } = workbench;
  await page.addInitScript(
    `(function (require) { ${readFileSync(distPath('preload.cjs'), 'utf8')} })(() => (${standIn})(${JSON.stringify(ipc)}))`,
  );
  await page.reload();
  await planOnKarate(page);
  await page.evaluate(() => window.fromMenu({ kind: 'undo' }));
  await expect(picks(page)).toHaveCount(0);
  await button(page, /^Project: /).click();
  await expect(page.getByRole('menu')).toContainText('Save as…');
});

/** Runs in the page: as much of Electron as the preload script uses, with its port leading to the browser host. */
function standIn(channels: typeof ipc) {
  const listeners = new Map();
  window.fromMenu = (command) => listeners.get(channels.command)({}, command);
  function openPort() {
    const { port1, port2 } = new MessageChannel();
    const socket = Object.assign(new WebSocket(new URL('service', location.href)), { binaryType: 'arraybuffer' });
    socket.onmessage = ({ data }) => port1.postMessage(new Uint8Array(data));
    port1.onmessage = ({ data }) => socket.send(data);
    listeners.get(channels.port)({ ports: [port2] });
  }
  return {
    contextBridge: { exposeInMainWorld: (name, api) => (window[name] = api) },
    ipcRenderer: {
      on: (channel, listener) => listeners.set(channel, listener),
      invoke: async (channel) => channel === channels.port && openPort(),
    },
  };
}
