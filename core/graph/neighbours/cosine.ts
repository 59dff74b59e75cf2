import { indicesOfLargest } from '../../linalg/largest';
import { rowCount, transpose, type SparseRows } from '../../linalg/sparse';
import type { Monitor } from '../../monitor';
import { descend, type Metric } from './descent';
import { NeighbourLists, SEARCH_STAGE, type Neighbours } from './lists';

/** The products that the inverted index may take, which are some seconds' worth. */
const MOST_PRODUCTS = { inAll: 6e8, aRow: 6000 };
/** How many of the rows that a cut index ranks first are measured in full. */
const CANDIDATES = 40;
const SPARE_ENTRIES = 5;
const DISTANCES_A_ROW = 100;

/**
 * Among the chosen rows, which have unit length and no negative entries, each one's k nearest of those that share a
 * column with it. An inverted index finds them exactly, in the sum of its columns' squared lengths. Where that is too
 * much, each column keeps only its largest entries, and the rows that these favour are a start for NN-descent.
 */
export function nearestByCosine(
  matrix: SparseRows,
  chosen: readonly number[],
  k: number,
  monitor: Monitor,
  mostProducts = Math.max(MOST_PRODUCTS.inAll, MOST_PRODUCTS.aRow * chosen.length),
): Neighbours {
  const size = chosen.length;
  const count = Math.max(0, Math.min(k, size - 1));
  const rows = gatherRows(matrix, chosen);
  const columns = transpose(rows, rows.indices.reduce((last, column) => Math.max(last, column), 0) + 1);
  const ends = cutColumns(columns, mostProducts, monitor);
  const exact = ends.every((end, column) => end === columns.offsets[column + 1]);
  const lists = new NeighbourLists(size, exact ? count : count + SPARE_ENTRIES);
  const metric = chordMetric(rows, ends.length);

  const { offsets, indices, values } = columns;
  const [sums, scores, met] = [new Float64Array(size), new Float64Array(size), new Int32Array(size + 1)];
  for (let row = 0; row < size; row++) {
    if (row % 64 === 0) {
      monitor.checkpoint();
      monitor.progress(SEARCH_STAGE, row / size);
    }
    let metCount = 0;
    for (let entry = rows.offsets[row]; entry < rows.offsets[row + 1]; entry++) {
      const weight = rows.values[entry];
      for (let at = offsets[rows.indices[entry]], end = ends[rows.indices[entry]]; at < end; at++) {
        const other = indices[at];
        const sum = sums[other];
        // Without a branch, which could not be foreseen.
        met[metCount] = other;
        metCount += +(sum === 0);
        sums[other] = sum + weight * values[at];
      }
    }
    sums[row] = -Infinity;
    for (let at = 0; at < metCount; at++) {
      scores[at] = sums[met[at]];
      sums[met[at]] = 0;
    }
    sums[row] = 0;
    for (const at of indicesOfLargest(scores.subarray(0, metCount), exact ? count : count + CANDIDATES)) {
      const square = metric(row, met[at], Infinity);
      lists.offer(row, met[at], square);
      lists.offer(met[at], row, square);
    }
  }
  if (!exact) descend(lists, metric, DISTANCES_A_ROW * size, monitor);
  return lists.nearest(count, exact);
}

function gatherRows({ offsets, indices, values }: SparseRows, chosen: readonly number[]): SparseRows {
  const starts = new Int32Array(chosen.length + 1);
  chosen.forEach((row, at) => (starts[at + 1] = starts[at] + offsets[row + 1] - offsets[row]));
  const total = starts[chosen.length];
  const gathered = { offsets: starts, indices: new Int32Array(total), values: new Float64Array(total) };
  chosen.forEach((row, at) => {
    gathered.indices.set(indices.subarray(offsets[row], offsets[row + 1]), starts[at]);
    gathered.values.set(values.subarray(offsets[row], offsets[row + 1]), starts[at]);
  });
  return gathered;
}

/** Moves to the front of each column as many of its largest entries as the products allow. @returns where they end */
function cutColumns(columns: SparseRows, mostProducts: number, monitor: Monitor): Int32Array {
  const { offsets, indices, values } = columns;
  const lengths = new Int32Array(rowCount(columns)).map((_, column) => offsets[column + 1] - offsets[column]);
  const productsFor = (most: number): number =>
    lengths.reduce((sum, length) => sum + length * Math.min(length, most), 0);
  let most = lengths.reduce((longest, length) => Math.max(longest, length), 0);
  while (most > 1 && productsFor(most) > mostProducts) most = Math.floor(0.9 * most);
  return lengths.map((length, column) => {
    const start = offsets[column];
    if (length <= most) return start + length;
    monitor.checkpoint();
    const kept = indicesOfLargest(values.subarray(start, start + length), most).sort((a, b) => a - b);
    kept.forEach((from, to) => {
      indices[start + to] = indices[start + from];
      values[start + to] = values[start + from];
    });
    return start + most;
  });
}

/** 2 − 2 cos, or ∞ for rows with nothing in common. The first row is kept spread out, since it seldom changes. */
function chordMetric({ offsets, indices, values }: SparseRows, width: number): Metric {
  const spread = new Float64Array(width);
  let current = -1;
  return (first, second) => {
    if (first !== current) {
      if (current >= 0) for (let at = offsets[current]; at < offsets[current + 1]; at++) spread[indices[at]] = 0;
      for (let at = offsets[first]; at < offsets[first + 1]; at++) spread[indices[at]] = values[at];
      current = first;
    }
    let cosine = 0;
    for (let at = offsets[second], end = offsets[second + 1]; at < end; at++)
      cosine += values[at] * spread[indices[at]];
    return cosine > 0 ? Math.max(0, 2 - 2 * cosine) : Infinity;
  };
}
