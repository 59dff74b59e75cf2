import * as z from 'zod';
import { importOptions as readingOptions } from '../formats/options';
import type { ImportReport, Understanding, WayOut } from '../formats/report';
import type { GraphSummary } from '../graph/summary';
import type { StrandedLabel } from '../project/data';
import { call, filePath, nothing, type Calls } from './call';

export {
  lastingOptions,
  nodeTableKeys,
  separatorTitles,
  type ImportOptions,
  type TableOptions,
} from '../formats/options';
export { describeLines, describeNotice, quoteSome } from '../formats/report';
export type { ImportReport, Notice, TableReading, Understanding, WayOut } from '../formats/report';
export type { ImportRecord } from '../project/data';
export type { GraphSummary, StrandedLabel };

/** How a graph file is read. Every command that takes a GRAPH has these as flags. */
export const importOptions = z.object({
  nodes: filePath({ title: 'Node table', description: 'A table of nodes to join to the graph.' }).optional(),
  ...readingOptions.shape,
});

/** Without a file, the graph is the open project's, to which a node table can be joined. */
const importRequest = importOptions.extend({ file: z.string().optional() });
export type ImportRequest = z.input<typeof importRequest>;

/** What importing would give. `stranded` lists the open project's labels whose nodes the file lacks. */
export type Preview =
  | { readable: true; understood: ImportReport; summary: GraphSummary; stranded: StrandedLabel[] }
  | { readable: false; understood: Understanding; problem: string; waysOut: readonly WayOut[] };

export interface Inspection {
  summary: GraphSummary;
  /** Of all questions, for nodes that the network has. */
  labels: number;
  stranded: StrandedLabel[];
  /** The files behind the network, if they were imported since the program started. */
  paths?: { file: string; nodes?: string };
}

export const dataCalls = {
  /** Reads a graph file into a new project. */
  import: call(importRequest.extend({ file: z.string() }), 'Importing').returns<{ warnings: string[] }>(),
  /** Reads a graph file and changes nothing. A refusal is part of the reply. */
  preview: call(importRequest, 'Reading').returns<Preview>(),
  /** Puts a graph file in place of the open project's network. Answers stay with their ids. */
  replace: call(importRequest, 'Importing').returns<{ warnings: string[]; stranded: StrandedLabel[] }>(),
  inspect: call(nothing).returns<Inspection>(),
} satisfies Calls;
