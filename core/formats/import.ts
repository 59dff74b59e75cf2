import { findComponents, largestComponent } from '../graph/components';
import type { Network } from '../graph/network';
import { subnetwork } from '../graph/subnetwork';
import { unmonitored, type Monitor } from '../monitor';
import { nodeDetails } from './attributes';
import { unpack, type InputFile } from './bytes';
import { Draft } from './draft';
import { findFormat } from './graphs/registry';
import { mergeEdges } from './merge';
import { joinNodeTable, noticeForNodeTable } from './node-table';
import { importOptions, type ImportOptions } from './options';
import { Lines, Notices, Refusal } from './problems';
import { plural, quote, quoteSome, type ImportReport, type Understanding } from './report';
import { edgeStrengths } from './weights';

export type { InputFile };

export interface ImportRequest {
  readonly graph: InputFile;
  /** A table of nodes, whose ids then come first in node order. */
  readonly nodes?: InputFile;
  readonly options?: Partial<ImportOptions>;
}

export interface Imported {
  readonly network: Network;
  readonly report: ImportReport;
}

/**
 * Reads a graph in any format, or throws a `Refusal`.
 * @param understood filled in as reading goes on, so that a refused file can still be previewed
 */
export async function importNetwork(
  request: ImportRequest,
  monitor: Monitor = unmonitored,
  understood: Understanding = { roles: {} },
): Promise<Imported> {
  const options = importOptions.parse(request.options ?? {});
  monitor.progress('Reading the file', 0);
  const file = await unpack(request.graph);
  const format = findFormat(file);
  understood.format = format.title;
  const draft = new Draft(new Notices(file.name));
  await (await format.load()).read({ file, options, draft, understood, monitor });

  // The sheet of nodes may be in the same workbook as the edges.
  const nodeFile = request.nodes ?? (options.nodesSheet && understood.table?.sheet ? file : undefined);
  const tabled = nodeFile ? await joinNodeTable(draft, nodeFile, options, understood, monitor) : [];
  if (draft.ids.length === 0) throw new Refusal(file.name, 'The graph is empty: it has no nodes.');

  monitor.progress('Building the graph', 0.7);
  monitor.checkpoint();
  const { order, position } = nodeOrder(draft, tabled);
  const { graph, arcs, rule } = mergeEdges(draft, edgeStrengths(draft, options, understood), position, options);
  const known = draft.notices.list.length;
  const details = nodeDetails(draft, order, options.nameColumn);
  const { list } = draft.notices;
  for (let at = known; at < list.length; at++)
    if (list[at].file === request.nodes?.name) list[at] = noticeForNodeTable(list[at]);
  const whole: Network = {
    ids: Array.from(order, (node) => draft.ids[node]),
    graph,
    ...(arcs && { arcs }),
    ...details,
  };
  warnOfOddities(draft, whole, position);

  const network = options.largestComponent ? keepLargestComponent(whole, draft.notices) : whole;
  const facts = { format: format.title, listedEdges: draft.edgeCount, directed: arcs !== undefined, mergeRule: rule };
  return { network, report: { ...understood, ...facts, notices: list } };
}

/** The node table's nodes, then those that the graph file declares, then the rest as the edges mention them. */
function nodeOrder(draft: Draft, tabled: readonly number[]): { order: Int32Array; position: Int32Array } {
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

  const strays = order.subarray(inTable > 0 ? inTable : listed > 0 ? listed : order.length);
  if (strays.length > 0) {
    const names = quoteSome(Array.from(strays, (node) => draft.ids[node]));
    const what = inTable > 0 ? 'that the node table lacks' : 'that only edges mention';
    draft.notices.warn(
      `Added ${plural(strays.length, 'node')} ${what}: ${names}.`,
      Lines.of(strays.map((node) => draft.nodeLines[node])),
    );
  }
  return { order, position };
}

/** A node with this many neighbours and a name like NA is more likely a gap in the data. */
const MANY_EDGES = 3;

function warnOfOddities(draft: Draft, { graph }: Network, position: Int32Array): void {
  const { notices } = draft;
  notices.warn('Nodes that are declared more than once were merged.', draft.redeclared);
  if (graph.indices.length === 0) notices.warn('The graph has no edges, so no node says anything about another.');
  for (const id of ['NA', 'N/A', 'n/a', '#N/A', '<NA>', 'NaN', 'nan', 'null', 'NULL', 'None', '\\N', '-']) {
    const node = draft.find(id);
    if (node === undefined) continue;
    const degree = graph.offsets[position[node] + 1] - graph.offsets[position[node]];
    if (degree < MANY_EDGES) continue;
    const text = `The node ${quote(id)} has ${plural(degree, 'edge')}. If it stands for "no value", empty those cells.`;
    const lines = draft.edgeLines
      .subarray(0, draft.edgeCount)
      .filter((_, edge) => draft.sources[edge] === node || draft.targets[edge] === node);
    notices.warn(text, Lines.of(lines));
  }
}

function keepLargestComponent(network: Network, notices: Notices): Network {
  const components = findComponents(network.graph);
  if (components.sizes.length === 1) return network;
  const kept = largestComponent(components);
  const others = plural(components.sizes.length - 1, 'smaller component');
  notices.note(`Dropped ${plural(network.ids.length - kept.length, 'node')} in ${others}.`);
  return subnetwork(network, kept);
}
