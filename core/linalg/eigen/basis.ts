import type { Monitor } from '../../monitor';
import type { Random } from '../../random';
import { addScaled, dot, scale } from '../vectors';

/** Columns of one length. The loops below take four at a time, which quarters the traffic on the fifth vector. */
export type Basis = readonly Float64Array[];

/** Rows rotated at once: few enough that a hundred columns of them stay in the cache. */
const STRIP = 512;

/** Vᵀx */
export function coordinates(basis: Basis, x: Float64Array): Float64Array {
  const products = new Float64Array(basis.length);
  let k = 0;
  for (; k + 4 <= basis.length; k += 4) {
    const a = basis[k];
    const b = basis[k + 1];
    const c = basis[k + 2];
    const d = basis[k + 3];
    let onA = 0;
    let onB = 0;
    let onC = 0;
    let onD = 0;
    for (let i = 0; i < x.length; i++) {
      const entry = x[i];
      onA += a[i] * entry;
      onB += b[i] * entry;
      onC += c[i] * entry;
      onD += d[i] * entry;
    }
    products[k] = onA;
    products[k + 1] = onB;
    products[k + 2] = onC;
    products[k + 3] = onD;
  }
  for (; k < basis.length; k++) products[k] = dot(basis[k], x);
  return products;
}

/** x += factor · V weights */
export function addCombination(x: Float64Array, factor: number, basis: Basis, weights: Float64Array): Float64Array {
  let k = 0;
  for (; k + 4 <= basis.length; k += 4) {
    const a = basis[k];
    const b = basis[k + 1];
    const c = basis[k + 2];
    const d = basis[k + 3];
    const ofA = factor * weights[k];
    const ofB = factor * weights[k + 1];
    const ofC = factor * weights[k + 2];
    const ofD = factor * weights[k + 3];
    for (let i = 0; i < x.length; i++) x[i] += ofA * a[i] + ofB * b[i] + (ofC * c[i] + ofD * d[i]);
  }
  for (; k < basis.length; k++) addScaled(x, factor * weights[k], basis[k]);
  return x;
}

/** Takes out of x what lies in the span of orthonormal columns, and returns the coordinates of that part. */
export function projectOut(basis: Basis, x: Float64Array): Float64Array {
  const removed = coordinates(basis, x);
  addCombination(x, -1, basis, removed);
  return removed;
}

/** A unit vector at right angles to orthonormal columns. */
export function randomDirection(size: number, others: Basis, random: Random): Float64Array {
  const vector = new Float64Array(size);
  for (let i = 0; i < size; i++) vector[i] = random() - 0.5;
  projectOut(others, vector);
  projectOut(others, vector);
  scale(vector, 1 / Math.sqrt(dot(vector, vector)));
  return vector;
}

/** V Y, written over the first columns of V, so that a large basis is never held twice. */
export function rotateInPlace(basis: Basis, combinations: Basis, monitor: Monitor): Float64Array[] {
  const size = basis[0].length;
  for (let start = 0; start < size; start += STRIP) {
    monitor.checkpoint();
    const old = basis.map((column) => column.slice(start, start + STRIP));
    combinations.forEach((weights, k) =>
      addCombination(basis[k].subarray(start, start + STRIP).fill(0), 1, old, weights),
    );
  }
  return basis.slice(0, combinations.length);
}
