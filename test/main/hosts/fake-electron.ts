import { EventEmitter } from 'node:events';
import { onTestFinished, vi } from 'vitest';
import { startDesktop } from '../../../main/hosts/electron/desktop';
import { hostService } from '../../../main/hosts/electron/service-host';
import { scratchFolder } from '../../support/scratch';

/** Like Electron's ports: messages are cloned, delivered later, and queued until `start`. */
export class FakePort extends EventEmitter {
  other!: FakePort;
  private queue: unknown[] | undefined = [];
  postMessage(data: unknown) {
    const event = { data: structuredClone(data), ports: [] };
    setImmediate(() => (this.other.queue ? this.other.queue.push(event) : this.other.emit('message', event)));
  }
  start() {
    const queued = this.queue ?? [];
    this.queue = undefined;
    queued.forEach((event) => this.emit('message', event));
  }
  close() {
    this.other.emit('close');
  }
}

class FakeChannel {
  port1 = new FakePort();
  port2 = new FakePort();
  constructor() {
    [this.port1.other, this.port2.other] = [this.port2, this.port1];
  }
}

/** Runs the real service host in this process. */
class FakeUtilityProcess extends EventEmitter {
  private readonly parentPort = Object.assign(new EventEmitter(), {
    postMessage: (message: unknown) => setImmediate(() => this.alive && this.emit('message', structuredClone(message))),
  });
  alive = true;
  constructor(home: string) {
    super();
    hostService(this.parentPort, home);
  }
  postMessage(message: unknown, ports: FakePort[] = []) {
    setImmediate(() => this.parentPort.emit('message', { data: structuredClone(message), ports }));
  }
  /** Lets go of the project's lock, as a process's death does. */
  async die() {
    this.alive = false;
    await new Promise((resolve) => {
      this.parentPort.postMessage = (message) => message.i === 'last' && resolve(undefined);
      this.postMessage({ t: 'q', i: 'last', m: 'close', a: [] });
    });
    this.emit('exit', 1);
  }
  kill = vi.fn(() => this.emit('exit', 0));
}

/** Starts the desktop host on a stand-in for Electron, which is not ready until `becomeReady` is called. */
export function launchDesktop({ argv = ['sonde'], platform = 'linux', firstInstance = true, isPackaged = true } = {}) {
  const home = scratchFolder();
  const spies = (...names: string[]) => Object.fromEntries(names.map((name) => [name, vi.fn()]));
  let resolveReady!: () => void;
  const ready = new Promise<void>((resolve) => (resolveReady = resolve));
  const windows = [];
  const children: FakeUtilityProcess[] = [];
  const handlers = new Map();

  // As in Electron's browser.cc: a quit is under way until `will-quit` has been handled, its microtasks included.
  let quitting = false;
  const app = Object.assign(new EventEmitter(), spies('exit', 'enableSandbox', 'addRecentDocument'), {
    isPackaged,
    commandLine: spies('appendSwitch'),
    requestSingleInstanceLock: vi.fn(() => firstInstance),
    whenReady: () => ready,
    getPath: () => home,
    quit() {
      if (quitting) return;
      quitting = true;
      const preventDefault = vi.fn();
      app.emit('will-quit', { preventDefault });
      if (preventDefault.mock.calls.length > 0) setImmediate(() => (quitting = false));
      else app.exit(0);
    },
  });
  class BrowserWindow extends EventEmitter {
    webContents = Object.assign(new EventEmitter(), spies('send', 'postMessage', 'setWindowOpenHandler'));
    constructor(readonly options) {
      super();
      Object.assign(
        this,
        spies(
          'loadURL',
          'show',
          'reload',
          'restore',
          'setTitle',
          'setRepresentedFilename',
          'isDestroyed',
          'isMinimized',
        ),
      );
      windows.push(this);
      app.emit('web-contents-created', {}, this.webContents);
    }
  }
  const session = {
    ...spies(
      'setPermissionRequestHandler',
      'setPermissionCheckHandler',
      'setSpellCheckerEnabled',
      'setSpellCheckerLanguages',
    ),
    webRequest: spies('onBeforeRequest'),
    protocol: spies('handle'),
  };
  const electron = {
    app,
    BrowserWindow,
    MessageChannelMain: FakeChannel,
    nativeTheme: { shouldUseDarkColors: false },
    session: { defaultSession: session },
    protocol: spies('registerSchemesAsPrivileged'),
    dialog: spies('showOpenDialog', 'showSaveDialog', 'showMessageBox', 'showMessageBoxSync', 'showErrorBox'),
    shell: spies('showItemInFolder'),
    Menu: { ...spies('setApplicationMenu'), buildFromTemplate: (template: unknown) => template },
    ipcMain: { handle: (channel: string, handle: unknown) => handlers.set(channel, handle) },
    utilityProcess: { fork: vi.fn(() => children[children.push(new FakeUtilityProcess(home)) - 1]) },
  };
  const started = startDesktop(electron, { argv, cwd: home, platform });
  onTestFinished(async () => {
    children.at(-1)?.removeAllListeners('exit');
    await children.at(-1)?.die();
  });

  return {
    ...electron,
    session,
    home,
    windows,
    children,
    handlers,
    async becomeReady() {
      resolveReady();
      await started;
      return windows[0];
    },
    invoke: async (
      channel: string,
      argument?: unknown,
      senderFrame: unknown = { origin: 'sonde://app', parent: null },
    ) => handlers.get(channel)({ senderFrame, sender: windows[0].webContents }, argument),
    menuItem: (menu: string, label: string) =>
      electron.Menu.setApplicationMenu.mock.lastCall[0]
        .find((item) => item.label === menu)
        .submenu.find((item) => item.label === label),
  };
}
