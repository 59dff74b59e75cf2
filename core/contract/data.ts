import * as z from 'zod';
import { importOptions as readingOptions } from '../formats/options';
import type { ImportReport, Understanding, WayOut } from '../formats/report';
import type { GraphSummary } from '../graph/summary';
import type { StrandedLabel } from '../project/data';
import type { Changes } from '../workflows/update/changes';
import type { TableKind } from '../workflows/update/recognise-table';
import { call, filePath, nothing, parameter, type Calls } from './call';

export {
  edgeRoles,
  lastingOptions,
  nodeRoles,
  nodeTableOptions,
  roleTitles,
  rowRules,
  type Role,
  nodeTableKeys,
  separatorTitles,
  type ImportOptions,
  type TableOptions,
} from '../formats/options';
export { columnTitle, describeLines, describeNotice, quoteSome } from '../formats/report';
export type { ImportReport, Notice, TableReading, Understanding, WayOut } from '../formats/report';
export type { ImportRecord } from '../project/data';
export { describeChanges, warnOfChanges, type MovedLabel } from '../workflows/update/changes';
export type { Changes, GraphSummary, StrandedLabel, TableKind };

/** How a graph file is read. Every command that takes a GRAPH has these as flags. */
export const importOptions = z.object({
  nodes: filePath({ title: 'Node table', description: 'A table of nodes to join to the graph.' }).optional(),
  ...readingOptions.shape,
});

export const replaceNodes = parameter(z.boolean().default(false), {
  title: 'Replace the node tables',
  description: 'Drops the node tables that were joined before. Otherwise they keep the columns that a new one lacks.',
});

/** Without a file, the graph is the open project's, to which a node table can be joined. */
const importRequest = importOptions.extend({ file: z.string().optional(), replaceNodes });
export type ImportRequest = z.input<typeof importRequest>;

/** What importing would give. `changes` is what it would do to the open project. */
export type Preview =
  | { readable: true; understood: ImportReport; summary: GraphSummary; changes?: Changes }
  | { readable: false; understood: Understanding; problem: string; waysOut: readonly WayOut[] };

export interface Inspection {
  summary: GraphSummary;
  /** Of all questions, for nodes that the network has. */
  labels: number;
  stranded: StrandedLabel[];
  /** The files behind the network, if they were imported since the program started. */
  paths: { file?: string; nodes?: string };
}

export const dataCalls = {
  /** Reads a graph file into a new project. */
  import: call(
    importOptions.extend({ file: z.string(), attributes: z.array(z.string()).optional() }),
    'Importing',
  ).returns<{ warnings: string[] }>(),
  /** Reads a graph file and changes nothing. A refusal is part of the reply. */
  preview: call(importRequest.extend({ asNew: z.boolean().default(false) }), 'Reading').returns<Preview>(),
  /** Updates the open project's network. With `onlyHarmless`, not if that would remove anything or move an answer. */
  replace: call(importRequest.extend({ onlyHarmless: z.boolean().default(false) }), 'Importing').returns<{
    applied: boolean;
    warnings: string[];
    changes: Changes;
  }>(),
  /** Moves answers that the first release carried by row number back to their rows. Returns how many. */
  realign: call(nothing).returns<number>(),
  /** What a file is, if it is a table about the open project's nodes and no graph. */
  recognise: call(z.object({ file: z.string() }), 'Reading').returns<TableKind | undefined>(),
  inspect: call(nothing).returns<Inspection>(),
} satisfies Calls;
