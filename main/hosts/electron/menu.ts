import type { MenuItemConstructorOptions as Item } from 'electron';
import type { RecentProject } from '../../../core/contract';
import { steps, type HostCommand } from '../../../core/contract/desktop';
import type { DesktopStatus } from './service-messages';

export interface MenuActions {
  command(command: HostCommand): void;
  openFile(path: string): void;
  reveal(path: string): void;
}

const RECENT_SHOWN = 10;
const separator: Item = { type: 'separator' };

export function menuTemplate(status: DesktopStatus, actions: MenuActions, platform: NodeJS.Platform): Item[] {
  const mac = platform === 'darwin';
  const { project } = status;
  const send = (command: HostCommand) => () => actions.command(command);
  const file: Item[] = [
    { label: 'Open…', accelerator: 'CmdOrCtrl+O', click: send({ kind: 'open' }) },
    { label: 'Open Recent', enabled: status.recent.length > 0, submenu: recentItems(status.recent, actions) },
    separator,
    { label: 'Save As…', accelerator: 'CmdOrCtrl+Shift+S', enabled: !!project, click: send({ kind: 'save-as' }) },
    { label: 'Show in Folder', enabled: !!project, click: () => project && actions.reveal(project.path) },
    { label: 'Close Project', accelerator: 'CmdOrCtrl+W', enabled: !!project, click: send({ kind: 'close' }) },
    ...(mac ? [] : [separator, { role: 'quit' } satisfies Item]),
  ];
  // The page handles these two keys itself, so the menu only shows them.
  const edit: Item[] = [
    { label: 'Undo', accelerator: 'CmdOrCtrl+Z', registerAccelerator: false, click: send({ kind: 'undo' }) },
    { label: 'Redo', accelerator: 'CmdOrCtrl+Shift+Z', registerAccelerator: false, click: send({ kind: 'redo' }) },
    separator,
    { role: 'cut' },
    { role: 'copy' },
    { role: 'paste' },
    { role: 'selectAll' },
  ];
  const view: Item[] = [
    ...steps.map((step, index) => ({
      label: step[0].toUpperCase() + step.slice(1),
      accelerator: `CmdOrCtrl+${index + 1}`,
      enabled: !!project || step === 'start',
      click: send({ kind: 'step', step }),
    })),
    separator,
    { role: 'resetZoom' },
    { role: 'zoomIn' },
    { role: 'zoomOut' },
    separator,
    { role: 'togglefullscreen' },
  ];
  return [
    ...(mac ? [{ role: 'appMenu' } satisfies Item] : []),
    { label: '&File', submenu: file },
    { label: '&Edit', submenu: edit },
    { label: '&View', submenu: view },
    mac ? { role: 'windowMenu' } : { label: '&Help', submenu: [{ role: 'about' }] },
  ];
}

function recentItems(recent: RecentProject[], { openFile }: MenuActions): Item[] {
  // A lone ampersand would mark a shortcut letter.
  return recent
    .slice(0, RECENT_SHOWN)
    .map(({ path }) => ({ label: path.replaceAll('&', '&&'), click: () => openFile(path) }));
}
