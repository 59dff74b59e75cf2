import { createHash } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { basename } from 'node:path';
import type { SourceFile } from '../../core/project/data';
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

export function identify({ name, bytes }: InputFile): SourceFile {
  return { name, size: bytes.length, sha256: createHash('sha256').update(bytes).digest('hex') };
}
