import { stat } from 'node:fs/promises';
import { basename } from 'node:path';
import { importNetwork, type Imported } from '../../../core/formats/import';
import { nodeOptions, type ImportOptions } from '../../../core/formats/options';
import { checkFileSize, Refusal } from '../../../core/formats/problems';
import type { Understanding, WayOut } from '../../../core/formats/report';
import type { SourceFile } from '../../../core/project/data';
import type { JobContext } from '../context';
import { identify, readInput, type InputFile } from '../read-input';

export interface ReadRequest {
  /** Absent, the graph is the open project's. */
  file?: string;
  nodes?: string;
  options: ImportOptions;
}

/** A refusal is a result here, because its ways out and the preview must reach the window. */
export type ReadResult =
  | ({ readable: true; graph?: SourceFile; nodes?: SourceFile } & Imported)
  | {
      readable: false;
      understood: Understanding;
      code: Refusal['code'];
      message: string;
      problem: string;
      waysOut: readonly WayOut[];
    };

export async function read(request: ReadRequest, context: JobContext): Promise<ReadResult> {
  const understood: Understanding = { roles: {} };
  try {
    const [graph, nodes] = [await readChecked(request.file), await readChecked(request.nodes)];
    const options = graph ? request.options : nodeOptions(request.options);
    const imported = await importNetwork(
      { graph: graph ?? context.network, nodes, options },
      context.monitor,
      understood,
    );
    return { readable: true, graph: graph && identify(graph), nodes: nodes && identify(nodes), ...imported };
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    const { code, message, problem, waysOut } = error;
    return { readable: false, understood, code, message, problem, waysOut };
  }
}

async function readChecked(path?: string): Promise<InputFile | undefined> {
  if (path === undefined) return undefined;
  checkFileSize(basename(path), (await stat(path).catch(() => undefined))?.size ?? 0);
  return readInput(path);
}
