import { resolve } from 'node:path';
import type { BrowserWindow } from 'electron';
import { darkTheme, lightTheme } from '../../../core/charts/theme';
import type { HostCommand } from '../../../core/contract/desktop';
import { distPath } from '../../paths';
import { GAVE_UP } from '../exit-status';
import type { ElectronApi } from './api';
import { handleDialogs } from './dialogs';
import { handleFromWorkbench, hardenApp, hardenSession, webPreferences } from './hardening';
import { ipc } from './ipc';
import { menuTemplate } from './menu';
import { ORIGIN } from './pages';
import type { DesktopStatus } from './service-messages';
import { ServiceProcess } from './service-process';

export interface Launch {
  argv: string[];
  cwd: string;
  platform: NodeJS.Platform;
}

/** One window on one project. A second launch hands its file to the first. */
export async function startDesktop(electron: ElectronApi, { argv, cwd, platform }: Launch): Promise<void> {
  const { app } = electron;
  // Unpackaged, the first argument is the app's own folder.
  const named = argv.slice(1).filter((argument) => !argument.startsWith('-'))[app.isPackaged ? 0 : 1];
  const file = named && resolve(cwd, named);
  if (!app.requestSingleInstanceLock({ file })) return app.quit();
  hardenApp(electron);

  // macOS can send a file before the app is ready.
  const desktop = app.whenReady().then(() => new Desktop(electron, platform));
  const bringUp = async (path?: string): Promise<void> => (await desktop).bringUp(path);
  app.on('open-file', (event, path) => {
    event.preventDefault();
    void bringUp(path);
  });
  app.on('second-instance', (_event, _argv, _cwd, data) => void bringUp((data as { file?: string } | undefined)?.file));
  app.on('window-all-closed', () => app.quit());
  await (file ? bringUp(file) : desktop);
}

class Desktop {
  private readonly window: BrowserWindow;
  private readonly service: ServiceProcess;
  /** Commands wait here until the page listens. */
  private waiting: HostCommand[] | undefined = [];

  constructor(
    private readonly electron: ElectronApi,
    private readonly platform: NodeJS.Platform,
  ) {
    hardenSession(electron);
    this.service = new ServiceProcess(electron, {
      onStatus: (status) => this.show(status),
      onDeath: (restarted) => this.reportDeath(restarted),
    });
    this.window = this.createWindow();
    this.show({ recent: [] });
    handleDialogs(electron, this.window, this.service);
    handleFromWorkbench(electron, ipc.port, (_, { sender }) =>
      sender.postMessage(ipc.port, null, [this.service.openPort()]),
    );
    handleFromWorkbench(electron, ipc.listen, () => {
      const commands = this.waiting ?? [];
      this.waiting = undefined;
      commands.forEach((command) => this.send(command));
    });
    electron.app.once('will-quit', (event) => {
      event.preventDefault();
      void this.exit(0);
    });
    void this.window.loadURL(`${ORIGIN}/`);
  }

  async bringUp(path?: string): Promise<void> {
    if (this.window.isDestroyed()) return;
    if (this.window.isMinimized()) this.window.restore();
    this.window.show();
    if (!path) return;
    await this.service.allow(path, 'read');
    this.send({ kind: 'open-file', path });
  }

  private createWindow(): BrowserWindow {
    const window = new this.electron.BrowserWindow({
      title: 'Sonde',
      width: 1440,
      height: 900,
      minWidth: 1024,
      minHeight: 640,
      // Shown at once, in the page's colour: on Wayland a hidden window may never get `ready-to-show`.
      backgroundColor: (this.electron.nativeTheme.shouldUseDarkColors ? darkTheme : lightTheme).background,
      icon: distPath('icon.png'),
      webPreferences,
    });
    window.on('page-title-updated', (event) => event.preventDefault());
    // A page with unsaved answers refuses to unload. A browser then asks, but Electron would only stay open.
    window.webContents.on('will-prevent-unload', (event) => {
      const choice = this.electron.dialog.showMessageBoxSync(window, {
        type: 'warning',
        message: 'Some answers are not saved yet.',
        buttons: ['Keep Open', 'Close Anyway'],
      });
      if (choice === 1) event.preventDefault();
    });
    window.webContents.on('render-process-gone', (_, { reason }) => {
      if (reason === 'clean-exit') return;
      // The page holds no work of its own. One that died before it had started would only die again.
      if (this.waiting) return this.giveUp('The window could not be started.');
      this.waiting = [];
      window.reload();
    });
    return window;
  }

  private send(command: HostCommand): void {
    if (this.waiting) this.waiting.push(command);
    else if (!this.window.isDestroyed()) this.window.webContents.send(ipc.command, command);
  }

  private show(status: DesktopStatus): void {
    if (this.window.isDestroyed()) return;
    const { app, Menu, shell } = this.electron;
    const actions = {
      command: (command: HostCommand) => this.send(command),
      openFile: (path: string) => void this.bringUp(path),
      reveal: (path: string) => shell.showItemInFolder(path),
    };
    Menu.setApplicationMenu(Menu.buildFromTemplate(menuTemplate(status, actions, this.platform)));
    this.window.setTitle(status.project ? `${status.project.name} – Sonde` : 'Sonde');
    if (this.platform === 'darwin') this.window.setRepresentedFilename(status.project?.path ?? '');
    if (status.project && this.platform !== 'linux') app.addRecentDocument(status.project.path);
  }

  private reportDeath(restarted: boolean): void {
    if (!restarted) return this.giveUp("Sonde's computations keep stopping.");
    if (this.window.isDestroyed()) return;
    void this.electron.dialog.showMessageBox(this.window, {
      type: 'warning',
      message: 'A computation stopped, probably for lack of memory.',
      detail: 'Sonde has started again. Every confirmed edit is saved.',
    });
  }

  private giveUp(cause: string): void {
    this.electron.dialog.showErrorBox('Sonde has to close', `${cause} Every confirmed edit is saved.`);
    void this.exit(GAVE_UP);
  }

  /** Not `app.quit()`, which has no status, and is ignored while Electron is still handling `will-quit`. */
  private async exit(status: number): Promise<void> {
    await this.service.stop();
    this.electron.app.exit(status);
  }
}
