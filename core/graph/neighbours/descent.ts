import type { Monitor } from '../../monitor';
import { createRandom, randomIndex, type Random } from '../../random';
import { SEARCH_STAGE, type NeighbourLists } from './lists';

/** The squared distance between two points, or any number from `bound` up if it is that far. */
export type Metric = (first: number, second: number, bound: number) => number;

/** The descent ends with a round that replaces less than this share of the entries. */
const SETTLED = 0.005;

/**
 * Improves the lists by NN-descent (Dong, Charikar and Li, 2011): two neighbours of one point are likely to be near each
 * other, so each round compares them. A round costs O(points · width²) distances at most.
 * @param budget no round starts after so many distances
 */
export function descend(lists: NeighbourLists, metric: Metric, budget: number, monitor: Monitor): void {
  const { size, width, bounds } = lists;
  const random = createRandom(0);
  const [fresh, known] = [new Reservoirs(size, width, random), new Reservoirs(size, width, random)];
  let spent = 0;
  let changes = Infinity;

  function compare(first: number, others: Int32Array, start: number, end: number): void {
    spent += end - start;
    for (let at = start; at < end; at++) {
      const second = others[at];
      if (second === first) continue;
      const square = metric(first, second, Math.max(bounds[first], bounds[second]));
      if (square < bounds[first] && lists.offer(first, second, square)) changes++;
      if (square < bounds[second] && lists.offer(second, first, square)) changes++;
    }
  }

  while (spent < budget && changes > SETTLED * size * width) {
    changes = 0;
    drawCandidates(lists, fresh, known);
    for (let point = 0; point < size; point++) {
      if (point % 64 === 0) {
        monitor.checkpoint();
        monitor.progress(SEARCH_STAGE, Math.min(1, spent / budget));
      }
      for (let at = point * width, end = fresh.end(point); at < end; at++) {
        compare(fresh.items[at], fresh.items, at + 1, end);
        compare(fresh.items[at], known.items, point * width, known.end(point));
      }
    }
  }
}

/** Around each point, a sample of those that it lists and those that list it. A fresh entry that is drawn turns known. */
function drawCandidates(lists: NeighbourLists, fresh: Reservoirs, known: Reservoirs): void {
  const { indices, width } = lists;
  fresh.clear();
  known.clear();
  for (let at = 0; at < indices.length; at++) {
    if (indices[at] < 0) continue;
    const point = Math.floor(at / width);
    const sample = lists.fresh[at] ? fresh : known;
    sample.add(point, indices[at]);
    sample.add(indices[at], point);
  }
  for (let at = 0; at < indices.length; at++)
    if (lists.fresh[at] && fresh.has(Math.floor(at / width), indices[at])) lists.fresh[at] = 0;
}

/** For each point, a uniform sample of at most `width` of the items added. */
class Reservoirs {
  readonly items: Int32Array;
  private readonly counts: Int32Array;

  constructor(
    size: number,
    private readonly width: number,
    private readonly random: Random,
  ) {
    this.items = new Int32Array(size * width);
    this.counts = new Int32Array(size);
  }

  clear(): void {
    this.counts.fill(0);
  }

  end(point: number): number {
    return point * this.width + Math.min(this.counts[point], this.width);
  }

  has(point: number, item: number): boolean {
    for (let at = point * this.width, end = this.end(point); at < end; at++) if (this.items[at] === item) return true;
    return false;
  }

  add(point: number, item: number): void {
    if (this.has(point, item)) return;
    const count = this.counts[point]++;
    const slot = count < this.width ? count : randomIndex(this.random, count + 1);
    if (slot < this.width) this.items[point * this.width + slot] = item;
  }
}
