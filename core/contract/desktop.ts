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

export const steps = ['start', 'data', 'plan', 'label', 'evaluate', 'arrivals', 'report'] as const;

export interface SaveRequest {
  /** The name to suggest, with its extension. */
  name: string;
  filters?: FileFilter[];
}

/** All that the preload script gives the page, as `window.sondeDesktop`. */
export interface DesktopBridge {
  /** Asks for a port to the service, which arrives as a window message whose data is `SERVICE_PORT`. */
  requestPort(): void;
  chooseFile(filters?: FileFilter[]): Promise<string | undefined>;
  chooseTarget(request: SaveRequest): Promise<string | undefined>;
  /** Takes a dropped `File`. Nothing if it is not on a disk. */
  adoptFile(file: unknown): Promise<string | undefined>;
  onCommand(listener: (command: HostCommand) => void): void;
}

export const SERVICE_PORT = 'sonde:service-port';
