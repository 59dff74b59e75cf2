import { nodeCount, type Graph } from './graph';

export interface Components {
  /** Each node's component, numbered in order of their first nodes. */
  readonly of: Int32Array;
  readonly sizes: Int32Array;
}

export function findComponents(graph: Graph): Components {
  const { offsets, indices } = graph;
  const of = new Int32Array(nodeCount(graph)).fill(-1);
  const queue = new Int32Array(of.length);
  const sizes: number[] = [];
  for (let root = 0; root < of.length; root++) {
    if (of[root] >= 0) continue;
    let reached = 0;
    of[root] = sizes.length;
    queue[reached++] = root;
    for (let head = 0; head < reached; head++) {
      for (let at = offsets[queue[head]]; at < offsets[queue[head] + 1]; at++) {
        if (of[indices[at]] >= 0) continue;
        of[indices[at]] = sizes.length;
        queue[reached++] = indices[at];
      }
    }
    sizes.push(reached);
  }
  return { of, sizes: Int32Array.from(sizes) };
}

/** The nodes of the largest component, ascending. Of equal ones, the first. */
export function largestComponent({ of, sizes }: Components): Int32Array {
  const largest = sizes.reduce((best, size, component) => (size > sizes[best] ? component : best), 0);
  const members = new Int32Array(sizes[largest] ?? 0);
  for (let node = 0, at = 0; node < of.length; node++) if (of[node] === largest) members[at++] = node;
  return members;
}
