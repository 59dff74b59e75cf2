import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { runInNewContext } from 'node:vm';
import { createBirpc } from 'birpc';
import { expect, test, vi } from 'vitest';
import { createClient } from '../../../core/client/client';
import { decode, encode } from '../../../core/codec';
import { ipc } from '../../../main/hosts/electron/ipc';
import { GAVE_UP } from '../../../main/hosts/exit-status';
import { distPath } from '../../../main/paths';
import { savedProject } from '../service/store/support';
import { scratchFile, scratchFolder } from '../../support/scratch';
import { launchDesktop, type FakePort } from './fake-electron';

const soon = (check: () => unknown) => vi.waitFor(check, { timeout: 20_000 });

async function connectPage(desktop: ReturnType<typeof launchDesktop>) {
  await desktop.invoke(ipc.port);
  const port: FakePort = desktop.windows[0].webContents.postMessage.mock.lastCall[2][0];
  const { service } = createClient(
    (events) =>
      createBirpc(events, {
        post: (message) => port.postMessage(encode(message)),
        on: (receive) => port.on('message', ({ data }) => receive(decode(data))),
      }),
    () => crypto.randomUUID(),
  );
  port.start();
  return service;
}

test('the window is sandboxed and isolated, on its own scheme, and can go nowhere', async () => {
  const desktop = launchDesktop();
  expect(desktop.app.enableSandbox).not.toHaveBeenCalled();
  expect(desktop.protocol.registerSchemesAsPrivileged).toHaveBeenCalled();
  expect(desktop.utilityProcess.fork).not.toHaveBeenCalled();

  const { options, webContents, loadURL } = await desktop.becomeReady();
  expect(options.webPreferences).toMatchObject({
    sandbox: true,
    contextIsolation: true,
    nodeIntegration: false,
    spellcheck: false,
  });
  expect(loadURL).toHaveBeenCalledWith('sonde://app/');
  expect(
    [options.webPreferences.preload, options.icon, desktop.utilityProcess.fork.mock.lastCall[0]].every(existsSync),
  ).toBe(true);
  expect(webContents.setWindowOpenHandler.mock.lastCall[0]({})).toEqual({ action: 'deny' });
  const preventDefault = vi.fn();
  ['will-frame-navigate', 'will-attach-webview'].forEach((name) => webContents.emit(name, { preventDefault }));
  expect(preventDefault).toHaveBeenCalledTimes(2);
});

test('the session serves the built page, and refuses permissions and every other address', async () => {
  const { session, becomeReady } = launchDesktop();
  await becomeReady();
  const isCancelled = (url: string) =>
    new Promise((answer) => session.webRequest.onBeforeRequest.mock.lastCall[0]({ url }, answer));
  expect(await isCancelled('sonde://app/index.html')).toEqual({ cancel: false });
  for (const url of ['https://elsewhere.example/', 'file:///notes.txt', 'sonde://app.elsewhere/'])
    expect(await isCancelled(url)).toEqual({ cancel: true });
  expect(session.setPermissionCheckHandler.mock.lastCall[0](null, 'media')).toBe(false);

  const [, serve] = session.protocol.handle.mock.lastCall;
  const page = await serve({ url: 'sonde://app/' });
  expect(page.headers.get('content-security-policy')).toContain("script-src 'self'");
  const script = /<script[^>]* src="\.([^"]+)"/.exec(await page.text())![1];
  expect((await serve({ url: `sonde://app${script}` })).headers.get('content-type')).toBe('text/javascript');
  for (const url of ['sonde://app/..%2fcli.js', 'sonde://app/%', 'sonde://other/'])
    expect((await serve({ url })).status).toBe(404);
});

test("every channel refuses a sender that is not the workbench's top frame", async () => {
  const desktop = launchDesktop();
  await desktop.becomeReady();
  expect(desktop.handlers.size).toBe(5);
  for (const channel of desktop.handlers.keys()) {
    for (const frame of [
      null,
      { origin: 'https://elsewhere.example', parent: null },
      { origin: 'sonde://app', parent: {} },
    ]) {
      await expect(desktop.invoke(channel, undefined, frame)).rejects.toThrow('only for the workbench');
    }
  }
});

