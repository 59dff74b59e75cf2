import { createClient, type Client, type ClientListeners } from '../../../core/client/client';
import { projectFilter, type DesktopBridge, type HostCommand } from '../../../core/contract/desktop';
import { browserTransport } from './browser';
import { desktopTransport } from './desktop';
import { openLink, type LinkState } from './link';
import type { Transport } from './transport';

export interface Host extends Pick<Transport, 'kind' | 'chooseFile' | 'adoptFile' | 'saveFile'> {
  fileName(path: string): string;
  /** "Save as" on the desktop. A browser cannot write where it is told, so there the analyst gets a copy. */
  saveProject(name: string): Promise<boolean>;
}

export interface Connection extends Client {
  readonly host: Host;
}

export interface ConnectionListeners extends ClientListeners {
  onConnection?(state: LinkState): void;
  onCommand?(command: HostCommand): void;
}

/** Resolves once the service has said which project is open. */
export async function connect(listeners: ConnectionListeners): Promise<Connection> {
  const bridge = (window as { sondeDesktop?: DesktopBridge }).sondeDesktop;
  const transport = bridge ? desktopTransport(bridge) : browserTransport;
  const client = await new Promise<Client>((resolve) => {
    const made = createClient(
      (events) => openLink(transport, events, (state) => listeners.onConnection?.(state)),
      () => crypto.randomUUID(),
      {
        onJobs: listeners.onJobs,
        onCalls: listeners.onCalls,
        onProject(project, elsewhere) {
          listeners.onProject?.(project, elsewhere);
          resolve(made);
        },
      },
    );
  });
  transport.onCommand((command) => listeners.onCommand?.(command));

  const { kind, chooseFile, adoptFile, saveFile } = transport;
  const { saveAs, saveCopy } = client.service.project;
  const host: Host = {
    kind,
    chooseFile,
    adoptFile,
    saveFile,
    fileName: (path) => path.split(/[\\/]/).pop()!,
    saveProject: (name) =>
      saveFile({ name: `${name}.sonde`, filters: [projectFilter] }, (path) =>
        kind === 'desktop' ? saveAs({ path }) : saveCopy({ path }),
      ),
  };
  return { ...client, host };
}
