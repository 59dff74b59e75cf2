import type { Block } from '../arena';
import type { Engine } from '../engine';
import { multiply, sparseDot, type SparseVector, type SymmetricMatrix } from '../sparse';

export interface OuterProduct {
  readonly vector: SparseVector;
  readonly weight: number;
}

/** A = matrix + Σ weight · vvᵀ, for a matrix too large to factor. */
export interface System {
  readonly engine: Engine;
  readonly matrix: SymmetricMatrix;
  /** The matrix's values, offsets and indices, in that order, in the kernels' memory. */
  readonly entries: Block;
  readonly outerProducts: readonly OuterProduct[];
}

export function diagonalOf({ matrix, outerProducts }: System): Float64Array {
  const diagonal = matrix.diagonal.slice();
  for (const { vector, weight } of outerProducts) {
    for (let at = 0; at < vector.indices.length; at++) diagonal[vector.indices[at]] += weight * vector.values[at] ** 2;
  }
  return diagonal;
}

/** Ax */
export function apply({ matrix, outerProducts }: System, x: Float64Array): Float64Array {
  const product = multiply(matrix, x);
  for (const { vector, weight } of outerProducts) addSparse(product, weight * sparseDot(vector, x), vector);
  return product;
}

/** y += factor · v */
export function addSparse(y: Float64Array, factor: number, { indices, values }: SparseVector): void {
  for (let at = 0; at < indices.length; at++) y[indices[at]] += factor * values[at];
}
