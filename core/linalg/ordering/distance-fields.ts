import type { Pattern } from '../sparse';

/** The corners of a cube. */
export const FIELDS = 8;

const UNSEEN = -1;
/** Any distance will do that is not `UNSEEN`. */
const LEFT_OUT = 0;

/** Coordinates for a graph that has none. */
export interface DistanceFields {
  /** The nodes, one component after another. */
  readonly nodes: Int32Array;
  /** Where each component ends in that list. */
  readonly componentEnds: readonly number[];
  /** FIELDS numbers a node: its steps from each landmark of its component. */
  readonly steps: Int32Array;
}

/**
 * Each landmark is the node farthest from those before it. Returns nothing for a small world, whose largest component
 * is crossed in fewer steps than a mesh of three dimensions would need.
 */
export function distanceFields(pattern: Pattern, leftOut: readonly number[]): DistanceFields | undefined {
  const size = pattern.offsets.length - 1;
  const nodes = new Int32Array(size - leftOut.length);
  const distance = new Int32Array(size).fill(UNSEEN);
  for (const node of leftOut) distance[node] = LEFT_OUT;
  const componentEnds: number[] = [];
  let largest = { count: 0, depth: 0 };
  for (let node = 0, start = 0; node < size; node++) {
    if (distance[node] !== UNSEEN) continue;
    const count = search(pattern, node, distance, nodes.subarray(start));
    componentEnds.push((start += count));
    if (count > largest.count) largest = { count, depth: distance[nodes[start - 1]] };
  }
  if (largest.depth < Math.cbrt(largest.count) / 2) return undefined;

  const steps = new Int32Array(FIELDS * size);
  const nearest = distance.slice();
  const queue = new Int32Array(size);
  for (let field = 0; field < FIELDS; field++) {
    distance.fill(UNSEEN);
    for (const node of leftOut) distance[node] = LEFT_OUT;
    componentEnds.forEach((end, component) => {
      search(pattern, farthest(nodes, componentEnds[component - 1] ?? 0, end, nearest), distance, queue);
    });
    recordField(distance, field, steps, nearest);
  }
  return { nodes, componentEnds, steps };
}

function recordField(distance: Int32Array, field: number, steps: Int32Array, nearest: Int32Array): void {
  for (let node = 0; node < distance.length; node++) {
    steps[FIELDS * node + field] = distance[node];
    if (field === 0 || distance[node] < nearest[node]) nearest[node] = distance[node];
  }
}

function farthest(nodes: Int32Array, start: number, end: number, distance: Int32Array): number {
  let best = nodes[start];
  for (let at = start; at < end; at++) if (distance[nodes[at]] > distance[best]) best = nodes[at];
  return best;
}

/** Breadth first through the unseen nodes. Returns how many it put in the queue. */
function search({ offsets, indices }: Pattern, source: number, distance: Int32Array, queue: Int32Array): number {
  let count = 0;
  queue[count++] = source;
  distance[source] = 0;
  for (let head = 0; head < count; head++) {
    const node = queue[head];
    const next = distance[node] + 1;
    for (let at = offsets[node], end = offsets[node + 1]; at < end; at++) {
      const other = indices[at];
      if (distance[other] !== UNSEEN) continue;
      distance[other] = next;
      queue[count++] = other;
    }
  }
  return count;
}
