/** Scores that differ by less than this share differ only by rounding. */
const TIE = 1e-9;

/** Where scores are falls in an `objective`, and the best takes nearly all of it, ties are judged by what is left. */
export interface Ties {
  readonly objective?: number;
  readonly tie?: number;
}

/** The first index whose score ties with the highest, or −1 if all are −∞ or NaN. */
export function argmax(scores: Float64Array, ties?: Ties): number {
  const best = maximum(scores);
  if (best === -Infinity) return -1;
  const enough = tieBar(best, ties);
  let index = 0;
  while (!(scores[index] >= enough)) index++;
  return index;
}

/** The least score that ties with the best. */
export function tieBar(best: number, { objective = Infinity, tie = TIE }: Ties = {}): number {
  return best === Infinity ? best : best - tie * Math.min(Math.abs(best), Math.abs(objective - best));
}

/** On its own, because V8 compiles a long loop before it has seen what follows, and then bails out at every call. */
export function maximum(scores: Float64Array): number {
  let best = -Infinity;
  for (let index = 0; index < scores.length; index++) if (scores[index] > best) best = scores[index];
  return best;
}

/** The indices of the `count` largest values, largest first and ties in index order. −∞ and NaN are never chosen. */
export function indicesOfLargest(values: Float64Array, count: number): number[] {
  const leaders = new Leaders(values, count);
  leaders.offer(0, values.length, sampledFloor(values, count));
  return leaders.ranked();
}

/** The largest of the values that it is offered in index order, in a heap with the last in rank on top. */
export class Leaders {
  readonly indices: number[] = [];
  /** What a value must exceed to get in. */
  bar: number;

  constructor(
    private readonly values: Float64Array,
    private readonly count: number,
  ) {
    this.bar = count > 0 ? -Infinity : Infinity;
  }

  /** Values below the `floor` are known to be out. */
  offer(start: number, end: number, floor: number = -Infinity): void {
    const { values } = this;
    for (let index = start; index < end; index++)
      if (values[index] > this.bar && values[index] >= floor) this.admit(index);
  }

  ranked(): number[] {
    const { values } = this;
    return this.indices.toSorted((a, b) => values[b] - values[a] || a - b);
  }

  private admit(index: number): void {
    const { indices: heap, values, count } = this;
    let at = heap.length;
    if (at < count) {
      for (; at > 0 && this.isBehind(index, heap[(at - 1) >> 1]); at = (at - 1) >> 1) heap[at] = heap[(at - 1) >> 1];
    } else {
      at = 0;
      for (let child = 1; child < count; at = child, child = 2 * at + 1) {
        if (child + 1 < count && this.isBehind(heap[child + 1], heap[child])) child++;
        if (this.isBehind(index, heap[child])) break;
        heap[at] = heap[child];
      }
    }
    heap[at] = index;
    if (heap.length >= count) this.bar = values[heap[0]];
  }

  private isBehind(index: number, other: number): boolean {
    const { values } = this;
    return values[index] < values[other] || (values[index] === values[other] && index > other);
  }
}

/** Values that rise smoothly, as on a mesh, would raise the bar at every step, so a sample rules most of them out. */
function sampledFloor(values: Float64Array, count: number): number {
  const STRIDE = 31;
  if (count <= 0 || values.length < 16 * STRIDE * count) return -Infinity;
  const sample = new Float64Array(Math.ceil(values.length / STRIDE));
  for (let at = 0; at < sample.length; at++) sample[at] = values[at * STRIDE];
  return sample[indicesOfLargest(sample, count)[count - 1]] ?? -Infinity;
}
