import { subgraph, type EdgeList } from './graph';
import type { Attribute, Network } from './network';

/** The network among `nodes`, which are ascending, with their attributes, positions and arcs. */
export function subnetwork(network: Network, nodes: Int32Array): Network {
  const { ids, arcs, coordinates } = network;
  const numbers = (values: Float64Array): Float64Array => Float64Array.from(nodes, (node) => values[node]);
  const texts = (values: readonly string[]): string[] => Array.from(nodes, (node) => values[node]);
  const kept = (attribute: Attribute): Attribute =>
    attribute.kind === 'number'
      ? { ...attribute, values: numbers(attribute.values) }
      : { ...attribute, values: texts(attribute.values) };
  return {
    ...network,
    ids: texts(ids),
    graph: subgraph(network.graph, nodes),
    attributes: network.attributes.map(kept),
    ...(arcs && { arcs: arcsAmong(arcs, nodes, ids.length) }),
    ...(coordinates && { coordinates: { ...coordinates, x: numbers(coordinates.x), y: numbers(coordinates.y) } }),
  };
}

function arcsAmong({ sources, targets, weights }: EdgeList, nodes: Int32Array, size: number): EdgeList {
  const position = new Int32Array(size).fill(-1);
  nodes.forEach((node, at) => (position[node] = at));
  const stays = (_: number, arc: number): boolean => position[sources[arc]] >= 0 && position[targets[arc]] >= 0;
  const renumbered = (ends: Int32Array): Int32Array => ends.filter(stays).map((node) => position[node]);
  return { sources: renumbered(sources), targets: renumbered(targets), weights: weights.filter(stays) };
}
