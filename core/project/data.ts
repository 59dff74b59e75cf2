import { nodeOptions, type ImportOptions } from '../formats/options';
import type { ImportReport } from '../formats/report';
import { attributeText, idTable, type Network } from '../graph/network';
import type { NodeRows } from '../graph/node-rows';
import type { Answer } from './answers';
import type { ChunkRef } from './chunks';

/** Identifies an input without saying where it was kept. */
export interface SourceFile {
  name: string;
  size: number;
  sha256: string;
}

/** Where the network came from, and all that is needed to read it in the same way again. */
export interface ImportRecord {
  graph: SourceFile;
  /** The node table that was joined last, to this version of the graph or an earlier one. */
  nodes?: SourceFile;
  options: ImportOptions;
  report: ImportReport;
  /** Milliseconds since 1970. */
  time: number;
}

/** The record after a node table was joined to the network in the project, or its smaller components were dropped. */
export function amendRecord(
  earlier: ImportRecord,
  { nodes, options, report, time }: Omit<ImportRecord, 'graph'>,
  superseded: readonly string[],
): ImportRecord {
  const { nodeTable = nodes && earlier.report.nodeTable, notices } = report;
  const largestComponent = earlier.options.largestComponent || options.largestComponent;
  return {
    ...earlier,
    nodes,
    options: { ...earlier.options, ...nodeOptions(options), largestComponent },
    report: {
      ...earlier.report,
      nodeTable,
      notices: [...earlier.report.notices.filter(({ file }) => !superseded.includes(file)), ...notices],
    },
    time,
  };
}

export interface JoinedTable {
  file: SourceFile;
  /** Those that no later table has. Their cells are the network's. */
  columns: string[];
  ids: string[];
}

/** Which file each part of the network came from, so that one file can be replaced without the others at hand. */
export interface Provenance {
  /** So many of the first nodes came from files. The rest are admitted arrivals. */
  fileNodes: number;
  /** Oldest first. */
  tables: JoinedTable[];
  /** The nodes that the graph file lacks. */
  tableOnly: string[];
  /** What was known of the nodes that the network has lost, but that a table lists or an answer is about. */
  absent: NodeRows;
}

/** What the data feature saves in the project. */
export interface DataState {
  /** Absent for an example. */
  source?: ImportRecord;
  provenance?: ChunkRef<Provenance>;
}

export function emptyDataState(): DataState {
  return {};
}

/** A label whose node the network lacks. It stays in the project, and counts again if the node returns. */
export interface StrandedLabel {
  question: string;
  id: string;
  label: number | string;
  /** The first cells of the row that the node had. */
  description?: string;
}

const DESCRIBING_CELLS = 4;

export function strandedLabels(
  questions: readonly { name: string; answers: readonly Answer[] }[],
  network: Pick<Network, 'ids'>,
  absent?: NodeRows,
): StrandedLabel[] {
  const describe = (id: string): Pick<StrandedLabel, 'description'> => {
    const row = absent && idTable(absent).get(id);
    const cells = row === undefined ? [] : absent!.attributes.map((column) => attributeText(column, row).slice(0, 60));
    const description = cells.filter(Boolean).slice(0, DESCRIBING_CELLS).join(', ');
    return description ? { description } : {};
  };
  return questions.flatMap(({ name, answers }) =>
    answers.flatMap(({ id, label }) =>
      label === undefined || idTable(network).has(id) ? [] : [{ question: name, id, label, ...describe(id) }],
    ),
  );
}
