import { nodeOptions, type ImportOptions } from '../formats/options';
import type { ImportReport } from '../formats/report';
import { idTable, type Network } from '../graph/network';
import type { Answer } from './answers';

/** Identifies an input without saying where it was kept. */
export interface SourceFile {
  name: string;
  size: number;
  sha256: string;
}

/** Where the network came from, and all that is needed to read it in the same way again. */
export interface ImportRecord {
  graph: SourceFile;
  nodes?: SourceFile;
  /** A node table joined to an earlier version of the graph, whose columns were carried over. */
  keptNodes?: SourceFile;
  options: ImportOptions;
  report: ImportReport;
  /** Milliseconds since 1970. */
  time: number;
}

/** The record after a node table was joined to the network in the project, or its smaller components were dropped. */
export function amendRecord(
  earlier: ImportRecord,
  { nodes, options, report, time }: Omit<ImportRecord, 'graph'>,
): ImportRecord {
  const { nodeTable = earlier.report.nodeTable, roles, notices } = report;
  const largestComponent = earlier.options.largestComponent || options.largestComponent;
  return {
    ...earlier,
    nodes: nodes ?? earlier.nodes,
    options: { ...earlier.options, ...nodeOptions(options), largestComponent },
    report: {
      ...earlier.report,
      nodeTable,
      roles: { ...earlier.report.roles, ...roles },
      notices: [...earlier.report.notices, ...notices],
    },
    time,
  };
}

/** What the data feature saves in the project. */
export interface DataState {
  /** Absent for an example. */
  source?: ImportRecord;
}

export function emptyDataState(): DataState {
  return {};
}

/** A label whose node the network lacks. It stays in the project, and counts again if the node returns. */
export interface StrandedLabel {
  question: string;
  id: string;
  label: number | string;
}

export function strandedLabels(
  questions: readonly { name: string; answers: readonly Answer[] }[],
  network: Pick<Network, 'ids'>,
): StrandedLabel[] {
  return questions.flatMap(({ name, answers }) =>
    answers.flatMap(({ id, label }) =>
      label === undefined || idTable(network).has(id) ? [] : [{ question: name, id, label }],
    ),
  );
}
