import type { Pattern } from '../sparse';

// Columns are numbered by their place in the elimination order: `order` names their nodes, `place` is its inverse.

export interface Ordering {
  readonly order: Int32Array;
  readonly place: Int32Array;
}

export function toOrdering(order: Int32Array): Ordering {
  const place = new Int32Array(order.length);
  for (let column = 0; column < order.length; column++) place[order[column]] = column;
  return { order, place };
}

/** Each column's parent, the first row below its diagonal in the factor, or −1 (Liu 1990). */
export function eliminationTree({ offsets, indices }: Pattern, { order, place }: Ordering): Int32Array {
  const parent = new Int32Array(order.length).fill(-1);
  const shortcut = new Int32Array(order.length).fill(-1);
  for (let row = 0; row < order.length; row++) {
    for (let at = offsets[order[row]], end = offsets[order[row] + 1]; at < end; at++) {
      for (let column = place[indices[at]]; column < row;) {
        const next = shortcut[column];
        shortcut[column] = row;
        if (next < 0) parent[column] = row;
        column = next < 0 ? row : next;
      }
    }
  }
  return parent;
}

export interface Postorder {
  /** The nodes, each straight after its descendants. */
  readonly sequence: Int32Array;
  /** Where in the sequence each node's subtree begins. */
  readonly subtreeStart: Int32Array;
}

/** For a forest in which every parent has a higher number than its children. Siblings keep their order. */
export function postorder(parent: Int32Array): Postorder {
  const count = parent.length;
  const sizes = new Int32Array(count).fill(1);
  for (let node = 0; node < count; node++) if (parent[node] >= 0) sizes[parent[node]] += sizes[node];
  const sequence = new Int32Array(count);
  // Each subtree is filled from its end, so once all are placed this holds the starts.
  const subtreeStart = new Int32Array(count);
  for (let node = count - 1, rootsStart = count; node >= 0; node--) {
    const end = parent[node] < 0 ? rootsStart : subtreeStart[parent[node]];
    if (parent[node] < 0) rootsStart -= sizes[node];
    else subtreeStart[parent[node]] -= sizes[node];
    sequence[end - 1] = node;
    subtreeStart[node] = end - 1;
  }
  return { sequence, subtreeStart };
}

/**
 * How many entries each column of the factor has below its diagonal, in nearly linear time (Gilbert, Ng and Peyton
 * 1994). Row i of the factor is a subtree rooted at i. With +1 at each of its leaves, and −1 at its root and where
 * consecutive leaves meet, the sum over a column's descendants is 1 exactly when the row passes through that column.
 */
export function columnHeights(
  { offsets, indices }: Pattern,
  { order, place }: Ordering,
  parent: Int32Array,
): Int32Array {
  const size = order.length;
  const { sequence, subtreeStart } = postorder(parent);
  const heights = new Int32Array(size);
  const lastLeaf = new Int32Array(size).fill(-1);
  const lastSeenAt = new Int32Array(size).fill(-1);
  const merged = new Int32Array(size).fill(-1);
  for (let step = 0; step < size; step++) {
    const column = sequence[step];
    for (let at = offsets[order[column]], end = offsets[order[column] + 1]; at < end; at++) {
      const row = place[indices[at]];
      if (row < column) continue;
      if (lastSeenAt[row] < subtreeStart[column]) {
        heights[column]++;
        heights[lastLeaf[row] < 0 ? row : findRoot(merged, lastLeaf[row])]--;
        lastLeaf[row] = column;
      }
      lastSeenAt[row] = step;
    }
    merged[column] = parent[column];
  }
  for (let column = 0; column < size; column++) if (parent[column] >= 0) heights[parent[column]] += heights[column];
  return heights;
}

function findRoot(merged: Int32Array, node: number): number {
  let root = node;
  while (merged[root] >= 0) root = merged[root];
  while (node !== root) {
    const next = merged[node];
    merged[node] = root;
    node = next;
  }
  return root;
}
