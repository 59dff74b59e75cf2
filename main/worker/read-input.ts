import { readFile } from 'node:fs/promises';
import { basename } from 'node:path';
import { fileError } from '../file-error';

export interface InputFile {
  /** Without its folder. */
  name: string;
  bytes: Uint8Array;
}

export async function readInput(path: string): Promise<InputFile> {
  try {
    return { name: basename(path), bytes: await readFile(path) };
  } catch (error) {
    throw fileError(error, 'read', path);
  }
}
