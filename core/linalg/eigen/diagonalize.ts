import { addScaled, dot, scale, unitVector } from '../vectors';

/** A = Q Λ Qᵀ, with Q kept as the reflections and rotations that found it: forming Q would be most of the work. */
export interface Diagonalization {
  /** The diagonal of Λ, in no particular order. */
  readonly values: Float64Array;
  /** Overwrites x with Qx, in O(n²). */
  fromEigenbasis(x: Float64Array): void;
  /** The columns of Q, in the order of `values`, in O(n³). */
  eigenvectors(): Float64Array[];
}

const MOST_SWEEPS = 60;
/** Between these, a length can be squared without underflow or overflow. */
const SAFE_LENGTHS = { least: 1e-150, most: 1e150 };

/**
 * Diagonalizes a small symmetric matrix in O(n³) (Golub and Van Loan, section 8.3). Only the lower triangle of `rows`
 * is read, and it is overwritten.
 */
export function diagonalize(rows: readonly Float64Array[]): Diagonalization {
  const beside = tridiagonalize(rows);
  const values = Float64Array.from(rows, (row, k) => row[k]);
  const rotations = rotateToDiagonal(values, beside);
  const mirrors = rows.map((row, k) => row.subarray(0, k));
  return {
    values,
    fromEigenbasis(x) {
      rotateBack(x, rotations);
      reflect(x, mirrors);
    },
    eigenvectors() {
      const axes = rows.map((_, k) => unitVector(rows.length, k));
      for (const axis of axes) reflect(axis, mirrors);
      rotateAxes(axes, rotations);
      return axes;
    },
  };
}

/**
 * Householder's reduction by reflections I − 2vvᵀ, from the last row up. Each row keeps its diagonal entry and, before
 * it, its v. Returns the entries beside the diagonal, of which entry k joins rows k and k + 1.
 */
function tridiagonalize(rows: readonly Float64Array[]): Float64Array {
  const beside = new Float64Array(rows.length);
  for (let last = rows.length - 1; last > 0; last--) {
    const v = rows[last].subarray(0, last);
    const length = Math.sqrt(dot(v, v));
    if (length < SAFE_LENGTHS.least) continue;
    beside[last - 1] = v[last - 1] > 0 ? -length : length;
    v[last - 1] -= beside[last - 1];
    scale(v, 1 / Math.sqrt(dot(v, v)));
    // With u = 2Av − 2(vᵀAv)v, the reflected matrix is A − uvᵀ − vuᵀ.
    const u = new Float64Array(last);
    for (let i = 0; i < last; i++) {
      const [row, own] = [rows[i], v[i]];
      let total = row[i] * own;
      for (let j = 0; j < i; j++) {
        total += row[j] * v[j];
        u[j] += row[j] * own;
      }
      u[i] = total;
    }
    addScaled(u, -dot(u, v), v);
    scale(u, 2);
    for (let i = 0; i < last; i++) {
      const [row, ownU, ownV] = [rows[i], u[i], v[i]];
      for (let j = 0; j <= i; j++) row[j] -= ownU * v[j] + ownV * u[j];
    }
  }
  return beside;
}

/**
 * The implicit QR iteration with Wilkinson's shift, which leaves the eigenvalues in `diagonal`. Returns each rotation
 * in turn as its first row, its cosine and its sine.
 */
function rotateToDiagonal(diagonal: Float64Array, beside: Float64Array): Float64Array {
  const largest = diagonal.reduce((most, entry, k) => Math.max(most, Math.abs(entry), Math.abs(beside[k])), 0);
  const negligible = Number.EPSILON * largest;
  let rotations = new Float64Array(4 * diagonal.length ** 2);
  let written = 0;
  for (let last = diagonal.length - 1; last > 0; last--) {
    for (let sweeps = 0; !(Math.abs(beside[last - 1]) <= negligible); sweeps++) {
      if (sweeps === MOST_SWEEPS) throw new Error('The QR iteration did not converge.');
      let first = last - 1;
      while (first > 0 && Math.abs(beside[first - 1]) > negligible) first--;
      if (written + 3 * last > rotations.length) {
        const longer = new Float64Array(2 * rotations.length);
        longer.set(rotations);
        rotations = longer;
      }
      const half = (diagonal[last - 1] - diagonal[last]) / 2;
      const corner = beside[last - 1];
      const shift = diagonal[last] - corner * (corner / (half + (half < 0 ? -1 : 1) * Math.hypot(half, corner)));
      let lead = diagonal[first] - shift;
      let bulge = beside[first];
      for (let k = first; k < last; k++) {
        const length = lengthOf(lead, bulge);
        const cosine = length > 0 ? lead / length : 1;
        const sine = length > 0 ? bulge / length : 0;
        if (k > first) beside[k - 1] = length;
        const turn = sine * (diagonal[k + 1] - diagonal[k]) + 2 * cosine * beside[k];
        diagonal[k] += sine * turn;
        diagonal[k + 1] -= sine * turn;
        lead = beside[k] = cosine * turn - beside[k];
        bulge = sine * beside[k + 1];
        if (k + 1 < last) beside[k + 1] *= cosine;
        rotations[written++] = k;
        rotations[written++] = cosine;
        rotations[written++] = sine;
      }
    }
  }
  return rotations.subarray(0, written);
}

/** `Math.hypot` is slow, so it is left to the lengths that need it. */
function lengthOf(a: number, b: number): number {
  const length = Math.sqrt(a * a + b * b);
  return length > SAFE_LENGTHS.least && length < SAFE_LENGTHS.most ? length : Math.hypot(a, b);
}

function rotateBack(x: Float64Array, rotations: Float64Array): void {
  for (let at = rotations.length - 3; at >= 0; at -= 3) {
    const k = rotations[at] | 0;
    const cosine = rotations[at + 1];
    const sine = rotations[at + 2];
    const upper = x[k];
    x[k] = cosine * upper - sine * x[k + 1];
    x[k + 1] = sine * upper + cosine * x[k + 1];
  }
}

/** Turns whole columns, which is quicker than `rotateBack` on each, where every step waits for the one before. */
function rotateAxes(axes: readonly Float64Array[], rotations: Float64Array): void {
  for (let at = 0; at < rotations.length; at += 3) {
    const a = axes[rotations[at]];
    const b = axes[rotations[at] + 1];
    const cosine = rotations[at + 1];
    const sine = rotations[at + 2];
    for (let i = 0; i < a.length; i++) {
      const old = a[i];
      a[i] = cosine * old + sine * b[i];
      b[i] = cosine * b[i] - sine * old;
    }
  }
}

/** A mirror is shorter than x, and leaves the rest of it alone. */
function reflect(x: Float64Array, mirrors: readonly Float64Array[]): void {
  for (const mirror of mirrors) {
    const factor = 2 * dot(mirror, x);
    for (let i = 0; i < mirror.length; i++) x[i] -= factor * mirror[i];
  }
}
