import { formatCount } from '../../numbers';
import { importNetwork, keepLargestComponent, type InputFile } from '../../formats/import';
import type { ImportOptions } from '../../formats/options';
import { Notices } from '../../formats/problems';
import { quoteSome, type ImportReport, type Understanding } from '../../formats/report';
import { findAttribute, idTable, requireAttribute, type Network } from '../../graph/network';
import { filledFrom, rowsAt, rowsFor, type NodeRows } from '../../graph/node-rows';
import type { Monitor } from '../../monitor';
import type { ImportRecord, JoinedTable, Provenance, SourceFile } from '../../project/data';
import { bareNetwork, columnsOf, namedBy, withArrivals, withTables } from './carry-over';
import { matchNodes, strandedId, wereRenumbered } from './match-nodes';

/** All that an update takes from the project. */
export interface Saved {
  network: Network;
  provenance: Provenance;
  source?: ImportRecord;
  /** The nodes that a model has admitted. */
  admitted: readonly string[];
  /** The nodes that have an answer or a note, whether or not the network has them. */
  answered: readonly string[];
}

interface IdentifiedInput {
  input: InputFile;
  file: SourceFile;
}

export interface UpdateRequest {
  /** Absent, the edges stay as they are. */
  graph?: IdentifiedInput;
  nodes?: IdentifiedInput;
  /** Drops the node tables that were joined before. Otherwise they keep the columns that `nodes` does not have. */
  replaceNodes?: boolean;
  options: Partial<ImportOptions>;
}

export interface Updated {
  network: Network;
  report: ImportReport;
  provenance: Provenance;
  /** The ids that are no longer what they were. */
  renamed: Map<string, string>;
  /** How many of the project's nodes the graph file has, as a share of the larger of the two. */
  overlap: number;
}

/** Reads files into a first network or, with `saved`, into the next version of a project's. */
export async function updateNetwork(
  { graph, nodes, replaceNodes, options }: UpdateRequest,
  saved: Saved | undefined,
  monitor: Monitor,
  understood: Understanding,
): Promise<Updated> {
  const earlier = saved && withAbsentRows(saved);
  const oldTables = replaceNodes ? [] : (saved?.provenance.tables ?? []);
  const oldColumns = columnsOf(oldTables);
  // These two concern the network as a whole, so they wait for what is carried over.
  const nameColumn = earlier && findAttribute(earlier, options.nameColumn ?? '')?.name;
  const namedLater = nameColumn !== undefined && oldColumns.has(nameColumn);
  const {
    network: read,
    joined,
    ...imported
  } = await importNetwork(
    {
      graph: graph?.input ?? bareNetwork(saved!.network, saved!.provenance),
      nodes: nodes?.input,
      options: { ...options, largestComponent: false, ...(namedLater && { nameColumn: undefined }) },
    },
    monitor,
    understood,
  );
  const notices = new Notices(graph?.file.name ?? 'The project', [...imported.report.notices]);
  const report = { ...imported.report, notices: notices.list };
  const fresh = joined && [{ file: nodes!.file, columns: joined.columns, ids: read.ids.slice(0, joined.rows) }];

  if (
    saved &&
    graph &&
    read.construction &&
    !options.idColumn &&
    !report.numbered &&
    wereRenumbered(saved.network, read)
  ) {
    report.numbered = true;
    notices.warn(
      'The ids count the rows, and now stand for other rows than before. Rows were matched by their content.',
    );
  }
  const { renamed, overlap, byRows } =
    saved && graph
      ? relate(saved, earlier!, read, report, graph.file)
      : { renamed: new Map<string, string>(), overlap: 1, byRows: false };
  const rename = (id: string): string => renamed.get(id) ?? id;
  const before = earlier ? { ...earlier, ids: earlier.ids.map(rename) } : rowsAt(read, []);
  const kept = oldTables.flatMap(({ file, columns, ids }): JoinedTable[] => {
    const left = columns.filter((name) => !joined?.columns.includes(name));
    if (joined && (left.length === 0 || file.sha256 === nodes!.file.sha256)) return [];
    // A row number that the graph file no longer has names nothing.
    return [{ file, columns: left, ids: ids.map(rename).filter((id) => !byRows || idTable(read).has(id)) }];
  });
  const tables = [...kept, ...(fresh ?? [])];
  let whole = withTables(read, kept, before, joined?.rows ?? 0);
  if (namedLater) whole = namedBy(whole, requireAttribute(whole, nameColumn).name);
  if (graph && !joined && kept.length > 0) noteKeptTable(kept, whole, notices);

  // Without the graph file, the components that were dropped cannot come back.
  const largest = options.largestComponent || (!graph && saved?.source?.options.largestComponent);
  let network = largest ? keepLargestComponent(whole, notices) : whole;
  const fileNodes = network.ids.length;
  if (saved) {
    const arrivals = before.ids.slice(saved.provenance.fileNodes, saved.network.ids.length);
    const waiting = arrivals.filter((id) => !idTable(network).has(id));
    const renamedNetwork = { ...saved.network, ids: before.ids.slice(0, saved.network.ids.length) };
    network = withArrivals(network, renamedNetwork, waiting, [...arrivals, ...saved.admitted.map(rename)]);
  }

  const needed = [
    ...(whole.ids.length > fileNodes ? tables.flatMap(({ ids }) => ids) : []),
    ...(saved?.answered.map(rename) ?? []),
  ];
  const absent = filledFrom(rowsFor(whole, [...new Set(needed.filter((id) => !idTable(network).has(id)))]), before);
  const tableOnly = [
    ...(joined?.added ?? []),
    ...(whole === read ? [] : whole.ids.filter((id) => !idTable(read).has(id))),
  ];
  return { network, report, renamed, overlap, provenance: { fileNodes, tables, tableOnly, absent } };
}

