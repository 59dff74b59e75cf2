import { edgesOf, type Graph } from '../graph/graph';
import { bucketOffsets, rowOf, type SparseRows, type SparseVector } from '../linalg/sparse';

/** A measurement of row · x that has been, or will be, taken. Its value plays no part in the precision. */
export interface Observation {
  readonly row: SparseVector;
  readonly variance: number;
}

export function nodeObservation(node: number, variance: number): Observation {
  return { row: measurementRow(undefined, node), variance };
}

/** A row of C, which is the identity when absent. */
export function measurementRow(rows: SparseRows | undefined, index: number): SparseVector {
  return rows ? rowOf(rows, index) : { indices: [index], values: [1] };
}

/** One row a group, the mean of its nodes. `groups` holds each node's group, or −1 for none. */
export function groupAverages(groups: Int32Array, count: number): SparseRows {
  const members = Int32Array.from(groups.keys()).filter((node) => groups[node] >= 0);
  const offsets = bucketOffsets(
    members.map((node) => groups[node]),
    count,
  );
  const next = offsets.slice();
  const indices = new Int32Array(members.length);
  const values = new Float64Array(members.length);
  for (const node of members) {
    const group = groups[node];
    indices[next[group]] = node;
    values[next[group]++] = 1 / (offsets[group + 1] - offsets[group]);
  }
  return { offsets, indices, values };
}

/** One row an edge, in the order of `edgesOf`: the value at its source less the value at its target. */
export function edgeDifferences(graph: Graph): SparseRows {
  const { sources, targets } = edgesOf(graph);
  return {
    offsets: Int32Array.from({ length: sources.length + 1 }, (_, edge) => 2 * edge),
    indices: Int32Array.from({ length: 2 * sources.length }, (_, at) => (at % 2 ? targets : sources)[at >> 1]),
    values: Float64Array.from({ length: 2 * sources.length }, (_, at) => (at % 2 ? -1 : 1)),
  };
}

export function isSameObservation(a: Observation, b: Observation): boolean {
  if (a.variance !== b.variance || a.row.indices.length !== b.row.indices.length) return false;
  for (let at = 0; at < a.row.indices.length; at++) {
    if (a.row.indices[at] !== b.row.indices[at] || a.row.values[at] !== b.row.values[at]) return false;
  }
  return true;
}

/** Equal for equal rows only. */
export function rowKey({ indices, values }: SparseVector): string {
  if (indices.length === 1) return `${indices[0]}:${values[0]}`;
  return `${Array.from(indices).join()}:${Array.from(values).join()}`;
}

/** A fixed pseudo-random rank in [0, 1), for samples that do not depend on the order of the input. */
export function scramble(index: number): number {
  const word = Math.imul(index + 1, 0x9e3779b1);
  return (Math.imul(word ^ (word >>> 15), 0x85ebca6b) >>> 0) / 2 ** 32;
}

/** The positions of at most `most` of the rows. Their content alone decides which, and in what order. */
export function sampleRows(rows: readonly SparseVector[], most: number): number[] {
  const ranks = rows.map(({ indices }) => scramble(indices[0] + 7919 * indices[indices.length - 1]));
  return [...rows.keys()].sort((a, b) => ranks[a] - ranks[b]).slice(0, most);
}
