import type { IpcMainInvokeEvent, WebPreferences } from 'electron';
import { distPath } from '../../paths';
import type { ElectronApi } from './api';
import { ORIGIN, SCHEME, servePage } from './pages';

export const webPreferences: WebPreferences = {
  preload: distPath('preload.cjs'),
  // Not `app.enableSandbox()`, which drops a launcher's --no-sandbox after start-up has acted on it, and so crashes.
  sandbox: true,
  contextIsolation: true,
  nodeIntegration: false,
  webviewTag: false,
  // The spell checker downloads its dictionaries.
  spellcheck: false,
};

/** What Electron accepts only before it is ready. */
export function hardenApp({ app, protocol }: ElectronApi): void {
  // Whatever in Chromium might call out, no name resolves.
  app.commandLine.appendSwitch('host-resolver-rules', 'MAP * ~NOTFOUND');
  protocol.registerSchemesAsPrivileged([
    { scheme: SCHEME, privileges: { standard: true, secure: true, codeCache: true } },
  ]);
  app.on('web-contents-created', (_, contents) => {
    contents.on('will-frame-navigate', (event) => event.preventDefault());
    contents.on('will-attach-webview', (event) => event.preventDefault());
    contents.setWindowOpenHandler(() => ({ action: 'deny' }));
  });
}

export function hardenSession({ session: { defaultSession: session } }: ElectronApi): void {
  const isGranted = (permission: string): boolean => permission === 'clipboard-sanitized-write';
  session.setPermissionRequestHandler((_, permission, answer) => answer(isGranted(permission)));
  session.setPermissionCheckHandler((_, permission) => isGranted(permission));
  session.setSpellCheckerLanguages([]);
  session.setSpellCheckerEnabled(false);
  session.webRequest.onBeforeRequest(({ url }, answer) => {
    answer({ cancel: ![`${ORIGIN}/`, 'blob:', 'data:', 'devtools:'].some((start) => url.startsWith(start)) });
  });
  session.protocol.handle(SCHEME, servePage);
}

/** Handles a channel for the workbench's own top frame, and refuses every other sender. */
export function handleFromWorkbench(
  { ipcMain }: ElectronApi,
  channel: string,
  handle: (argument: unknown, event: IpcMainInvokeEvent) => unknown,
): void {
  ipcMain.handle(channel, (event, argument) => {
    const frame = event.senderFrame;
    if (frame?.origin !== ORIGIN || frame.parent !== null) throw new Error(`${channel} is only for the workbench.`);
    return handle(argument, event);
  });
}
