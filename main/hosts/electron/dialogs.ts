import { existsSync } from 'node:fs';
import { basename, dirname, extname, join } from 'node:path';
import type { BrowserWindow } from 'electron';
import * as z from 'zod';
import type { ElectronApi } from './api';
import { handleFromWorkbench } from './hardening';
import { ipc } from './ipc';
import type { ServiceProcess } from './service-process';

const filterList = z.array(z.object({ name: z.string(), extensions: z.array(z.string()) })).default([]);
const saveRequest = z.object({ name: z.string(), filters: filterList });
const everyFile = { name: 'All files', extensions: ['*'] };

/** The native dialogs. The service learns of each choice before the page does. */
export function handleDialogs(electron: ElectronApi, window: BrowserWindow, service: ServiceProcess): void {
  // Electron does not remember the last folder.
  let folder = electron.app.getPath('home');

  async function chosen(path: string | undefined, use: 'read' | 'write'): Promise<string | undefined> {
    if (!path) return undefined;
    folder = dirname(path);
    await service.allow(path, use);
    return path;
  }

  handleFromWorkbench(electron, ipc.chooseFile, async (filters) => {
    const { canceled, filePaths } = await electron.dialog.showOpenDialog(window, {
      defaultPath: folder,
      filters: [...filterList.parse(filters).filter(({ extensions }) => !extensions.includes('*')), everyFile],
      properties: ['openFile'],
    });
    return chosen(canceled ? undefined : filePaths[0], 'read');
  });

  handleFromWorkbench(electron, ipc.chooseTarget, async (request) => {
    const { name, filters } = saveRequest.parse(request);
    const { canceled, filePath } = await electron.dialog.showSaveDialog(window, {
      defaultPath: join(folder, basename(name.replace(/[\\/:]/g, ' '))),
      filters,
      properties: ['createDirectory', 'showOverwriteConfirmation'],
    });
    return chosen(canceled ? undefined : withExtension(filePath, extname(name)), 'write');
  });

  handleFromWorkbench(electron, ipc.adoptFile, (path) => chosen(z.string().parse(path), 'read'));
}

/** Linux's dialogs add no extension. It is left off where adding it would replace a file that nobody was asked about. */
function withExtension(path: string, extension: string): string {
  return extname(path) || existsSync(path + extension) ? path : path + extension;
}