test('a file goes from the open dialog to an export, and no other path does', async () => {
  const desktop = launchDesktop();
  const window = await desktop.becomeReady();
  const service = await connectPage(desktop);
  const file = scratchFile('star.csv', 'source,target\na,hub\nb,hub\nc,hub\n');
  await expect(service.data.import({ file })).rejects.toThrow('not a file that you chose');
  expect(desktop.menuItem('&File', 'Save As…').enabled).toBe(false);

  desktop.dialog.showOpenDialog.mockResolvedValue({ canceled: false, filePaths: [file] });
  await service.data.import({ file: await desktop.invoke(ipc.chooseFile) });
  await service.plan.select({});
  desktop.dialog.showSaveDialog.mockResolvedValue({ canceled: false, filePath: join(desktop.home, 'picks') });
  await service.plan.export({ path: await desktop.invoke(ipc.chooseTarget, { name: 'plan.csv' }) });
  expect(readFileSync(join(desktop.home, 'picks.csv'), 'utf8')).toContain('hub');

  expect(window.setTitle).toHaveBeenLastCalledWith('star – Sonde');
  expect(desktop.menuItem('&File', 'Open Recent').submenu[0].label).toBe(join(desktop.home, 'star.sonde'));
  await desktop.invoke(ipc.listen);
  desktop.menuItem('&File', 'Save As…').click();
  expect(window.webContents.send).toHaveBeenLastCalledWith(ipc.command, { kind: 'save-as' });
});

test.each(['argument', 'unpackaged argument', 'open-file', 'second-instance'])(
  'a project given by %s reaches the page once it listens',
  async (way) => {
    const path = await savedProject(1);
    const argv = { argument: ['sonde', '--flag', path], 'unpackaged argument': ['electron', '.', path] }[way];
    const desktop = launchDesktop({ argv, isPackaged: way !== 'unpackaged argument' });
    if (way === 'open-file') desktop.app.emit(way, { preventDefault() {} }, path);
    const { webContents } = await desktop.becomeReady();
    if (way === 'second-instance') desktop.app.emit(way, {}, [], '', { file: path });
    expect(webContents.send).not.toHaveBeenCalled();
    await desktop.invoke(ipc.listen);
    await soon(() =>
      expect(webContents.send).toHaveBeenCalledExactlyOnceWith(ipc.command, { kind: 'open-file', path }),
    );
    expect(await (await connectPage(desktop)).project.open({ path })).toEqual({ warnings: [] });
  },
);

test('a second launch hands over its file and quits', async () => {
  const { app, home, becomeReady } = launchDesktop({ argv: ['sonde', 'mine.sonde'], firstInstance: false });
  expect(await becomeReady()).toBeUndefined();
  expect(app.requestSingleInstanceLock).toHaveBeenCalledWith({ file: join(home, 'mine.sonde') });
  expect(app.exit).toHaveBeenCalledWith(0);
});

test('a dead service is started again on the same project, and quitting releases the lock', async () => {
  const desktop = launchDesktop();
  const window = await desktop.becomeReady();
  const service = await connectPage(desktop);
  await service.project.openExample({ id: 'karate' });
  await service.project.rename({ name: 'Kept' });
  await soon(() => expect(window.setTitle).toHaveBeenLastCalledWith('Kept – Sonde'));
  window.setTitle.mockClear();

  await desktop.children[0].die();
  await soon(() => expect(window.setTitle).toHaveBeenLastCalledWith('Kept – Sonde'));
  expect(desktop.dialog.showMessageBox).toHaveBeenCalledOnce();

  const lock = join(desktop.home, 'Karate club.sonde.lock');
  expect(existsSync(lock)).toBe(true);
  desktop.app.quit();
  await soon(() => expect(desktop.app.exit).toHaveBeenCalledWith(0));
  expect(existsSync(lock)).toBe(false);
  expect(desktop.children).toHaveLength(2);
});

