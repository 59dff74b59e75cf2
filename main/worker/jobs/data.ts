import { stat } from 'node:fs/promises';
import { basename } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { nodeOptions, type ImportOptions } from '../../../core/formats/options';
import { checkFileSize, Refusal } from '../../../core/formats/problems';
import type { Understanding, WayOut } from '../../../core/formats/report';
import type { DataState, SourceFile } from '../../../core/project/data';
import { inferProvenance } from '../../../core/workflows/update/provenance';
import type { TableKind } from '../../../core/workflows/update/recognise-table';
import { updateNetwork, type Saved, type Updated } from '../../../core/workflows/update/update-network';
import { withholdOutcome, type Outcome } from '../../../core/workflows/update/withhold';
import type { JobContext } from '../context';
import { identify, readInput, type InputFile } from '../read-input';

export interface ReadRequest {
  /** Absent, the graph is the open project's. */
  file?: string;
  nodes?: string;
  replaceNodes?: boolean;
  options: ImportOptions;
  /** Present if the files update the open project. */
  project?: DataState & Pick<Saved, 'admitted' | 'answered'>;
}

/** A refusal is a result here, because its ways out and the preview must reach the window. */
export type ReadResult =
  | ({ readable: true; graph?: SourceFile; nodes?: SourceFile; unchanged: boolean } & Updated)
  | {
      readable: false;
      understood: Understanding;
      code: Refusal['code'];
      message: string;
      problem: string;
      waysOut: readonly WayOut[];
    };

export async function read(
  { project, replaceNodes, ...request }: ReadRequest,
  context: JobContext,
): Promise<ReadResult> {
  const understood: Understanding = {};
  try {
    const [graph, nodes] = [await readChecked(request.file), await readChecked(request.nodes)].map(
      (input) => input && { input, file: identify(input) },
    );
    const options = graph ? request.options : nodeOptions(request.options);
    const saved = project && {
      ...project,
      network: context.network,
      provenance: project.provenance
        ? context.chunk(project.provenance)
        : inferProvenance(context.network, project.source, project.admitted),
    };
    const updated = await updateNetwork({ graph, nodes, replaceNodes, options }, saved, context.monitor, understood);
    const unchanged = isDeepStrictEqual(updated.network, saved?.network);
    return { readable: true, graph: graph?.file, nodes: nodes?.file, unchanged, ...updated };
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    const { code, message, problem, waysOut } = error;
    return { readable: false, understood, code, message, problem, waysOut };
  }
}

export async function recognise(
  { file, graphColumns }: { file: string; graphColumns?: readonly string[] },
  { network }: JobContext,
): Promise<TableKind | undefined> {
  const { recogniseTable } = await import('../../../core/workflows/update/recognise-table');
  return recogniseTable((await readChecked(file))!, network, graphColumns);
}

export function withhold(outcome: Outcome, { network, monitor }: JobContext): ReturnType<typeof withholdOutcome> {
  return withholdOutcome(network, outcome, monitor);
}

async function readChecked(path?: string): Promise<InputFile | undefined> {
  if (path === undefined) return undefined;
  checkFileSize(basename(path), (await stat(path).catch(() => undefined))?.size ?? 0);
  return readInput(path);
}
