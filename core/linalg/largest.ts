/** The indices of the `count` largest values, largest first and ties in index order. −∞ and NaN are never chosen. */
export function indicesOfLargest(values: Float64Array, count: number): number[] {
  const byRank = (a: number, b: number): number => values[b] - values[a] || a - b;
  let leaders: number[] = [];
  if (count <= 0) return leaders;
  // Cutting back whenever the list has doubled raises the bar fast, so most values cost one comparison.
  let bar = firstBar(values, count);
  for (let index = 0; index < values.length; index++) {
    if (!(values[index] > bar) || leaders.push(index) < 2 * count + 16) continue;
    leaders = leaders.sort(byRank).slice(0, count);
    bar = values[leaders[count - 1]];
  }
  return leaders.sort(byRank).slice(0, count);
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
  let kept = 0;
  let bar = Math.max(firstBar(values, count), 0);
  for (let index = 0; index < values.length; index++) {
    if (!(values[index] > bar)) continue;
    scratch[kept++] = values[index];
    if (kept < 4 * count) continue;
    bar = moveLargestToFront(scratch, kept, count);
    kept = count;
  }
  if (kept > count) moveLargestToFront(scratch, kept, count);
  let total = 0;
  for (let at = 0; at < Math.min(kept, count); at++) total += scratch[at];
  return total;
}

/** Hoare's selection on the first `length` values. Returns the least of the `count` largest. */
function moveLargestToFront(values: Float64Array, length: number, count: number): number {
  const wanted = count - 1;
  for (let low = 0, high = length - 1; low < high;) {
    const pivot = values[wanted];
    let [left, right] = [low, high];
    while (left <= right) {
      while (values[left] > pivot) left++;
      while (values[right] < pivot) right--;
      if (left > right) break;
      const moved = values[left];
      values[left++] = values[right];
      values[right--] = moved;
    }
    if (right < wanted) low = left;
    if (wanted < left) high = right;
  }
  return values[wanted];
}
