import { edgesOf, graphFromEdges, subgraph, type EdgeList } from './graph';
import { idTable, type Attribute, type Network } from './network';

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
  const kept = (ends: Int32Array): Int32Array => ends.filter(stays).map((node) => position[node]);
  return { sources: kept(sources), targets: kept(targets), weights: weights.filter(stays) };
}

/** The network with those attributes of an earlier version that it lacks, matched by id. */
export function withAttributesOf(network: Network, earlier: Network): Network {
  const earlierNodes = network.ids.map((id) => idTable(earlier).get(id) ?? -1);
  const numbers = (values: Float64Array): Float64Array =>
    Float64Array.from(earlierNodes, (node) => values[node] ?? NaN);
  const carried = earlier.attributes
    .filter(({ name }) => !network.attributes.some((attribute) => attribute.name === name))
    .map((attribute): Attribute =>
      attribute.kind === 'number'
        ? { ...attribute, values: numbers(attribute.values) }
        : { ...attribute, values: earlierNodes.map((node) => attribute.values[node] ?? '') },
    );
  const { coordinates, nameAttribute } = earlier;
  return {
    ...(carried.some(({ name }) => name === nameAttribute) && { nameAttribute }),
    ...(coordinates && { coordinates: { ...coordinates, x: numbers(coordinates.x), y: numbers(coordinates.y) } }),
    ...network,
    attributes: [...network.attributes, ...carried],
  };
}

/** The network's edges with node k called `position[k]`. Further entries of `position` are new, isolated nodes. */
export function renumbered({ graph, arcs }: Network, position: Int32Array): Pick<Network, 'graph' | 'arcs'> {
  const moved = ({ sources, targets, weights }: EdgeList): EdgeList => ({
    sources: sources.map((node) => position[node]),
    targets: targets.map((node) => position[node]),
    weights,
  });
  return { graph: graphFromEdges(position.length, moved(edgesOf(graph))), ...(arcs && { arcs: moved(arcs) }) };
}
