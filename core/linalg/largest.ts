import { quickselect } from 'd3-array';
import { sum } from './vectors';

/** Scores that differ by less than this share differ only by rounding. */
const TIE = 1e-9;

/**
 * The first index whose score ties with the highest, or −1 if all are −∞ or NaN. Where scores are falls in an
 * `objective`, and the best takes nearly all of it, ties are judged by what is left.
 */
export function argmax(scores: Float64Array, { objective = Infinity, tie = TIE } = {}): number {
  const best = maximum(scores);
  if (best === -Infinity) return -1;
  const enough = best === Infinity ? best : best - tie * Math.min(Math.abs(best), Math.abs(objective - best));
  let index = 0;
  while (!(scores[index] >= enough)) index++;
  return index;
}

/** On its own, because V8 compiles a long loop before it has seen what follows, and then bails out at every call. */
export function maximum(scores: Float64Array): number {
  let best = -Infinity;
  for (let index = 0; index < scores.length; index++) if (scores[index] > best) best = scores[index];
  return best;
}

/** The indices of the `count` largest values, largest first and ties in index order. −∞ and NaN are never chosen. */
export function indicesOfLargest(values: Float64Array, count: number): number[] {
  const byRank = (a: number, b: number): number => values[b] - values[a] || a - b;
  let leaders: number[] = [];
  if (count <= 0) return leaders;
  // Cutting back whenever the list has doubled raises the bar fast, so most values cost one comparison.
  let bar = firstBar(values, count);
  for (let index = nextAbove(values, 0, bar); index < values.length; index = nextAbove(values, index + 1, bar)) {
    if (leaders.push(index) < 2 * count + 16) continue;
    leaders = leaders.sort(byRank).slice(0, count);
    bar = values[leaders[count - 1]];
  }
  return leaders.sort(byRank).slice(0, count);
}

/** A loop of its own, which V8 keeps compiled whatever its callers meet. */
function nextAbove(values: Float64Array, from: number, bar: number): number {
  let index = from;
  while (index < values.length && !(values[index] > bar)) index++;
  return index;
}

/** Values that rise smoothly, as on a mesh, would raise the bar at every step, so it starts just under a sample's. */
function firstBar(values: Float64Array, count: number): number {
  const STRIDE = 31;
  if (values.length < 16 * STRIDE * count) return -Infinity;
  const sample = new Float64Array(Math.ceil(values.length / STRIDE));
  for (let at = 0; at < sample.length; at++) sample[at] = values[at * STRIDE];
  const least = values[STRIDE * indicesOfLargest(sample, count)[count - 1]] ?? -Infinity;
  return least === Infinity ? Number.MAX_VALUE : least - Math.abs(least) * Number.EPSILON - Number.MIN_VALUE;
}

/** The sum of the `count` largest positive values, in linear time. Overwrites `scratch`, which is as long. */
export function sumOfLargest(values: Float64Array, count: number, scratch: Float64Array): number {
  if (count <= 0) return 0;
  const kept = copyAbove(values, Math.max(firstBar(values, count), 0), scratch);
  if (kept > count) quickselect(scratch, kept - count, 0, kept - 1);
  return sum(scratch.subarray(Math.max(kept - count, 0), kept));
}

/** @returns how many were copied */
function copyAbove(values: Float64Array, bar: number, into: Float64Array): number {
  let kept = 0;
  for (let index = 0; index < values.length; index++) if (values[index] > bar) into[kept++] = values[index];
  return kept;
}
