import { addScaled, dot, scale, unitVector } from '../vectors';

/** `vectors[k]` is the unit eigenvector of `values[k]`. */
export interface Eigenpairs {
  readonly values: number[];
  readonly vectors: Float64Array[];
}

/** QTQᵀ, where `beside[k]` joins entries k and k + 1 of T's diagonal and `axes` are the columns of Q. */
interface Tridiagonal {
  readonly diagonal: Float64Array;
  readonly beside: Float64Array;
  readonly axes: Float64Array[];
}

const MOST_SWEEPS = 60;

/**
 * Every eigenpair of a small symmetric matrix, ascending, in O(n³) (Golub and Van Loan, section 8.3). It runs at
 * each Lanczos step and each pick, on typed arrays, and spares every command the loading of a matrix library.
 */
export function symmetricEigenpairs(rows: readonly Float64Array[]): Eigenpairs {
  const form = tridiagonalize(rows.map((row) => row.slice()));
  const { diagonal, beside, axes } = form;
  const norm = diagonal.reduce((most, entry, k) => Math.max(most, Math.abs(entry) + Math.abs(beside[k])), 0);
  const negligible = (k: number): boolean => Math.abs(beside[k]) <= Number.EPSILON * norm;
  for (let last = rows.length - 1; last > 0; last--) {
    for (let sweeps = 0; !negligible(last - 1); sweeps++) {
      if (sweeps === MOST_SWEEPS) throw new Error('The QR iteration did not converge.');
      let first = last - 1;
      while (first > 0 && !negligible(first - 1)) first--;
      chaseBulge(form, first, last);
    }
  }
  const order = rows.map((_, k) => k).sort((a, b) => diagonal[a] - diagonal[b]);
  return { values: order.map((k) => diagonal[k]), vectors: order.map((k) => axes[k]) };
}

/** Householder reflections H = I − 2vvᵀ. With p = Av and w = 2 (p − (vᵀp) v), HAH = A − vwᵀ − wvᵀ. Overwrites A. */
function tridiagonalize(rows: Float64Array[]): Tridiagonal {
  const size = rows.length;
  const beside = new Float64Array(size);
  const reflectors: Float64Array[] = [];
  for (let k = 0; k < size - 1; k++) {
    const v = rows[k].slice().fill(0, 0, k + 1);
    const length = Math.sqrt(dot(v, v));
    if (length < 1e-150) continue;
    beside[k] = v[k + 1] > 0 ? -length : length;
    v[k + 1] -= beside[k];
    scale(v, 1 / Math.sqrt(dot(v, v)));
    const w = new Float64Array(size);
    for (let i = k + 1; i < size; i++) w[i] = 2 * dot(rows[i], v);
    addScaled(w, -dot(v, w), v);
    for (let i = k + 1; i < size; i++) {
      const row = rows[i];
      for (let j = k + 1; j < size; j++) row[j] -= v[i] * w[j] + w[i] * v[j];
    }
    reflectors.unshift(v);
  }
  const axes = rows.map((_, k) => unitVector(size, k));
  for (const axis of axes) for (const v of reflectors) addScaled(axis, -2 * dot(v, axis), v);
  return { diagonal: Float64Array.from(rows, (row, k) => row[k]), beside, axes };
}

/** One implicit QR step with Wilkinson's shift on the unreduced block from `first` to `last`. */
function chaseBulge({ diagonal, beside, axes }: Tridiagonal, first: number, last: number): void {
  const half = (diagonal[last - 1] - diagonal[last]) / 2;
  const corner = beside[last - 1];
  const shift = diagonal[last] - corner * (corner / (half + (half < 0 ? -1 : 1) * Math.hypot(half, corner)));
  let kept = diagonal[first] - shift;
  let bulge = beside[first];
  for (let k = first; k < last; k++) {
    const length = Math.hypot(kept, bulge);
    const cos = length > 0 ? kept / length : 1;
    const sin = length > 0 ? bulge / length : 0;
    if (k > first) beside[k - 1] = length;
    const [upper, between, lower] = [diagonal[k], beside[k], diagonal[k + 1]];
    diagonal[k] = cos * cos * upper + 2 * cos * sin * between + sin * sin * lower;
    diagonal[k + 1] = upper + lower - diagonal[k];
    kept = beside[k] = cos * sin * (lower - upper) + (cos * cos - sin * sin) * between;
    if (k + 1 < last) {
      bulge = sin * beside[k + 1];
      beside[k + 1] *= cos;
    }
    rotate(axes[k], axes[k + 1], cos, sin);
  }
}

function rotate(a: Float64Array, b: Float64Array, cos: number, sin: number): void {
  for (let i = 0; i < a.length; i++) {
    const old = a[i];
    a[i] = cos * old + sin * b[i];
    b[i] = cos * b[i] - sin * old;
  }
}
