import { Carver, Integers } from './integers';

// Columns are numbered by their place in the elimination order, and `order` names their nodes.

/** Fills in `parent` and `heights`. `room` has TREE_WORDS for each node. */
export function growTree(
  size: i32,
  offsets: Integers,
  indices: Integers,
  order: Integers,
  parent: Integers,
  heights: Integers,
  room: usize,
): void {
  const carver = Carver.at(room);
  const place = carver.take(size);
  for (let column = 0; column < size; column++) place[order[column]] = column;
  for (let at = 0; at < offsets[size]; at++) indices[at] = place[indices[at]];
  findParents(size, offsets, indices, order, parent, carver.take(size, -1));
  countHeights(size, offsets, indices, order, parent, heights, carver);
}

/** Each column's parent, the first row below its diagonal in the factor, or −1 (Liu 1990). */
function findParents(
  size: i32,
  offsets: Integers,
  columns: Integers,
  order: Integers,
  parent: Integers,
  shortcut: Integers,
): void {
  for (let row = 0; row < size; row++) {
    parent[row] = -1;
    for (let at = offsets[order[row]], end = offsets[order[row] + 1]; at < end; at++) {
      for (let column = columns[at]; column < row;) {
        const next = shortcut[column];
        shortcut[column] = row;
        if (next < 0) parent[column] = row;
        column = next < 0 ? row : next;
      }
    }
  }
}

/**
 * For a forest in which every parent has a higher number than its children: the nodes, each straight after its
 * descendants, and where in that sequence each node's subtree begins. Siblings keep their order.
 */
export function postorder(count: i32, parent: Integers, sequence: Integers, subtreeStart: Integers): void {
  // Sizes at first. Each subtree is then filled from its end, so once all are placed this holds the starts.
  for (let node = 0; node < count; node++) subtreeStart[node] = 1;
  for (let node = 0; node < count; node++) if (parent[node] >= 0) subtreeStart[parent[node]] += subtreeStart[node];
  for (let node = count - 1, rootsStart = count; node >= 0; node--) {
    const end = parent[node] < 0 ? rootsStart : subtreeStart[parent[node]];
    if (parent[node] < 0) rootsStart -= subtreeStart[node];
    else subtreeStart[parent[node]] -= subtreeStart[node];
    sequence[end - 1] = node;
    subtreeStart[node] = end - 1;
  }
}

/**
 * How many entries each column of the factor has below its diagonal, in nearly linear time (Gilbert, Ng and Peyton
 * 1994). Row i of the factor is a subtree rooted at i. With +1 at each of its leaves, and −1 at its root and where
 * consecutive leaves meet, the sum over a column's descendants is 1 exactly when the row passes through that column.
 */
function countHeights(
  size: i32,
  offsets: Integers,
  rows: Integers,
  order: Integers,
  parent: Integers,
  heights: Integers,
  room: Carver,
): void {
  const sequence = room.take(size);
  const subtreeStart = room.take(size);
  postorder(size, parent, sequence, subtreeStart);
  const lastLeaf = room.take(size, -1);
  const lastSeenAt = room.take(size, -1);
  const merged = room.take(size, -1);
  for (let column = 0; column < size; column++) heights[column] = 0;
  for (let step = 0; step < size; step++) {
    const column = sequence[step];
    for (let at = offsets[order[column]], end = offsets[order[column] + 1]; at < end; at++) {
      const row = rows[at];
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
}

function findRoot(merged: Integers, node: i32): i32 {
  let root = node;
  while (merged[root] >= 0) root = merged[root];
  while (node != root) {
    const next = merged[node];
    merged[node] = root;
    node = next;
  }
  return root;
}
