import type { RecentProject } from '../../../core/contract';

/** What the menu and the title bar show. */
export interface DesktopStatus {
  project?: { name: string; path: string };
  recent: RecentProject[];
}

/** What the main process asks of the service's process. A message that carries a port connects a window instead. */
export interface ServiceControl {
  allow(path: string, use: 'read' | 'write'): void;
  reopen(path: string): Promise<void>;
  close(): Promise<void>;
}

export interface ServiceNews {
  status(status: DesktopStatus): void;
}
