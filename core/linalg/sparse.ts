/** Compressed sparse rows: row i holds `indices` and `values` from `offsets[i]` up to `offsets[i + 1]`, ascending. */
export interface SparseRows {
  readonly offsets: Int32Array;
  readonly indices: Int32Array;
  readonly values: Float64Array;
}

export type Pattern = Pick<SparseRows, 'offsets' | 'indices'>;

export interface SparseVector {
  readonly indices: ArrayLike<number>;
  readonly values: ArrayLike<number>;
}

/**
 * A symmetric matrix, with both triangles of the off-diagonal part stored. Matrices that share one `offsets` array
 * share one ordering and symbolic factor, so derive a matrix from another by replacing `diagonal` or `values` alone.
 */
export interface SymmetricMatrix extends SparseRows {
  readonly diagonal: Float64Array;
}

export function rowCount({ offsets }: SparseRows): number {
  return offsets.length - 1;
}

export function rowLength({ offsets }: SparseRows, row: number): number {
  return offsets[row + 1] - offsets[row];
}

/** Whether no entry off the diagonal is positive, which makes a positive definite matrix a Stieltjes one. */
export function hasNoPositiveLinks({ values }: SymmetricMatrix): boolean {
  return values.every((value) => value <= 0);
}

export function rowOf({ offsets, indices, values }: SparseRows, row: number): SparseVector {
  return {
    indices: indices.subarray(offsets[row], offsets[row + 1]),
    values: values.subarray(offsets[row], offsets[row + 1]),
  };
}

/** out = A x, counting the diagonal of a symmetric matrix. */
export function multiply(
  matrix: SparseRows | SymmetricMatrix,
  x: Float64Array,
  out: Float64Array = new Float64Array(rowCount(matrix)),
): Float64Array {
  const { offsets, indices, values } = matrix;
  const diagonal = 'diagonal' in matrix ? matrix.diagonal : undefined;
  for (let row = 0; row < out.length; row++) {
    let sum = diagonal ? diagonal[row] * x[row] : 0;
    for (let at = offsets[row], end = offsets[row + 1]; at < end; at++) sum += values[at] * x[indices[at]];
    out[row] = sum;
  }
  return out;
}

/** Aᵀ, for an A with that many columns. A counting sort, so the rows come out ascending even if A's were not. */
export function transpose(matrix: SparseRows, columns: number): SparseRows {
  const entries = matrix.offsets[rowCount(matrix)];
  const offsets = bucketOffsets(matrix.indices.subarray(0, entries), columns);
  const next = offsets.slice();
  const indices = new Int32Array(entries);
  const values = new Float64Array(entries);
  for (let row = 0; row < rowCount(matrix); row++) {
    for (let at = matrix.offsets[row]; at < matrix.offsets[row + 1]; at++) {
      const slot = next[matrix.indices[at]]++;
      indices[slot] = row;
      values[slot] = matrix.values[at];
    }
  }
  return { offsets, indices, values };
}

export interface Triplets {
  readonly rows: ArrayLike<number>;
  readonly columns: ArrayLike<number>;
  readonly values: ArrayLike<number>;
}

/** Builds a height × width matrix in O(entries + height + width). Entries at one position add up. */
export function fromTriplets(height: number, width: number, { rows, columns, values }: Triplets): SparseRows {
  const byColumn = {
    offsets: bucketOffsets(columns, width),
    indices: new Int32Array(rows.length),
    values: new Float64Array(rows.length),
  };
  const next = byColumn.offsets.slice();
  for (let at = 0; at < rows.length; at++) {
    const slot = next[columns[at]]++;
    byColumn.indices[slot] = rows[at];
    byColumn.values[slot] = values[at];
  }
  return addRepeats(transpose(byColumn, height));
}

/** Where each key's run starts once the keys are sorted; the last entry is their number. */
export function bucketOffsets(keys: ArrayLike<number>, buckets: number): Int32Array {
  const offsets = new Int32Array(buckets + 1);
  for (let at = 0; at < keys.length; at++) offsets[keys[at] + 1]++;
  for (let bucket = 0; bucket < buckets; bucket++) offsets[bucket + 1] += offsets[bucket];
  return offsets;
}

function addRepeats({ offsets, indices, values }: SparseRows): SparseRows {
  let kept = 0;
  for (let row = 0, at = 0; row < offsets.length - 1; row++) {
    const first = kept;
    for (; at < offsets[row + 1]; at++) {
      if (kept > first && indices[kept - 1] === indices[at]) values[kept - 1] += values[at];
      else {
        indices[kept] = indices[at];
        values[kept++] = values[at];
      }
    }
    offsets[row + 1] = kept;
  }
  if (kept === indices.length) return { offsets, indices, values };
  return { offsets, indices: indices.slice(0, kept), values: values.slice(0, kept) };
}

/** The product of a sparse and a dense vector. */
export function sparseDot({ indices, values }: SparseVector, x: Float64Array): number {
  let total = 0;
  for (let at = 0; at < indices.length; at++) total += values[at] * x[indices[at]];
  return total;
}

/** y += factor · v */
export function addSparse(y: Float64Array, factor: number, { indices, values }: SparseVector): void {
  for (let at = 0; at < indices.length; at++) y[indices[at]] += factor * values[at];
}

export function toDense(vector: SparseVector, size: number): Float64Array {
  const dense = new Float64Array(size);
  addSparse(dense, 1, vector);
  return dense;
}

export function rowsFromVectors(vectors: readonly SparseVector[]): SparseRows {
  const offsets = new Int32Array(vectors.length + 1);
  vectors.forEach(({ indices }, row) => (offsets[row + 1] = offsets[row] + indices.length));
  const indices = new Int32Array(offsets[vectors.length]);
  const values = new Float64Array(indices.length);
  vectors.forEach((vector, row) => {
    indices.set(vector.indices, offsets[row]);
    values.set(vector.values, offsets[row]);
  });
  return { offsets, indices, values };
}
