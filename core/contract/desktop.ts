export interface FileFilter {
  name: string;
  /** Without the dot. */
  extensions: string[];
}

export const projectFilter: FileFilter = { name: 'Sonde project', extensions: ['sonde'] };

/** What the desktop asks of the window: an item of the native menu, or a file opened from outside. */
export type HostCommand =
  | { kind: 'open' | 'save-as' | 'close' | 'undo' | 'redo' }
  | { kind: 'open-file'; path: string }
  | { kind: 'step'; step: string };
