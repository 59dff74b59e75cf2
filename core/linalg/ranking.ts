import type { Engine } from './engine';
import { PEAK_SPAN, PEAKS } from './kernels/constants';
import { Leaders, maximum, tieBar, type Ties } from './largest';
import type { Pattern } from './sparse';

/**
 * The questions of ./largest.ts for a vector in the kernels' memory, while it stays as it is. One pass finds the peak of
 * each span of entries, and the k largest entries then lie in the spans of the k highest peaks.
 */
export class Ranking {
  private readonly peaks: Float64Array;

  constructor(
    engine: Engine,
    readonly values: Float64Array,
  ) {
    const spans = Math.ceil(values.length / PEAK_SPAN);
    using lease = engine.arena.lease(8 * spans);
    engine.pass(PEAKS, [values], [lease.address]);
    this.peaks = engine.arena.numbers(lease, spans).slice();
  }

  get maximum(): number {
    return maximum(this.peaks);
  }

  argmax(ties?: Ties): number {
    const best = this.maximum;
    if (best === -Infinity) return -1;
    const enough = tieBar(best, ties);
    let index = PEAK_SPAN * this.peaks.findIndex((peak) => peak >= enough);
    while (!(this.values[index] >= enough)) index++;
    return index;
  }

  indicesOfLargest(count: number): number[] {
    return this.leaders(count).ranked();
  }

  /** Of the positive ones. */
  sumOfLargest(count: number): number {
    let total = 0;
    for (const index of this.leaders(count).indices) total += Math.max(0, this.values[index]);
    return total;
  }

  /**
   * The highest entries that no neighbour exceeds, but for those that are `known`. Without links, the highest of all.
   * Leaves of one hub would crowd out all others, so an entry must also exceed the earlier summits with its first neighbour.
   */
  summits(count: number, links: Pattern | undefined, known: (index: number) => boolean): number[] {
    const { peaks, values } = this;
    const found: number[] = [];
    let bar = -Infinity;
    const highestBeside = new Map<number, number>();
    const isSummit = (index: number, { offsets, indices }: Pattern): boolean => {
      const start = offsets[index];
      const end = offsets[index + 1];
      for (let at = start; at < end; at++) if (values[indices[at]] > values[index]) return false;
      if (start === end) return true;
      if ((highestBeside.get(indices[start]) ?? -Infinity) >= tieBar(values[index])) return false;
      highestBeside.set(indices[start], values[index]);
      return true;
    };
    for (let span = 0; span < peaks.length; span++) {
      if (!(peaks[span] > bar)) continue;
      for (let index = span * PEAK_SPAN, end = Math.min(index + PEAK_SPAN, values.length); index < end; index++) {
        if (!(values[index] > bar) || (links && !isSummit(index, links)) || known(index)) continue;
        let at = found.length;
        while (at > 0 && values[found[at - 1]] < values[index]) at--;
        found.splice(at, 0, index);
        if (found.length > count) found.pop();
        if (found.length === count) bar = values[found[count - 1]];
      }
    }
    return found;
  }

  private leaders(count: number): Leaders {
    const { peaks, values } = this;
    const leaders = new Leaders(values, count);
    const spans = new Leaders(peaks, count);
    spans.offer(0, peaks.length);
    for (const span of Int32Array.from(spans.indices).sort()) {
      leaders.offer(span * PEAK_SPAN, Math.min((span + 1) * PEAK_SPAN, values.length), spans.bar);
    }
    return leaders;
  }
}
