import { edgesOf } from '../../graph/graph';
import { attributeText, idTable, type Attribute, type Network } from '../../graph/network';
import { moved, subnetwork, withEdges, withNodeOrder } from '../../graph/network-edits';
import { filledFrom, rowsFor, type NodeRows } from '../../graph/node-rows';
import type { JoinedTable, Provenance } from '../../project/data';

/** The network as its graph file gave it: without the node tables' nodes and columns, and without arrivals. */
export function bareNetwork(network: Network, { fileNodes, tables, tableOnly }: Provenance): Network {
  const [joined, columns] = [new Set(tableOnly), columnsOf(tables)];
  const own = Int32Array.from(network.ids.keys()).filter((node) => node < fileNodes && !joined.has(network.ids[node]));
  const attributes = network.attributes.filter(({ name }) => !columns.has(name));
  const { nameAttribute, coordinates, ...bare } = { ...network, attributes };
  const kept = {
    ...bare,
    ...(nameAttribute && !columns.has(nameAttribute) && { nameAttribute }),
    ...(coordinates && !isPlacedBy(network, columns) && { coordinates }),
  };
  return own.length === network.ids.length ? kept : subnetwork(kept, own);
}

/**
 * The network joined to node tables that were read before, whose cells are in `saved`.
 * @param first how many nodes a table that was read just now has put at the start, where they stay
 */
export function withTables(network: Network, tables: readonly JoinedTable[], saved: NodeRows, first: number): Network {
  if (tables.length === 0) return network;
  const listed = tables.toReversed().flatMap(({ ids }) => ids);
  const grown = withNodeOrder(network, [...new Set([...network.ids.slice(0, first), ...listed, ...network.ids])]);
  const columns = columnsOf(tables);
  const { attributes, coordinates, nameAttribute } = rowsFor(saved, grown.ids);
  const carried = attributes.filter(({ name }) => columns.has(name));
  // Columns stay in the order that they had, and new ones follow.
  const place = ({ name }: Attribute): number => attributes.findIndex((old) => old.name === name) >>> 0;
  return {
    ...grown,
    attributes: [...grown.attributes.filter(({ name }) => !columns.has(name)), ...carried].sort(
      (one, other) => place(one) - place(other),
    ),
    ...(nameAttribute && columns.has(nameAttribute) && { nameAttribute }),
    ...(coordinates && (!grown.coordinates || isPlacedBy(saved, columns)) && { coordinates }),
  };
}

/**
 * The network with the arrivals that the files do not have yet, and their edges. What was entered on admitting a node
 * fills the cells that the files leave empty.
 * @param earlier the network that they were admitted to, under the later ids
 */
export function withArrivals(
  network: Network,
  earlier: Network,
  waiting: readonly string[],
  admitted: readonly string[],
): Network {
  if (waiting.length + admitted.length === 0) return network;
  const grown = withNodeOrder(network, [...network.ids, ...waiting]);
  const filled = { ...grown, ...filledFrom(grown, rowsFor(earlier, [...waiting, ...admitted])) };
  const position = Int32Array.from(earlier.ids, (id) => idTable(grown).get(id) ?? -1);
  const { sources, targets, weights } = moved(edgesOf(earlier.graph), position);
  const isNew = (_: number, edge: number): boolean => Math.max(sources[edge], targets[edge]) >= network.ids.length;
  return withEdges(filled, {
    sources: sources.filter(isNew),
    targets: targets.filter(isNew),
    weights: weights.filter(isNew),
  });
}

/** The network with its nodes named by this column. */
export function namedBy(network: Network, nameAttribute: string): Network {
  const attributes = network.attributes.map((attribute): Attribute =>
    attribute.name === nameAttribute
      ? { name: nameAttribute, kind: 'text', values: network.ids.map((_, node) => attributeText(attribute, node)) }
      : attribute,
  );
  return { ...network, attributes, nameAttribute };
}

export function columnsOf(tables: readonly JoinedTable[]): Set<string> {
  return new Set(tables.flatMap(({ columns }) => columns));
}

function isPlacedBy({ coordinates, attributes }: NodeRows, columns: ReadonlySet<string>): boolean {
  if (!coordinates) return false;
  const holdsX = ({ name, values }: Attribute): boolean =>
    name === coordinates.columns?.[0] || coordinates.x.every((x, node) => Number.isNaN(x) || x === values[node]);
  return attributes.some((attribute) => columns.has(attribute.name) && holdsX(attribute));
}
