import { bucketOffsets, fromTriplets, rowCount, rowLength, type SparseRows } from '../linalg/sparse';
import { median } from '../linalg/statistics';
import { sum } from '../linalg/vectors';

/** The adjacency matrix of an undirected graph: symmetric, with positive weights in `values` and no self loops. */
export type Graph = SparseRows;

export interface EdgeList {
  readonly sources: Int32Array;
  readonly targets: Int32Array;
  readonly weights: Float64Array;
}

/** Joins each listed pair in both directions. Repeated pairs add up. The list has no self loops. */
export function graphFromEdges(size: number, { sources, targets, weights }: EdgeList): Graph {
  const count = sources.length;
  const rows = new Int32Array(2 * count);
  const columns = new Int32Array(2 * count);
  const values = new Float64Array(2 * count);
  rows.set(sources);
  rows.set(targets, count);
  columns.set(targets);
  columns.set(sources, count);
  values.set(weights);
  values.set(weights, count);
  return fromTriplets(size, size, { rows, columns, values });
}

/** The same without sorting, from distinct edges in the order that `edgesOf` gives: by lower and then higher end. */
export function graphFromSortedEdges(size: number, { sources, targets, weights }: EdgeList): Graph {
  const fromHigher = bucketOffsets(targets, size);
  const offsets = bucketOffsets(sources, size).map((start, node) => start + fromHigher[node]);
  const next = offsets.slice();
  const [indices, values] = [new Int32Array(2 * sources.length), new Float64Array(2 * sources.length)];
  for (let edge = 0; edge < sources.length; edge++) {
    const forward = next[sources[edge]]++;
    const back = next[targets[edge]]++;
    indices[forward] = targets[edge];
    indices[back] = sources[edge];
    values[forward] = values[back] = weights[edge];
  }
  return { offsets, indices, values };
}

/** Each edge once, from its lower end. */
export function edgesOf(graph: Graph): EdgeList {
  const count = edgeCount(graph);
  const edges = { sources: new Int32Array(count), targets: new Int32Array(count), weights: new Float64Array(count) };
  for (let node = 0, edge = 0; node < nodeCount(graph); node++) {
    for (let at = graph.offsets[node]; at < graph.offsets[node + 1]; at++) {
      if (graph.indices[at] < node) continue;
      edges.sources[edge] = node;
      edges.targets[edge] = graph.indices[at];
      edges.weights[edge++] = graph.values[at];
    }
  }
  return edges;
}

export const nodeCount: (graph: Graph) => number = rowCount;

export function edgeCount(graph: Graph): number {
  return graph.indices.length / 2;
}

export function totalWeight(graph: Graph): number {
  return sum(graph.values) / 2;
}

/** 1 for a graph without edges. */
export function medianWeight({ values }: Graph): number {
  return values.every((weight) => weight === values[0]) ? (values[0] ?? 1) : median(values);
}

export const linkCount: (graph: Graph, node: number) => number = rowLength;

export function neighboursOf({ offsets, indices }: Graph, node: number): Int32Array {
  return indices.subarray(offsets[node], offsets[node + 1]);
}

export function weightedDegrees({ offsets, values }: Graph): Float64Array {
  const degrees = new Float64Array(offsets.length - 1);
  for (let node = 0; node < degrees.length; node++) {
    for (let at = offsets[node]; at < offsets[node + 1]; at++) degrees[node] += values[at];
  }
  return degrees;
}

/** The graph among `nodes`, which are ascending; node k of the result is `nodes[k]`. */
export function subgraph(graph: Graph, nodes: ArrayLike<number>): Graph {
  const position = new Int32Array(nodeCount(graph)).fill(-1);
  for (let k = 0; k < nodes.length; k++) position[nodes[k]] = k;
  const offsets = new Int32Array(nodes.length + 1);
  const indices = new Int32Array(graph.indices.length);
  const values = new Float64Array(graph.indices.length);
  let kept = 0;
  for (let k = 0; k < nodes.length; k++) {
    for (let at = graph.offsets[nodes[k]]; at < graph.offsets[nodes[k] + 1]; at++) {
      if (position[graph.indices[at]] < 0) continue;
      indices[kept] = position[graph.indices[at]];
      values[kept++] = graph.values[at];
    }
    offsets[k + 1] = kept;
  }
  return { offsets, indices: indices.slice(0, kept), values: values.slice(0, kept) };
}
