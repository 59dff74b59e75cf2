import { diagonalize } from './diagonalize';

/** `vectors[k]` is the unit eigenvector of `values[k]`. */
export interface Eigenpairs {
  readonly values: number[];
  readonly vectors: Float64Array[];
}

/**
 * Every eigenpair of a small symmetric matrix, ascending, in O(n³). It runs at each Lanczos step and each pick, on
 * typed arrays, and spares every command the loading of a matrix library.
 */
export function symmetricEigenpairs(rows: readonly Float64Array[]): Eigenpairs {
  const { values, eigenvectors } = diagonalize(rows.map((row, k) => row.slice(0, k + 1)));
  const order = rows.map((_, k) => k).sort((a, b) => values[a] - values[b]);
  const vectors = eigenvectors();
  return { values: order.map((k) => values[k]), vectors: order.map((k) => vectors[k]) };
}
