import { hasCode, tableFormats, tableFormatsFor } from '../../core/contract';
import type { Exporter } from '../ui/exporter';
import { host, projectState, service } from './client';
import { notify } from './notices';
import { useProject } from './project';
import { useWorkbench, type StepId } from './workbench';

/** Goes back to the project that was made from this before, and offers to start `afresh`. Without one, starts afresh. */
export async function resumeOr(
  source: { path: string } | { example: string },
  step: StepId,
  afresh: () => Promise<void>,
): Promise<void> {
  if (!(await service.project.resume(source))) return afresh();
  useWorkbench().step = step;
  const name = 'path' in source ? host.fileName(source.path) : 'this example';
  notify(`This is the project that you made from ${name} before, as you left it.`, 'info', {
    label: 'Start a new one',
    run: () => service.project.close().then(afresh),
  });
}

/** Within a project, a graph file may be its next version, which the Data step finds out. */
export function openPath(path: string): Promise<void> {
  const workbench = useWorkbench();
  if (projectState.value && workbench.step !== 'start' && !isProject(path)) return read(path, workbench.step);
  const from = workbench.step;
  return resumeOr({ path }, 'plan', () => read(path, from));
}

const isProject = (path: string): boolean => /\.sonde$/i.test(path);

/** Opens a project, or hands a graph file to the Data step. */
async function read(path: string, from: StepId): Promise<void> {
  const workbench = useWorkbench();
  if (!isProject(path)) {
    workbench.incomingFile = path;
    workbench.step = 'data';
    return;
  }
  try {
    await openProject(path, from);
  } catch (error) {
    const damaged =
      hasCode(error, 'invalid-input') && (await service.project.isSalvageable({ path }).catch(() => false));
    if (!damaged) throw error;
    const text = `${host.fileName(path)} is damaged, and was left untouched. Open a backup, or recover what can be read into a new project.`;
    notify(text, 'error', { label: 'Recover', run: () => openProject(path, workbench.step, true) });
  }
}

async function openProject(path: string, from: StepId, salvage = false): Promise<void> {
  const { warnings } = await service.project.open({ path, salvage });
  // A browser's upload lies in a passing folder that means nothing to the analyst.
  for (const warning of warnings) notify(warning.split(path).join(host.fileName(path)), 'warning');
  // The analyst may have gone on to another step while it was being opened.
  const workbench = useWorkbench();
  if (workbench.step === from || workbench.step === 'start') workbench.step = 'plan';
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
  tableFormats: (ofNodes) =>
    tableFormatsFor(ofNodes ? useProject().network : undefined).map((extension) => ({
      ...tableFormats[extension],
      extension,
    })),
  saveTable: (name, header, rows) => saveAs(name, (path) => service.view.exportTable({ path, header, rows })),
};
