import { mean, variance } from '../linalg/statistics';
import { linkCount, neighboursOf, nodeCount, type Graph } from './graph';

export function linkCounts(graph: Graph): Float64Array {
  return new Float64Array(nodeCount(graph)).map((_, node) => linkCount(graph, node));
}

/** The squared coefficient of variation of the numbers of links. */
export function unevenness(graph: Graph): number {
  const counts = linkCounts(graph);
  return variance(counts) / mean(counts) ** 2 || 0;
}

const MESH_UNEVENNESS = 0.4;

/** Like a mesh or a road map, the graph has no hubs. The numbers of links then only mark its rim, and say little. */
export function isMesh(graph: Graph): boolean {
  return unevenness(graph) < MESH_UNEVENNESS;
}

/** A carrier has this many times the mean number of links, and as many times those of most of its neighbours. */
const TOWERING = 12;
/** Such nodes are carriers only if together they hold this share of the links. Fewer are the centres of their own groups. */
const LEAST_SHARE = 0.1;

/**
 * The hubs through which much of a graph is linked, such as the Internet's transit providers or a site's home page. They
 * link nodes of every kind, so they are typical of none.
 */
export function findCarriers(graph: Graph): Set<number> {
  const { indices } = graph;
  const size = nodeCount(graph);
  const carriers = new Set<number>();
  let held = 0;
  for (let node = 0; node < size; node++) {
    const links = linkCount(graph, node);
    if (links <= (TOWERING * indices.length) / size) continue;
    const lesser = neighboursOf(graph, node).filter((other) => TOWERING * linkCount(graph, other) < links);
    if (2 * lesser.length <= links) continue;
    carriers.add(node);
    held += links;
  }
  return held > (LEAST_SHARE * indices.length) / 2 ? carriers : new Set();
}
