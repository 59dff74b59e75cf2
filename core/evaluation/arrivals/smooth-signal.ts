import { concatenate, range } from '../../attachment/rows';
import { nodeCount, type Graph } from '../../graph/graph';
import { laplacian } from '../../graph/laplacians';
import { addScaled, dot, scale } from '../../linalg/vectors';
import { randomNormal, type Random } from '../../random';

/**
 * A standard normal mix of the Laplacian's eigenvectors 2 to `band` + 1, of unit norm, on a graph small enough to be
 * held densely. L = Q Λ Qᵀ is found as a product of reflections and rotations, which are applied to the one vector
 * of coefficients. That spares forming Q, which is most of the work of a full decomposition.
 */
export function smoothSignal(graph: Graph, band: number, random: Random): Float64Array {
  const size = nodeCount(graph);
  const { offsets, indices, values, diagonal } = laplacian(graph);
  const rows = Array.from({ length: size }, (_, node) => {
    const row = new Float64Array(node + 1);
    for (let at = offsets[node]; at < offsets[node + 1] && indices[at] < node; at++) row[indices[at]] = values[at];
    row[node] = diagonal[node];
    return row;
  });
  const beside = tridiagonalize(rows);
  const eigenvalues = Float64Array.from(rows, (row, node) => row[node]);
  const rotations = diagonalize(eigenvalues, beside);

  const x = new Float64Array(size);
  const ascending = range(0, size).sort((a, b) => eigenvalues[a] - eigenvalues[b]);
  for (const mode of ascending.subarray(1, band + 1)) x[mode] = randomNormal(random);
  rotateBack(x, rotations);
  for (let node = 1; node < size; node++) {
    const [mirror, part] = [rows[node].subarray(0, node), x.subarray(0, node)];
    addScaled(part, -2 * dot(mirror, part), mirror);
  }
  scale(x, 1 / Math.sqrt(dot(x, x)));
  return x;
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

/**
 * Householder's reduction of a symmetric matrix, given by its lower triangle, from the last row up. Each row keeps
 * its diagonal entry and, before it, the unit normal of its mirror. Returns the entries beside the diagonal.
 */
function tridiagonalize(rows: readonly Float64Array[]): Float64Array {
  const beside = new Float64Array(rows.length);
  for (let last = rows.length - 1; last > 0; last--) {
    const v = rows[last].subarray(0, last);
    const length = Math.sqrt(dot(v, v));
    if (length === 0) continue;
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
function diagonalize(diagonal: Float64Array, beside: Float64Array): Float64Array {
  let rotations: Float64Array = new Float64Array(4 * diagonal.length ** 2);
  let written = 0;
  const negligible = Number.EPSILON * Math.max(...diagonal);
  for (let last = diagonal.length - 1; last > 0;) {
    let first = last;
    while (first > 0 && Math.abs(beside[first - 1]) > negligible) first--;
    if (first === last) {
      last--;
      continue;
    }
    const half = (diagonal[last - 1] - diagonal[last]) / 2;
    const shift =
      diagonal[last] - beside[last - 1] ** 2 / (half + (half < 0 ? -1 : 1) * Math.hypot(half, beside[last - 1]));
    if (written + 3 * last > rotations.length) rotations = concatenate([rotations, rotations]);
    let lead = diagonal[first] - shift;
    let bulge = beside[first];
    for (let k = first; k < last; k++) {
      const length = Math.sqrt(lead * lead + bulge * bulge);
      const cosine = lead / length;
      const sine = bulge / length;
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
  return rotations.subarray(0, written);
}
