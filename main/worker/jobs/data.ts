import { createHash } from 'node:crypto';
import { stat } from 'node:fs/promises';
import { basename } from 'node:path';
import { checkFileSize } from '../../../core/formats/bytes';
import { importNetwork, type Imported } from '../../../core/formats/import';
import type { ImportOptions } from '../../../core/formats/options';
import { Refusal } from '../../../core/formats/problems';
import type { Understanding, WayOut } from '../../../core/formats/report';
import type { SourceFile } from '../../../core/project/data';
import type { JobContext } from '../context';
import { readInput, type InputFile } from '../read-input';

export interface ReadRequest {
  file: string;
  nodes?: string;
  options: ImportOptions;
}

/** A refusal is a result here, because its ways out and the preview must reach the window. */
export type ReadResult =
  | ({ readable: true; graph: SourceFile; nodes?: SourceFile } & Imported)
  | {
      readable: false;
      understood: Understanding;
      code: Refusal['code'];
      message: string;
      problem: string;
      waysOut: readonly WayOut[];
    };

export async function read({ file, nodes, options }: ReadRequest, { monitor }: JobContext): Promise<ReadResult> {
  const understood: Understanding = { roles: {} };
  try {
    const files = { graph: await readChecked(file), nodes: nodes === undefined ? undefined : await readChecked(nodes) };
    const imported = await importNetwork({ ...files, options }, monitor, understood);
    return { readable: true, graph: identify(files.graph), nodes: files.nodes && identify(files.nodes), ...imported };
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    const { code, message, problem, waysOut } = error;
    return { readable: false, understood, code, message, problem, waysOut };
  }
}

async function readChecked(path: string): Promise<InputFile> {
  checkFileSize(
    basename(path),
    await stat(path).then(
      ({ size }) => size,
      () => 0,
    ),
  );
  return readInput(path);
}

function identify({ name, bytes }: InputFile): SourceFile {
  return { name, size: bytes.length, sha256: createHash('sha256').update(bytes).digest('hex') };
}
