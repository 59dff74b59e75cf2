import { formatCount } from '../numbers';
import { findComponents, largestComponent } from '../graph/components';
import { type Network } from '../graph/network';
import { renumbered, subnetwork } from '../graph/network-edits';
import { unmonitored, type Monitor } from '../monitor';
import { nodeDetails } from './attributes';
import { unpack, type InputFile } from './bytes';
import { construct, constructionOf } from './construction';
import { Draft } from './draft';
import type { Reading } from './graphs/format';
import { findFormat } from './graphs/registry';
import { MERGE_IDS, spellingPairs } from './ids';
import { mergeEdges } from './merge';
import { joinNodeTable } from './node-table';
import { importOptions, type ImportOptions } from './options';
import { Lines, Notices, Refusal } from './problems';
import { quote, quoteSome, type ImportReport, type Understanding } from './report';
import { tieAttributes, tiesOf } from './ties';
import { edgeSigns, edgeStrengths } from './weights';

export type { InputFile };

export interface ImportRequest {
  /** A file, or a network that was read before, whose edges then stay as they are. */
  readonly graph: InputFile | Network;
  /** A table of nodes, whose ids then come first in node order. */
  readonly nodes?: InputFile;
  readonly options?: Partial<ImportOptions>;
}

export interface Imported {
  readonly network: Network;
  readonly report: ImportReport;
  /** What the node table gave: its columns, and the first `rows` nodes, of which the graph lacks those in `added`. */
  readonly joined?: { rows: number; columns: string[]; added: string[] };
}

/**
 * Reads a graph in any format, or throws a `Refusal`.
 * @param understood filled in as reading goes on, so that a refused file can still be previewed
 */
export async function importNetwork(
  { graph, nodes, ...request }: ImportRequest,
  monitor: Monitor = unmonitored,
  understood: Understanding = {},
): Promise<Imported> {
  const options = importOptions.parse(request.options ?? {});
  const file = 'bytes' in graph ? await unpack(graph) : undefined;
  const draft = new Draft(new Notices(file?.name ?? 'The project'), file && options.idSpellings === 'merge');
  if (file) await readFile({ file, options, draft, understood, monitor, hasNodeTable: nodes !== undefined });
  else draftNodes(draft, graph as Network);

  // The sheet of nodes may be in the same workbook as the edges.
  const nodeFile = nodes ?? (options.nodesSheet && understood.table?.sheet ? file : undefined);
  const [ownNodes, ownColumns] = [draft.ids.length, new Map(draft.nodeData)];
  const tabled = nodeFile ? await joinNodeTable(nodeFile, { draft, options, understood, monitor }) : [];
  if (draft.ids.length === 0) throw new Refusal(draft.file, 'The graph is empty: it has no nodes.');

  monitor.progress('Building the graph', 0.7);
  monitor.checkpoint();
  const { order, position } = nodeOrder(draft, tabled, understood.table === undefined);
  const { mergeRule = '', ...edges }: Edges =
    'bytes' in graph
      ? edgesOfDraft(draft, position, options, understood)
      : { ...renumbered(graph, position), construction: graph.construction };
  const ids = draft.ids.map((_, at) => draft.ids[order[at]]);
  const details = nodeDetails(draft, order, options);
  const derived =
    file && edges.ties ? tieAttributes(edges.ties, ids.length).filter(({ name }) => !draft.nodeData.has(name)) : [];
  const listed: Network = {
    ids,
    ...edges,
    ...details,
    attributes: [...details.attributes, ...derived],
    ...(draft.geometry && { geometry: draft.geometry }),
  };
  const whole = draft.nearness
    ? construct(listed, constructionOf(draft.nearness, options), draft.notices, monitor)
    : listed;
  const unusualIds = draft.ids.filter((id) => UNUSUAL.test(id));
  if (file) warnOfOddities(draft, whole, position, unusualIds);
  if (!options.idSpellings && unusualIds.length > 0) warnOfSpellings(draft);
  const described = understood.nodeTable ?? (draft.nearness && understood.table);
  if (described?.roles && described.header.includes(details.nameAttribute!))
    described.roles.name = described.header.indexOf(details.nameAttribute!);

  const network = options.largestComponent ? keepLargestComponent(whole, draft.notices) : whole;
  const { format = 'Sonde project' } = understood;
  const facts = { format, listedEdges: draft.edgeCount, directed: whole.arcs !== undefined, mergeRule };
  const columns = [...draft.nodeData.keys()].filter((name) => draft.nodeData.get(name) !== ownColumns.get(name));
  const joined = nodes && { rows: tabled.length, columns, added: draft.ids.slice(ownNodes) };
  return { network, report: { ...understood, ...facts, notices: draft.notices.list }, joined };
}

/** An id without capitals, full stops, line ends or other scripts has no other spelling, and no number was rounded to it. */
const UNUSUAL = /[A-Z.]|[^ -~]/;

type Edges = Pick<Network, 'graph' | 'arcs' | 'ties' | 'construction'> & { mergeRule?: string };

