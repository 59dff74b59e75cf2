import type { FileFilter, HostCommand, SaveRequest } from '../../../core/contract/desktop';

export interface Line {
  send(bytes: Uint8Array<ArrayBuffer>): void;
}

export interface LineListeners {
  onMessage(bytes: Uint8Array): void;
  /** Also when the line could not be opened. */
  onClose(): void;
}

/** What differs between the desktop and a browser. */
export interface Transport {
  readonly kind: 'desktop' | 'browser';
  open(listeners: LineListeners): Line;
  /** Nothing if the analyst cancels. */
  chooseFile(filters?: FileFilter[]): Promise<string | undefined>;
  /** Makes a dropped file readable by the service, and returns its path. */
  adoptFile(file: File): Promise<string>;
  /** Asks where to save, and has `write` write to that path. False if the analyst cancels. */
  saveFile(request: SaveRequest, write: (path: string) => Promise<unknown>): Promise<boolean>;
  onCommand(listener: (command: HostCommand) => void): void;
}
