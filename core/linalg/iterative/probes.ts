import { SondeError } from '../../errors';
import type { Monitor } from '../../monitor';
import { mix, type Random } from '../../random';
import { zeros, type Dense } from '../dense';
import { BLOCK } from '../kernels/constants';
import { sparseTimes } from '../products';
import { hasNoPositiveLinks, multiply, type Pattern } from '../sparse';
import { addScaled } from '../vectors';
import { conjugateGradients } from './conjugate-gradients';
import type { System } from './system';

/** For columns whose values are used as exact. */
export const TIGHT = 1e-9;

/** Every pattern of BLOCK signs, so that one draw serves a row of probes. */
const SIGNS = Float64Array.from(
  { length: BLOCK << BLOCK },
  (_, at) => 1 - 2 * ((Math.floor(at / BLOCK) >> (at % BLOCK)) & 1),
);

/** Where a random pattern starts in SIGNS. */
function drawSigns(random: Random): number {
  return BLOCK * ((random() * (1 << BLOCK)) | 0);
}

/** A pattern for each entry, opposite to its mirror image's. Hashing the two ends saves looking that up. */
function drawEdgeSigns({ offsets, indices }: Pattern, random: Random, patterns: Int32Array): void {
  const salt = (random() * 2 ** 31) | 0;
  const all = (1 << BLOCK) - 1;
  for (let i = 0; i < offsets.length - 1; i++) {
    for (let at = offsets[i], end = offsets[i + 1]; at < end; at++) {
      const j = indices[at];
      patterns[at] = (mix(mix(Math.min(i, j) ^ salt) ^ Math.max(i, j)) ^ (i < j ? 0 : all)) & all;
    }
  }
}

/** BLOCK columns with independent entries ±scale. */
export function signProbes(scales: Float64Array, random: Random, probes: Dense = zeros(scales.length, BLOCK)): Dense {
  const { values } = probes;
  for (let node = 0; node < scales.length; node++) {
    const signs = drawSigns(random);
    for (let lane = 0; lane < BLOCK; lane++) values[node * BLOCK + lane] = scales[node] * SIGNS[signs + lane];
  }
  return probes;
}

/** A positive u with Au ≥ 0, for a Stieltjes matrix: all ones if its diagonal dominates, and otherwise A⁻¹1. */
export function balanceOf(system: System, monitor: Monitor): Float64Array {
  const { matrix } = system;
  const u = new Float64Array(matrix.diagonal.length).fill(1);
  if (multiply(matrix, u).every((pull, node) => pull >= -1e-12 * matrix.diagonal[node])) return u;
  conjugateGradients({ ...system, outerProducts: [] }, [u], { tolerance: TIGHT }, monitor);
  return u;
}

/**
 * Fills a block with columns b of covariance A, so that A⁻¹b has covariance Σ. With u its balance, a Stieltjes matrix A is
 * diag(Au / u) plus, for each edge, |A_ij| times the outer square of √(u_j / u_i) e_i − √(u_i / u_j) e_j.
 */
export function precisionSampler(system: System, random: Random, monitor: Monitor): (probes: Dense) => void {
  const { matrix, outerProducts } = system;
  const { offsets, indices, values } = matrix;
  if (!hasNoPositiveLinks(matrix)) {
    const message =
      'This graph is too large to factor, and estimates need a prior with no positive off-diagonal entry.';
    throw new SondeError('too-large', message);
  }
  const u = system.balance ?? balanceOf(system, monitor);
  const surplus = multiply(matrix, u).map((pull, node) => Math.sqrt(Math.max(pull / u[node], 0)));
  const flows = new Float64Array(values.length);
  for (let i = 0; i < u.length; i++) {
    for (let at = offsets[i]; at < offsets[i + 1]; at++) flows[at] = Math.sqrt((-values[at] * u[indices[at]]) / u[i]);
  }
  const patterns = new Int32Array(indices.length);
  return (probes) => {
    const b = signProbes(surplus, random, probes).values;
    drawEdgeSigns(matrix, random, patterns);
    const signs = { rows: 1 << BLOCK, columns: BLOCK, values: SIGNS };
    addScaled(b, 1, sparseTimes(system.engine, { offsets, indices: patterns, values: flows }, signs).values);
    for (const { vector, weight } of outerProducts) {
      const signs = drawSigns(random);
      for (let at = 0; at < vector.indices.length; at++) {
        const size = Math.sqrt(weight) * vector.values[at];
        for (let lane = 0; lane < BLOCK; lane++) b[vector.indices[at] * BLOCK + lane] += size * SIGNS[signs + lane];
      }
    }
  };
}
