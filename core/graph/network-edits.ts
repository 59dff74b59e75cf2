import { edgesOf, graphFromEdges, subgraph, type EdgeList } from './graph';
import { idTable, type Network, type Ties } from './network';
import { rowsAt, rowsFor } from './node-rows';

/** The network among `nodes`, which are ascending, with their attributes, positions, arcs and ties. */
export function subnetwork(network: Network, nodes: Int32Array): Network {
  const position = new Int32Array(network.ids.length).fill(-1);
  nodes.forEach((node, at) => (position[node] = at));
  return {
    ...network,
    ...rowsAt(network, nodes),
    graph: subgraph(network.graph, nodes),
    ...movedLists(network, position),
  };
}

/** The network's edges with node k called `position[k]`. Further entries of `position` are new, isolated nodes. */
export function renumbered(network: Network, position: Int32Array): Pick<Network, 'graph' | 'arcs' | 'ties'> {
  const graph = graphFromEdges(position.length, moved(edgesOf(network.graph), position));
  const { arcs, ...lists } = movedLists(network, position);
  return { graph, ...lists, ...(arcs && { arcs: sortedByPair(arcs) }) };
}

/** In the order in which an import lists arcs, so that the same files give the same network by any way. */
function sortedByPair({ sources, targets, weights }: EdgeList): EdgeList {
  const lower = sources.map((source, arc) => Math.min(source, targets[arc]));
  const higher = sources.map((source, arc) => Math.max(source, targets[arc]));
  const order = sources
    .map((_, arc) => arc)
    .sort((a, b) => lower[a] - lower[b] || higher[a] - higher[b] || sources[a] - sources[b]);
  return {
    sources: order.map((arc) => sources[arc]),
    targets: order.map((arc) => targets[arc]),
    weights: Float64Array.from(order, (arc) => weights[arc]),
  };
}

/** The network with its nodes in the order of `ids`, which has all of its own. The others are new and isolated. */
export function withNodeOrder(network: Network, ids: readonly string[]): Network {
  if (ids.length === network.ids.length && ids.every((id, node) => id === network.ids[node])) return network;
  const table = idTable({ ids });
  const position = Int32Array.from(ids, (_, node) => table.get(network.ids[node]) ?? -1);
  return { ...network, ...rowsFor(network, ids), ...renumbered(network, position) };
}

/** The network with further edges, none of which it has. */
export function withEdges(network: Network, added: EdgeList): Network {
  const joined = (own: EdgeList): EdgeList => {
    const count = own.sources.length + added.sources.length;
    const all = { sources: new Int32Array(count), targets: new Int32Array(count), weights: new Float64Array(count) };
    for (const column of ['sources', 'targets', 'weights'] as const) {
      all[column].set(own[column]);
      all[column].set(added[column], own.sources.length);
    }
    return all;
  };
  const graph = graphFromEdges(network.ids.length, joined(edgesOf(network.graph)));
  return { ...network, graph, ...(network.arcs && { arcs: joined(network.arcs) }) };
}

function movedLists({ arcs, ties }: Network, position: Int32Array): Pick<Network, 'arcs' | 'ties'> {
  return { ...(arcs && { arcs: moved(arcs, position) }), ...(ties && { ties: moved(ties, position) }) };
}

/** The list with its ends at their new positions, and without the rows that have an end at −1. */
export function moved<List extends EdgeList | Ties>(list: List, position: Int32Array): List {
  const { sources, targets, ...columns } = list;
  const stays = (_: number, row: number): boolean => position[sources[row]] >= 0 && position[targets[row]] >= 0;
  const ends = (nodes: Int32Array): Int32Array => nodes.filter(stays).map((node) => position[node]);
  const kept = Object.entries(columns as Record<string, Float64Array | undefined>).map(([name, values]) => [
    name,
    values?.filter(stays),
  ]);
  return { sources: ends(sources), targets: ends(targets), ...Object.fromEntries(kept) };
}
