import { SondeError } from '../../errors';
import { attributeText, idTable, requireAttribute, type Attribute, type Network } from '../../graph/network';
import { fromTriplets, rowOf, type SparseRows } from '../../linalg/sparse';
import { concatenate, pick, range } from '../arrays';
import { pickAttribute, withRows } from '../attribute-columns';
import type { Admission, GraphArrivals, Newcomer } from '../data';
import { appendRows, entryRows, filterEntries, selectRows } from '../rows';
import { EXISTING, mix, roleOf, TRAINING } from '../split';
import { numberColumn, timeColumn } from './columns';
import { linksOf } from './links';

export interface NodeColumns {
  readonly value: string;
  readonly time?: string;
  readonly attributes: readonly string[];
}

/** The nodes with a value, divided by their times or, without any, by a hash of their row numbers. */
export function fromNodeTable(network: Network, columns: NodeColumns, split: number): GraphArrivals {
  const { values, valued } = valuedNodes(network, columns);
  if (columns.time === undefined) {
    const roles = values.map((_, node) => roleOf(node + 1, split));
    const order = valued.sort((a, b) => roles[a] - roles[b] || a - b);
    const [existing, training] = [EXISTING, TRAINING].map(
      (role) => order.filter((node) => roles[node] === role).length,
    );
    return { ...inOrder(network, columns, order), existing, training };
  }
  const order = inOrderOfArrival(network, columns.time, valued);
  const existing = Math.round(0.5 * order.length);
  return { ...inOrder(network, columns, order), existing, training: Math.round(0.8 * order.length) - existing };
}

/**
 * Nodes of one time are shuffled, since a table that is sorted by place or value would give training and test arrivals
 * of different kinds. Those without a time, as arrivals admitted without one are, come last and in the table's order.
 */
export function inOrderOfArrival(network: Network, time: string, nodes: Int32Array): Int32Array {
  const column = requireAttribute(network, time);
  const [dated, undated] = [true, false].map((wanted) =>
    nodes.filter((node) => (attributeText(column, node) !== '') === wanted),
  );
  const times = timeColumn(network, time, dated);
  return Int32Array.from([...dated.sort((a, b) => times[a] - times[b] || mix(a + 1) - mix(b + 1)), ...undated]);
}

/** Every node with a value exists, and the arrivals follow in their order. One may link to another before it. */
export function fromArrivals(network: Network, columns: NodeColumns, arrivals: readonly Admission[]): GraphArrivals {
  const { valued } = valuedNodes(network, columns);
  const data = { ...inOrder(network, columns, valued), existing: valued.length, training: 0 };
  const [inGraph, inData] = [idTable(network), idTable(data)];
  const hasValue = ({ id }: { id: string }): boolean => inData.has(id) || !inGraph.has(id);
  return withArrivals(
    data,
    arrivals.map((arrival) => ({ ...arrival, links: arrival.links.filter(hasValue) })),
  );
}

/** The data with more arrivals after the others. Those without a value are left out, and the last fifth of all test. */
export function withArrivals(data: GraphArrivals, arrivals: readonly Admission[]): GraphArrivals {
  const measured = arrivals.filter(({ value }) => value !== undefined);
  const unmeasured = new Set(arrivals.filter(({ value }) => value === undefined).map(({ id }) => id));
  const nodes = new Map(data.ids.map((id, node) => [id, node]));
  const rows = measured.map((arrival) => {
    if (nodes.has(arrival.id)) {
      const problem = `The arrival "${arrival.id}" is a node of the graph with a value already`;
      throw new SondeError('invalid-input', `${problem}. Give it another id, or train on the node table.`);
    }
    const row = linksOf({ ...arrival, links: arrival.links.filter(({ id }) => !unmeasured.has(id)) }, (id) =>
      nodes.get(id),
    );
    nodes.set(arrival.id, nodes.size);
    return row;
  });
  return {
    ...data,
    ids: [...nodes.keys()],
    links: appendRows(data.links, rows),
    values: concatenate([data.values, measured.map(({ value }) => value!)]),
    attributes: withRows(data.attributes, measured),
    training: Math.round(0.8 * (nodes.size - data.existing)),
  };
}

function valuedNodes(network: Network, { value }: NodeColumns): { values: Float64Array; valued: Int32Array } {
  const values = numberColumn(network, value);
  return { values, valued: range(0, values.length).filter((node) => Number.isFinite(values[node])) };
}

function inOrder(
  network: Network,
  columns: NodeColumns,
  order: Int32Array,
): Omit<GraphArrivals, 'existing' | 'training'> {
  if (columns.attributes.includes(columns.value)) {
    throw new SondeError(
      'invalid-input',
      `"${columns.value}" is the value to predict, so it cannot be an attribute too.`,
    );
  }
  return {
    kind: 'graph',
    ids: Array.from(order, (node) => network.ids[node]),
    links: renumbered(network.graph, order),
    values: pick(numberColumn(network, columns.value), order),
    attributes: columns.attributes.map((name) => pickAttribute(requireAttribute(network, name), order)),
  };
}

function renumbered(graph: SparseRows, order: Int32Array): SparseRows {
  const positions = new Int32Array(graph.offsets.length - 1).fill(-1);
  order.forEach((node, position) => (positions[node] = position));
  const rows = selectRows(graph, order);
  const kept = filterEntries(rows, (entry) => positions[rows.indices[entry]] >= 0);
  const columns = kept.indices.map((node) => positions[node]);
  return fromTriplets(order.length, order.length, { rows: entryRows(kept), columns, values: kept.values });
}

/** A node of the network as a newcomer: its edges, and those of its attributes. */
export function asNewcomer(network: Network, node: number, attributes: readonly Attribute[]): Newcomer {
  const { indices, values } = rowOf(network.graph, node);
  return {
    id: network.ids[node],
    attributes: attributes.map((attribute) => ({ name: attribute.name, value: attributeText(attribute, node) })),
    links: Array.from(indices, (other, at) => ({ id: network.ids[other], weight: values[at] })),
  };
}

/** A newcomer that is a node of the network already has that node's attributes and edges, besides what is said of it. */
export function completed<Given extends Newcomer>(network: Network, given: Given): Given {
  const node = idTable(network).get(given.id);
  if (node === undefined) return given;
  const own = asNewcomer(network, node, network.attributes);
  const said = given.attributes.filter(({ value }) => value.trim() !== '');
  const linked = new Set(given.links.map(({ id }) => id));
  return {
    ...given,
    attributes: [...said, ...own.attributes.filter(({ name }) => said.every((attribute) => attribute.name !== name))],
    links: [...given.links, ...own.links.filter(({ id }) => !linked.has(id))],
  };
}
