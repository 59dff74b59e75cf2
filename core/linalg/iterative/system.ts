import { Block } from '../arena';
import { fromRows, rowsOf, transposed } from '../dense';
import type { Engine } from '../engine';
import { sparseTimes } from '../products';
import { addSparse, multiply, sparseDot, type SparseVector, type SymmetricMatrix } from '../sparse';
import { dot, sum } from '../vectors';
import type { Triangle } from './triangle';

export interface OuterProduct {
  readonly vector: SparseVector;
  readonly weight: number;
}

/**
 * M = (D − W) D⁻¹ (D − W)ᵀ ≈ A, for any diagonal and outer products. It is a sampled factor, or else W and D are A's own
 * (symmetric Gauss–Seidel) and M⁻¹ gains uuᵀ / uᵀAu. That `level` u is a well-connected graph's one slow direction, which
 * would otherwise double the iterations.
 */
export interface Preconditioner {
  readonly triangle: Triangle;
  /** That of a sampled factor. */
  readonly balance?: Float64Array;
  /** u, and Wᵀu by step. */
  readonly level?: { readonly values: Float64Array; readonly pulls: Float64Array };
}

/** A = matrix + Σ weight · vvᵀ, for a matrix too large to factor. */
export interface System extends Preconditioner {
  readonly engine: Engine;
  readonly matrix: SymmetricMatrix;
  /** uᵀ · matrix · u */
  readonly levelEnergy: number;
  /** The arrays of `kernelArrays`, one after another in the kernels' memory. */
  readonly entries: Block;
  readonly outerProducts: readonly OuterProduct[];
}

/** The caller disposes of its `entries`. */
export function uploadSystem(engine: Engine, matrix: SymmetricMatrix, preconditioner: Preconditioner): System {
  const parts = kernelArrays({ matrix, ...preconditioner });
  const entries = new Block(engine.arena, sum(parts.map(({ byteLength }) => byteLength)));
  using lease = entries.hold();
  const bytes = engine.arena.bytes(lease, entries.bytes);
  let used = 0;
  for (const part of parts) {
    bytes.set(new Uint8Array(part.buffer, part.byteOffset, part.byteLength), used);
    used += part.byteLength;
  }
  const level = preconditioner.level?.values;
  const levelEnergy = level ? dot(level, multiply(matrix, level)) : Infinity;
  return { engine, matrix, ...preconditioner, levelEnergy, entries, outerProducts: [] };
}

/** In the order of `System` in ../kernels/conjugate-gradients.ts. Doubles come first, to stay aligned. */
export function kernelArrays({
  matrix,
  triangle,
  balance,
}: Preconditioner & Pick<System, 'matrix'>): ArrayBufferView[] {
  const { later, earlier, order, place, taskStarts, waveStarts, waveEnds } = triangle;
  // A matrix's own triangles hold all of it.
  const parts = [balance && matrix, later, earlier];
  const arrays = [
    ...parts.map((rows) => rows?.values),
    ...parts.flatMap((rows) => [rows?.offsets, rows?.indices]),
    ...[order, place, taskStarts, waveStarts, waveEnds],
  ];
  return arrays.map((array) => array ?? new Uint8Array());
}

export function diagonalOf({ matrix, outerProducts }: System): Float64Array {
  const diagonal = matrix.diagonal.slice();
  for (const { vector, weight } of outerProducts) {
    for (let at = 0; at < vector.indices.length; at++) diagonal[vector.indices[at]] += weight * vector.values[at] ** 2;
  }
  return diagonal;
}

/** Ax for each column. */
export function apply({ engine, matrix, outerProducts }: System, columns: readonly Float64Array[]): Float64Array[] {
  const products = rowsOf(transposed(sparseTimes(engine, matrix, transposed(fromRows(columns)))));
  products.forEach((product, k) => {
    const x = columns[k];
    for (let node = 0; node < x.length; node++) product[node] += matrix.diagonal[node] * x[node];
    for (const { vector, weight } of outerProducts) addSparse(product, weight * sparseDot(vector, x), vector);
  });
  return products;
}
