import { rowCount, rowsFromVectors, transpose, type SparseRows, type SparseVector } from '../linalg/sparse';
import { sum } from '../linalg/vectors';
import { concatenate, pick, range } from './arrays';
import { pooledFloats, pooledIntegers } from './pool';

/** Weights that agree to 12 decimals tie, so that rounding errors do not decide between them. */
export const TIE_SCALE = 1e12;

/** The listed rows, in that order, with the entries whose column is below `columns`. */
export function selectRows(matrix: SparseRows, rows: ArrayLike<number>, columns = Infinity): SparseRows {
  let room = 0;
  for (let k = 0; k < rows.length; k++) room += matrix.offsets[rows[k] + 1] - matrix.offsets[rows[k]];
  const offsets = pooledIntegers(rows.length + 1);
  const indices = pooledIntegers(room);
  const values = pooledFloats(room);
  let kept = 0;
  for (let k = 0; k < rows.length; k++) {
    for (let at = matrix.offsets[rows[k]]; at < matrix.offsets[rows[k] + 1]; at++) {
      if (matrix.indices[at] >= columns) continue;
      indices[kept] = matrix.indices[at];
      values[kept++] = matrix.values[at];
    }
    offsets[k + 1] = kept;
  }
  return { offsets, indices: indices.subarray(0, kept), values: values.subarray(0, kept) };
}

/** Each row scaled to sum to 1. An empty row stays empty. */
export function scaleRows(
  { offsets, indices, values }: SparseRows,
  scaled: Float64Array = pooledFloats(values.length),
): SparseRows {
  for (let row = 0; row < offsets.length - 1; row++) {
    let total = 0;
    for (let at = offsets[row]; at < offsets[row + 1]; at++) total += values[at];
    for (let at = offsets[row]; at < offsets[row + 1]; at++) scaled[at] = values[at] / total;
  }
  return { offsets, indices, values: scaled };
}

export function scaleVector({ indices, values }: SparseVector): SparseVector {
  const total = sum(values);
  return { indices, values: Array.from(values, (value) => value / total) };
}

/** Each row's `count` largest entries. Ties go to the lower column. */
export function strongestEntries(matrix: SparseRows, count: number): SparseRows {
  const offsets = new Int32Array(matrix.offsets.length);
  const kept: number[] = [];
  const ranks = matrix.values.map((value) => Math.round(value * TIE_SCALE));
  for (let row = 0; row < rowCount(matrix); row++) {
    const entries: number[] = [];
    for (let at = matrix.offsets[row]; at < matrix.offsets[row + 1]; at++) entries.push(at);
    if (entries.length > count) {
      entries.sort((a, b) => ranks[b] - ranks[a] || a - b).length = count;
      entries.sort((a, b) => a - b);
    }
    for (const at of entries) kept.push(at);
    offsets[row + 1] = kept.length;
  }
  return { offsets, indices: Int32Array.from(kept, (at) => matrix.indices[at]), values: pick(matrix.values, kept) };
}

/** The entries for which `keep` holds; it is told each one's position in `values`, and its row. */
export function filterEntries(matrix: SparseRows, keep: (entry: number, row: number) => boolean): SparseRows {
  const offsets = new Int32Array(matrix.offsets.length);
  const indices = new Int32Array(matrix.indices.length);
  const values = new Float64Array(indices.length);
  let kept = 0;
  for (let row = 0; row < rowCount(matrix); row++) {
    for (let at = matrix.offsets[row]; at < matrix.offsets[row + 1]; at++) {
      if (!keep(at, row)) continue;
      indices[kept] = matrix.indices[at];
      values[kept++] = matrix.values[at];
    }
    offsets[row + 1] = kept;
  }
  return { offsets, indices: indices.slice(0, kept), values: values.slice(0, kept) };
}

/** The row of each entry. */
export function entryRows({ offsets, indices }: SparseRows): Int32Array {
  const rows = new Int32Array(indices.length);
  for (let row = 0; row < offsets.length - 1; row++) rows.fill(row, offsets[row], offsets[row + 1]);
  return rows;
}

export function appendRows(matrix: SparseRows, vectors: readonly SparseVector[]): SparseRows {
  const added = rowsFromVectors(vectors);
  const offsets = new Int32Array(matrix.offsets.length + vectors.length);
  offsets.set(matrix.offsets);
  added.offsets.forEach((offset, row) => (offsets[rowCount(matrix) + row] = matrix.indices.length + offset));
  const indices = new Int32Array(matrix.indices.length + added.indices.length);
  indices.set(matrix.indices);
  indices.set(added.indices, matrix.indices.length);
  return { offsets, indices, values: concatenate([matrix.values, added.values]) };
}

/** The transpose, whose values say where in `matrix.values` each entry is. */
export function entriesByColumn(matrix: SparseRows, columns: number): SparseRows {
  return transpose({ ...matrix, values: new Float64Array(range(0, matrix.values.length)) }, columns);
}
