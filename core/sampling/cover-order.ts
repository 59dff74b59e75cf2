import { nodeCount, type Graph } from '../graph/graph';

const GOLDEN_SECTION = (Math.sqrt(5) - 1) / 2;

/**
 * The nodes in an order of which every prefix is spread evenly over the graph. A random prefix of 200 misses a
 * community of 1% of the nodes one time in seven. This one strides by the golden section through a listing in which
 * communities lie together, and so leaves no long gap in it.
 */
export function spreadOrder(graph: Graph): Int32Array {
  const listing = listByBranch(graph);
  const { length } = listing;
  let stride = Math.round(GOLDEN_SECTION * length);
  while (length > 1 && greatestCommonDivisor(stride, length) > 1) stride++;
  return listing.map((_, step) => listing[(step * stride) % length]);
}

function greatestCommonDivisor(a: number, b: number): number {
  return b === 0 ? a : greatestCommonDivisor(b, a % b);
}

/** The preorder of a breadth-first forest: each branch follows its root without a break. */
function listByBranch(graph: Graph): Int32Array {
  const { offsets, indices } = graph;
  const size = nodeCount(graph);
  // Node `size` stands above the root of every component.
  const parents = new Int32Array(size).fill(-1);
  const queue = new Int32Array(size);
  for (let root = 0, head = 0, reached = 0; root < size; root++) {
    if (parents[root] >= 0) continue;
    parents[root] = size;
    for (queue[reached++] = root; head < reached; head++) {
      for (let at = offsets[queue[head]]; at < offsets[queue[head] + 1]; at++) {
        if (parents[indices[at]] >= 0) continue;
        parents[indices[at]] = queue[head];
        queue[reached++] = indices[at];
      }
    }
  }

  const branchSizes = new Int32Array(size + 1).fill(1);
  for (let at = size - 1; at >= 0; at--) branchSizes[parents[queue[at]]] += branchSizes[queue[at]];
  const nextPlace = new Int32Array(size + 1);
  const listing = new Int32Array(size);
  for (const node of queue) {
    const place = nextPlace[parents[node]];
    nextPlace[parents[node]] += branchSizes[node];
    nextPlace[node] = place + 1;
    listing[place] = node;
  }
  return listing;
}