test('the window shows without waiting for its page, and a second launch brings it forward', async () => {
  const desktop = launchDesktop();
  const window = await desktop.becomeReady();
  expect(window.options.show).not.toBe(false);
  window.isMinimized.mockReturnValue(true);
  desktop.app.emit('second-instance', {}, [], '', {});
  await soon(() => expect(window.show).toHaveBeenCalled());
  expect(window.restore).toHaveBeenCalled();
});

test('a service that keeps dying ends the process, with a status that says so', async () => {
  const desktop = launchDesktop();
  await desktop.becomeReady();
  for (const death of [0, 1, 2]) await desktop.children[death].die();
  expect(desktop.dialog.showErrorBox).toHaveBeenCalledOnce();
  await soon(() => expect(desktop.app.exit).toHaveBeenCalledExactlyOnceWith(GAVE_UP));
});

test('so does a page that dies before it has started, while one that had started is loaded again', async () => {
  const desktop = launchDesktop();
  const { webContents, reload } = await desktop.becomeReady();
  await desktop.invoke(ipc.listen);
  webContents.emit('render-process-gone', {}, { reason: 'crashed' });
  expect(reload).toHaveBeenCalledOnce();
  webContents.emit('render-process-gone', {}, { reason: 'crashed' });
  await soon(() => expect(desktop.app.exit).toHaveBeenCalledExactlyOnceWith(GAVE_UP));
});

test.each([0, 1])('closing over unsaved answers asks, and takes button %i at its word', async (button) => {
  const desktop = launchDesktop();
  const { webContents } = await desktop.becomeReady();
  desktop.dialog.showMessageBoxSync.mockReturnValue(button);
  const closeAnyway = vi.fn();
  webContents.emit('will-prevent-unload', { preventDefault: closeAnyway });
  expect(closeAnyway).toHaveBeenCalledTimes(button);
});

test('Save As moves the project, starts where the last dialog ended, and replaces no file unasked', async () => {
  const desktop = launchDesktop();
  const window = await desktop.becomeReady();
  const service = await connectPage(desktop);
  await service.project.openExample({ id: 'karate' });
  const choose = (answer: object) => {
    desktop.dialog.showSaveDialog.mockResolvedValue(answer);
    return desktop.invoke(ipc.chooseTarget, { name: 'a/b.sonde' });
  };
  expect(await choose({ canceled: true, filePath: '' })).toBeUndefined();
  desktop.dialog.showOpenDialog.mockResolvedValue({ canceled: true, filePaths: [] });
  expect(await desktop.invoke(ipc.chooseFile)).toBeUndefined();

  const folder = scratchFolder();
  const path = await choose({ canceled: false, filePath: join(folder, 'moved') });
  expect(path).toBe(join(folder, 'moved.sonde'));
  await service.project.saveAs({ path, overwrite: true });
  await service.project.rename({ name: 'Moved' });
  await soon(() => expect(window.setTitle).toHaveBeenLastCalledWith('Moved – Sonde'));
  desktop.menuItem('&File', 'Show in Folder').click();
  expect(desktop.shell.showItemInFolder).toHaveBeenCalledWith(path);

  writeFileSync(join(folder, 'other.sonde'), 'not asked about');
  expect(await choose({ canceled: false, filePath: join(folder, 'other') })).toBe(join(folder, 'other'));
  expect(desktop.dialog.showSaveDialog.mock.lastCall[1].defaultPath).toBe(join(folder, 'a b.sonde'));
});

test('the built preload needs only what a sandbox offers, and hands the page no part of Electron', () => {
  const exposed = {};
  const ipcRenderer = { on: vi.fn(), invoke: vi.fn() };
  const contextBridge = { exposeInMainWorld: (name: string, api: object) => (exposed[name] = api) };
  const require = vi.fn(() => ({ contextBridge, ipcRenderer }));
  runInNewContext(readFileSync(distPath('preload.cjs'), 'utf8'), { require });
  expect(require).toHaveBeenCalledExactlyOnceWith('electron');

  const listener = vi.fn();
  exposed.sondeDesktop.onCommand(listener);
  ipcRenderer.on.mock.lastCall[1]({ sender: ipcRenderer }, { kind: 'undo' });
  expect(listener).toHaveBeenCalledExactlyOnceWith({ kind: 'undo' });
});
