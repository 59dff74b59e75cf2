import { findComponents } from './components';
import { edgeCount, nodeCount, totalWeight, type Graph } from './graph';

export interface GraphSummary {
  nodes: number;
  edges: number;
  /** An isolated node counts as one. */
  components: number;
  /** The number of nodes in the largest component. */
  largestComponent: number;
  isolated: number;
  totalWeight: number;
  /** The least and the greatest; absent without edges. */
  weightRange?: [number, number];
  /** Each number of neighbours that occurs, ascending, with how many nodes have it. */
  degrees: [degree: number, nodes: number][];
}

export function summarize(graph: Graph): GraphSummary {
  const { offsets, values } = graph;
  const { sizes } = findComponents(graph);
  const counts = new Int32Array(nodeCount(graph) + 1);
  for (let node = 0; node < nodeCount(graph); node++) counts[offsets[node + 1] - offsets[node]]++;
  const degrees: GraphSummary['degrees'] = [];
  for (let degree = 0; degree < counts.length; degree++) if (counts[degree] > 0) degrees.push([degree, counts[degree]]);
  let [least, greatest] = [Infinity, 0];
  for (let at = 0; at < values.length; at++) {
    if (values[at] < least) least = values[at];
    if (values[at] > greatest) greatest = values[at];
  }
  return {
    nodes: nodeCount(graph),
    edges: edgeCount(graph),
    components: sizes.length,
    largestComponent: sizes.reduce((largest, size) => Math.max(largest, size), 0),
    isolated: counts[0],
    totalWeight: totalWeight(graph),
    ...(values.length > 0 && { weightRange: [least, greatest] }),
    degrees,
  };
}
