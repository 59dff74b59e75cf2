import type { Monitor } from '../../monitor';
import type { Pattern } from '../sparse';
import { distanceFields, FIELDS } from './distance-fields';
import { findHubs } from './hubs';

/** A region this small becomes one dense panel anyway. */
const LEAF = 6;
/** A factor takes 5 to 9 times the cube of its largest separator in operations, and hardly ever less than this. */
const FLOPS_PER_CUBE = 3;

/**
 * Nested dissection (George 1973): a separator goes last, after the two parts that it leaves, and so on within them.
 * The nodes at one distance from a landmark separate the nearer from the farther ones in any region, so one set of
 * distances serves every cut. On a lattice those are diagonal cuts, which leave less fill than straight ones.
 * Returns nothing for a graph that is no mesh, or whose factor is seen to need more than `flopLimit` operations.
 */
export function dissectionOrder(pattern: Pattern, flopLimit: number, monitor: Monitor): Int32Array | undefined {
  const hubs = findHubs(pattern);
  const fields = distanceFields(pattern, hubs);
  if (!fields) return undefined;
  const { nodes, componentEnds, steps } = fields;
  const dissection = new Dissection(pattern, nodes, steps);
  const regions = componentEnds.flatMap((end, component) => [componentEnds[component - 1] ?? 0, end]);
  for (let effort = 0; regions.length > 0;) {
    const end = regions.pop()!;
    const start = regions.pop()!;
    if (end - start > LEAF && FLOPS_PER_CUBE * dissection.split(start, end, regions) ** 3 > flopLimit) return undefined;
    if ((effort += end - start) < 500_000) continue;
    effort = 0;
    monitor.progress('Dissecting the graph', 1 - end / nodes.length);
    monitor.checkpoint();
  }
  const order = new Int32Array(nodes.length + hubs.length);
  order.set(nodes);
  order.set(hubs, nodes.length);
  return order;
}

/** A region is a stretch of `nodes`, which is rearranged in place. */
class Dissection {
  private readonly counts: Int32Array;
  private readonly waiting: Int32Array;
  private readonly isCut: Uint8Array;
  private cut = { field: -1, level: 0, cost: Infinity };

  constructor(
    private readonly pattern: Pattern,
    private readonly nodes: Int32Array,
    private readonly steps: Int32Array,
  ) {
    let deepest = 0;
    for (let at = 0; at < steps.length; at++) if (steps[at] > deepest) deepest = steps[at];
    this.counts = new Int32Array(FIELDS * (deepest + 1));
    this.waiting = new Int32Array(nodes.length);
    this.isCut = new Uint8Array(pattern.offsets.length - 1).fill(1);
    for (let at = 0; at < nodes.length; at++) this.isCut[nodes[at]] = 0;
  }

  /** Puts the near part first, then the far one, then the separator. Adds the parts to `regions`, and returns the separator's size. */
  split(start: number, end: number, regions: number[]): number {
    const { nodes, steps, waiting, isCut } = this;
    this.chooseCut(start, end);
    const { field, level } = this.cut;
    if (field < 0) return 0;
    let near = start;
    let far = 0;
    let separating = waiting.length;
    for (let at = start; at < end; at++) {
      const node = nodes[at];
      const distance = steps[FIELDS * node + field];
      if (distance > level) waiting[far++] = node;
      else if (distance < level || !this.leadsFarther(node, field)) nodes[near++] = node;
      else waiting[--separating] = node;
    }
    let next = near;
    for (let at = 0; at < far; at++) nodes[next++] = waiting[at];
    for (let at = waiting.length - 1; at >= separating; at--) isCut[(nodes[next++] = waiting[at])] = 1;
    regions.push(start, near, near, near + far);
    return end - near - far;
  }

  /** The level with the fewest nodes for the pairs that it parts. */
  private chooseCut(start: number, end: number): void {
    const { nodes, steps, counts, cut } = this;
    for (let at = start; at < end; at++) {
      const first = FIELDS * nodes[at];
      for (let field = 0; field < FIELDS; field++) counts[FIELDS * steps[first + field] + field]++;
    }
    cut.field = -1;
    cut.cost = Infinity;
    for (let field = 0; field < FIELDS; field++) {
      let level = this.lowestLevel(field, steps[FIELDS * nodes[start] + field], end - start);
      for (let near = 0; near < end - start; level++) {
        const count = counts[FIELDS * level + field];
        counts[FIELDS * level + field] = 0;
        const pairs = near * (end - start - near - count);
        near += count;
        if (pairs === 0 || count + 0.5 >= cut.cost * pairs) continue;
        cut.field = field;
        cut.level = level;
        cut.cost = (count + 0.5) / pairs;
      }
    }
  }

  /** A level at or below all that were counted, found by widening a range around one of them until it holds them all. */
  private lowestLevel(field: number, level: number, total: number): number {
    const { counts } = this;
    let low = level;
    for (let high = level, seen = counts[FIELDS * level + field]; seen < total;) {
      if (low > 0) seen += counts[FIELDS * --low + field];
      if (FIELDS * ++high < counts.length) seen += counts[FIELDS * high + field];
    }
    return low;
  }

  private leadsFarther(node: number, field: number): boolean {
    const { offsets, indices } = this.pattern;
    const { steps, isCut } = this;
    for (let at = offsets[node], end = offsets[node + 1]; at < end; at++) {
      if (!isCut[indices[at]] && steps[FIELDS * indices[at] + field] > steps[FIELDS * node + field]) return true;
    }
    return false;
  }
}