function edgesOfDraft(draft: Draft, position: Int32Array, options: ImportOptions, understood: Understanding): Edges {
  const signs = edgeSigns(draft, options, understood);
  if (!signs) delete understood.table?.roles?.sign;
  const strengths = edgeStrengths(draft, options, understood);
  const byFact = signs && understood.weight === undefined && options.merge === 'auto';
  const merged = mergeEdges(draft, strengths, position, byFact ? { merge: 'any' } : options);
  const ties = tiesOf(draft, position, signs);
  return { ...merged, ...(ties && { ties }), ...(draft.nearness && { mergeRule: '' }) };
}

async function readFile(reading: Reading): Promise<void> {
  reading.monitor.progress('Reading the file', 0);
  const format = findFormat(reading.file);
  reading.understood.format = format.title;
  await (await format.load()).read(reading);
}

function draftNodes(draft: Draft, { ids, attributes, coordinates, geometry, nameAttribute }: Network): void {
  ids.forEach((id) => draft.declare(id, 0));
  for (const { name, kind, values } of attributes) {
    const cells = kind === 'number' ? { texts: [], values } : { texts: [...values] };
    draft.nodeData.set(name, { file: draft.file, ...cells, numbers: { typed: true } });
  }
  draft.nameAttribute = nameAttribute;
  if (!coordinates) return;
  const { columns, ...positions } = coordinates;
  Object.assign(draft, positions, { geometry, places: columns && { columns, geographic: positions.geographic } });
}

/** The node table's nodes, then those that the graph file declares, then the rest as the edges mention them. */
function nodeOrder(
  draft: Draft,
  tabled: readonly number[],
  declaresNodes: boolean,
): { order: Int32Array; position: Int32Array } {
  const order = new Int32Array(draft.ids.length);
  const position = new Int32Array(draft.ids.length).fill(-1);
  let placed = 0;
  const place = (node: number): void => {
    if (position[node] < 0) order[(position[node] = placed++)] = node;
  };
  tabled.forEach(place);
  const inTable = placed;
  draft.declared.forEach(place);
  const listed = placed;
  for (let node = 0; node < order.length; node++) place(node);

  const strays = order.subarray(inTable > 0 ? inTable : declaresNodes ? listed : order.length);
  if (strays.length > 0) {
    const names = quoteSome(Array.from(strays, (node) => draft.ids[node]));
    const what = inTable > 0 ? 'that the node table lacks' : 'that only edges mention';
    draft.notices.warn(
      `Added ${formatCount(strays.length, 'node')} ${what}: ${names}.`,
      Lines.of(strays.map((node) => draft.nodeLines[node])),
    );
  }
  return { order, position };
}

function warnOfSpellings(draft: Draft): void {
  const pairs = spellingPairs(draft.ids);
  draft.notices.warn(
    `${formatCount(pairs.length, 'id differs', 'ids differ')} from another only in case, letter width or a full stop, such as ${quoteSome(pairs[0] ?? [])}. They are different nodes.`,
    Lines.of(pairs.map(([, other]) => draft.nodeLines[draft.find(other)!])),
    [MERGE_IDS, { label: 'keep them apart', options: { idSpellings: 'keep' } }],
  );
}

/** A node with this many neighbours and a name like NA is more likely a gap in the data. */
const MANY_EDGES = 3;

function warnOfOddities(draft: Draft, { graph }: Network, position: Int32Array, unusualIds: readonly string[]): void {
  const { notices } = draft;
  notices.warn('Nodes that are declared more than once were merged.', draft.redeclared);
  if (graph.indices.length === 0) notices.warn('The graph has no edges, so no node says anything about another.');
  const rounded = unusualIds.filter((id) => id.includes('E+') && /^\d[.,]\d+E\+\d\d$/.test(id));
  if (rounded.length > 0) {
    const text = `A spreadsheet seems to have rounded long ids to ${quoteSome(rounded, 2)}, which can make several nodes one.`;
    notices.warn(
      `${text} Export the ids again as text.`,
      Lines.of(rounded.map((id) => draft.nodeLines[draft.find(id) ?? 0])),
    );
  }
  const swallowing = unusualIds.filter((id) => id.indexOf('\n') < id.lastIndexOf('\n'));
  notices.warn(
    'An id runs over several lines. If those are rows, a quotation mark is not closed.',
    Lines.of(swallowing.map((id) => draft.nodeLines[draft.find(id) ?? 0])),
  );
  for (const id of ['NA', 'N/A', 'n/a', '#N/A', '<NA>', 'NaN', 'nan', 'null', 'NULL', 'None', '\\N', '-']) {
    const node = draft.find(id);
    if (node === undefined) continue;
    const degree = graph.offsets[position[node] + 1] - graph.offsets[position[node]];
    if (degree < MANY_EDGES) continue;
    const text = `The node ${quote(id)} has ${formatCount(degree, 'edge')}. If it stands for "no value", empty those cells.`;
    const lines = draft.edgeLines
      .subarray(0, draft.edgeCount)
      .filter((_, edge) => draft.sources[edge] === node || draft.targets[edge] === node);
    notices.warn(text, Lines.of(lines));
  }
}

export function keepLargestComponent(network: Network, notices: Notices): Network {
  const components = findComponents(network.graph);
  if (components.sizes.length === 1) return network;
  const kept = largestComponent(components);
  const others = formatCount(components.sizes.length - 1, 'smaller component');
  notices.note(`Dropped ${formatCount(network.ids.length - kept.length, 'node')} in ${others}.`);
  return subnetwork(network, kept);
}
