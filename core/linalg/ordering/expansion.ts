import type { Pattern } from '../sparse';

/**
 * Grows two connected regions from different nodes at the same pace, and counts links between them that share no end.
 * On a tree or a mesh, or where a few hubs carry all paths, those are few. Where they are a large share of the nodes the
 * graph has no small separator, and any factor ends in a dense part of about that size.
 */
export function frontWidth({ offsets, indices }: Pattern): number {
  const size = offsets.length - 1;
  const sides = new Int8Array(size);
  const regions = wellLinkedPair(offsets).map((seed, at) => {
    sides[seed] = 1 - 2 * at;
    return { side: sides[seed], queue: new Int32Array(size).fill(seed, 0, 1), head: 0, count: 1 };
  });
  const isMatched = new Uint8Array(size);
  let width = 0;
  for (let isGrowing = true; isGrowing;) {
    const [first, second] = regions;
    const region =
      second.head === second.count || (first.head < first.count && first.count < second.count) ? first : second;
    const node = region.queue[region.head++];
    for (let at = offsets[node]; at < offsets[node + 1]; at++) {
      const other = indices[at];
      if (sides[other] === 0) sides[(region.queue[region.count++] = other)] = region.side;
      else if (sides[other] !== region.side && !isMatched[node] && !isMatched[other]) {
        isMatched[node] = isMatched[other] = 1;
        width++;
      }
    }
    isGrowing = first.head < first.count || second.head < second.count;
  }
  return width;
}

/** The node of the highest degree in each half of the list. Both are all but sure to be in the largest component. */
function wellLinkedPair(offsets: Int32Array): number[] {
  const half = (offsets.length - 1) >> 1;
  const degreeOf = (node: number): number => offsets[node + 1] - offsets[node];
  return [0, half].map((start) => {
    let best = start;
    for (let node = start; node < start + half; node++) if (degreeOf(node) > degreeOf(best)) best = node;
    return best;
  });
}
