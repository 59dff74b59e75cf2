import { nodeCount, type Graph } from '../../graph/graph';

/**
 * The nodes in an order of which every prefix is spread evenly over the graph. A random prefix of 200 misses a
 * community of 1% of the nodes one time in seven. This one strides by the golden section through a listing in which
 * communities lie together, and so leaves no long gap in it.
 */
export function spreadOrder(graph: Graph): Int32Array {
  const listing = listByBranch(graph);
  // Only Fibonacci numbers will do: a stride rounded to fit the length can be near a simple fraction, and then bunches.
  let [stride, period] = [1, 1];
  while (period < listing.length) [stride, period] = [period, stride + period];
  const order = new Int32Array(listing.length);
  for (let place = 0, taken = 0; taken < order.length; place = (place + stride) % period) {
    if (place < listing.length) order[taken++] = listing[place];
  }
  return order;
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