/** The network's rows, and after them those of the nodes that it has lost. */
function withAbsentRows({ network, provenance: { absent } }: Saved): NodeRows {
  const gone = absent.ids.filter((id) => !idTable(network).has(id));
  return gone.length === 0 ? network : filledFrom(rowsFor(network, [...network.ids, ...gone]), absent);
}

/** Finds the project's nodes in a newer file, and gives those that it lacks an id that is not taken for another's. */
function relate(
  { network, provenance, source, answered }: Saved,
  earlier: NodeRows,
  later: Network,
  { numbered }: ImportReport,
  { sha256 }: SourceFile,
): Pick<Updated, 'renamed' | 'overlap'> & { byRows: boolean } {
  // A project that was recovered without its graph knows its rows by their numbers in that same file, and by no more.
  const isSameFile = sha256 === source?.graph.sha256;
  const wasNumbered = source?.report.numbered ?? false;
  const byRows =
    (wasNumbered || (numbered ?? false)) && !(isSameFile && wasNumbered && earlier.attributes.length === 0);
  const joinedColumns = columnsOf(provenance.tables);
  const rows = { ...earlier, attributes: earlier.attributes.filter(({ name }) => !joinedColumns.has(name)) };
  const matches = matchNodes({ rows, numbered: byRows && wasNumbered }, { rows: later, numbered: byRows && numbered });

  const renamed = new Map<string, string>();
  const rowless = answered.filter((id) => !idTable(earlier).has(id));
  [...earlier.ids, ...rowless].forEach((id, row) => {
    let next = later.ids[matches[row]] ?? id;
    const isRowNumber = wasNumbered && row < provenance.fileNodes;
    if (byRows && !(matches[row] >= 0) && (isRowNumber || idTable(later).has(id))) {
      next = strandedId(id, source?.graph.name);
      while (idTable(earlier).has(next) || idTable(later).has(next)) next += '′';
    }
    if (next !== id) renamed.set(id, next);
  });
  const found = matches.subarray(0, network.ids.length).filter((match) => match >= 0).length;
  const own = provenance.fileNodes - provenance.tableOnly.length;
  return { renamed, byRows, overlap: isSameFile ? 1 : Math.min(1, found / Math.max(own, later.ids.length)) };
}

function noteKeptTable(tables: readonly JoinedTable[], { ids }: Network, notices: Notices): void {
  const listed = new Set(tables.flatMap((table) => table.ids));
  const strays = ids.filter((id) => !listed.has(id));
  if (strays.length === 0) return;
  notices.warn(`Added ${formatCount(strays.length, 'node')} that the node table lacks: ${quoteSome(strays)}.`);
}
