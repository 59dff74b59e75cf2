import type { Monitor } from '../../monitor';
import type { InputFile } from '../bytes';
import type { Draft } from '../draft';
import type { ImportOptions } from '../options';
import type { Understanding } from '../report';

export interface Reading {
  /** Already unpacked. */
  readonly file: InputFile;
  readonly options: ImportOptions;
  readonly draft: Draft;
  readonly understood: Understanding;
  readonly monitor: Monitor;
  /** A node table follows, which the options about nodes may be meant for. */
  readonly hasNodeTable?: boolean;
}

export interface GraphFormat {
  readonly title: string;
  /** For file dialogs, and for a file whose start says nothing. */
  readonly extensions: readonly string[];
  /** Recognises the start of a file, whatever its name. */
  readonly signature?: RegExp;
  /** Each reader and its libraries are loaded only for a file that needs them. */
  load(): Promise<{ read(reading: Reading): Promise<void> }>;
}
