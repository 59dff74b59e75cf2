import { Block } from '../arena';
import { fromRows, rowsOf, transposed } from '../dense';
import type { Engine } from '../engine';
import { sparseTimes } from '../products';
import { addSparse, multiply, sparseDot, type SparseVector, type SymmetricMatrix } from '../sparse';
import { dot, sum } from '../vectors';
import type { SampledFactor } from './sampled-factor';

export interface OuterProduct {
  readonly vector: SparseVector;
  readonly weight: number;
}

/**
 * M ≈ A: a sampled factor, or else the diagonal D with M⁻¹ = D⁻¹ + uuᵀ / uᵀAu. The `level` u is a well-connected graph's
 * one slow direction, which would otherwise double the iterations. Both serve any diagonal and outer products.
 */
export interface Preconditioner {
  readonly factor?: SampledFactor;
  readonly level?: Float64Array;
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
export function uploadSystem(engine: Engine, matrix: SymmetricMatrix, { factor, level }: Preconditioner = {}): System {
  const parts = kernelArrays({ matrix, factor });
  const entries = new Block(engine.arena, sum(parts.map(({ byteLength }) => byteLength)));
  using lease = entries.hold();
  const bytes = engine.arena.bytes(lease, entries.bytes);
  let used = 0;
  for (const part of parts) {
    bytes.set(new Uint8Array(part.buffer, part.byteOffset, part.byteLength), used);
    used += part.byteLength;
  }
  const levelEnergy = level ? dot(level, multiply(matrix, level)) : Infinity;
  return { engine, matrix, factor, level, levelEnergy, entries, outerProducts: [] };
}

/** In the order of `System` in ../kernels/conjugate-gradients.ts. Doubles come first, to stay aligned. */
export function kernelArrays({ matrix, factor }: Pick<System, 'matrix' | 'factor'>): ArrayBufferView[] {
  const { later, earlier, order, place, taskStarts, waveStarts, waveEnds } = factor ?? {};
  const arrays = [
    ...[matrix, later, earlier].map((rows) => rows?.values),
    ...[matrix, later, earlier].flatMap((rows) => [rows?.offsets, rows?.indices]),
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
