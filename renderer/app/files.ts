import { hasCode } from '../../core/contract';
import type { Exporter } from '../ui/exporter';
import { host, service } from './client';
import { notify } from './notices';
import { useWorkbench } from './workbench';

/** Opens a project, or hands a graph file to the Data step. */
export async function openPath(path: string): Promise<void> {
  const workbench = useWorkbench();
  if (!/\.sonde$/i.test(path)) {
    workbench.incomingFile = path;
    workbench.step = 'data';
    return;
  }
  try {
    await openProject(path);
  } catch (error) {
    const damaged =
      hasCode(error, 'invalid-input') && (await service.project.isSalvageable({ path }).catch(() => false));
    if (!damaged) throw error;
    const text = `${host.fileName(path)} is damaged, and was left untouched. Open a backup, or recover what can be read into a new project.`;
    notify(text, 'error', { label: 'Recover', run: () => openProject(path, true) });
  }
}

async function openProject(path: string, salvage = false): Promise<void> {
  const { warnings } = await service.project.open({ path, salvage });
  // A browser's upload lies in a passing folder that means nothing to the analyst.
  for (const warning of warnings) notify(warning.split(path).join(host.fileName(path)), 'warning');
  useWorkbench().step = 'plan';
}

export async function chooseAndOpen(): Promise<void> {
  const path = await host.chooseFile();
  if (path) await openPath(path);
}

/** Asks where to save a file of that name, has the service write it there, and says so. */
export async function saveAs(name: string, write: (path: string) => Promise<unknown>): Promise<void> {
  const extension = name.split('.').at(-1)!;
  const filters = [{ name: extension.toUpperCase(), extensions: [extension] }];
  if (await host.saveFile({ name, filters }, write)) notify('Saved.');
}

export const exporter: Exporter = {
  saveFile: (name, content) =>
    saveAs(name, async (path) =>
      service.project.writeFile({ path, content: new Uint8Array(await content.arrayBuffer()) }),
    ),
  saveTable: (name, header, rows) => saveAs(name, (path) => service.view.exportTable({ path, header, rows })),
};
