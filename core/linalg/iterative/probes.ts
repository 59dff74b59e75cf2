import { SondeError } from '../../errors';
import type { Monitor } from '../../monitor';
import type { Random } from '../../random';
import { BLOCK } from '../kernels/constants';
import { addSparse, hasNoPositiveLinks, multiply } from '../sparse';
import { addScaled, dot, scale } from '../vectors';
import { conjugateGradients } from './conjugate-gradients';
import { apply, type System } from './system';

/** For columns whose values are used as exact. */
export const TIGHT = 1e-9;
/** For probes, whose sampling error is far larger. */
export const LOOSE = 1e-3;

/** BLOCK vectors with independent entries ±scale. */
export function signProbes(scales: Float64Array, random: Random): Float64Array[] {
  return Array.from({ length: BLOCK }, () => scales.map((size) => (random() < 0.5 ? -size : size)));
}

/**
 * The directions of the largest variance, such as the overall level, which would drown any sample: Σ = Σ̃ + Σ ccᵀ,
 * with the c orthonormal under A. They are treated exactly and only Σ̃ is sampled.
 */
export class Deflation {
  readonly directions: Float64Array[] = [];
  /** Ac for each. */
  readonly images: Float64Array[] = [];

  constructor(system: System, random: Random, monitor: Monitor) {
    const columns = signProbes(
      system.matrix.diagonal.map(() => 1),
      random,
    );
    columns[0].fill(1);
    for (let round = 0; round < 2; round++) {
      conjugateGradients(system, columns, { tolerance: 1e-6 }, monitor);
      this.directions.length = this.images.length = 0;
      for (const column of columns) this.add(system, column);
    }
  }

  /** Changes b so that Σb becomes Σ̃b. */
  project(b: Float64Array): void {
    this.directions.forEach((c, k) => addScaled(b, -dot(c, b), this.images[k]));
  }

  private add(system: System, c: Float64Array): void {
    const before = dot(c, apply(system, c));
    for (let pass = 0; pass < 2; pass++) {
      this.images.forEach((image, k) => addScaled(c, -dot(image, c), this.directions[k]));
    }
    const image = apply(system, c);
    const energy = dot(c, image);
    if (!(energy > 1e-18 * before)) return;
    for (const vector of [c, image]) scale(vector, 1 / Math.sqrt(energy));
    this.directions.push(c);
    this.images.push(image);
  }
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
 * Draws vectors of covariance A, so that A⁻¹b has covariance Σ. With u its balance, a Stieltjes matrix A is
 * diag(Au / u) plus, for each edge, |A_ij| times the outer square of √(u_j / u_i) e_i − √(u_i / u_j) e_j.
 */
export function precisionSampler(system: System, random: Random, monitor: Monitor): () => Float64Array {
  const { matrix, outerProducts } = system;
  const { offsets, indices, values } = matrix;
  if (!hasNoPositiveLinks(matrix)) {
    const message =
      'This graph is too large to factor, and estimates need a prior with no positive off-diagonal entry.';
    throw new SondeError('too-large', message);
  }
  const u = system.factor?.balance ?? balanceOf(system, monitor);
  const surplus = multiply(matrix, u).map((pull, node) => Math.sqrt(Math.max(pull / u[node], 0)));
  const sign = (): number => (random() < 0.5 ? -1 : 1);
  return () => {
    const b = surplus.map((size) => size * sign());
    for (let i = 0; i < b.length; i++) {
      for (let at = offsets[i]; at < offsets[i + 1] && indices[at] < i; at++) {
        const j = indices[at];
        const flow = sign() * Math.sqrt(-values[at] * u[i] * u[j]);
        b[i] += flow / u[i];
        b[j] -= flow / u[j];
      }
    }
    for (const { vector, weight } of outerProducts) addSparse(b, sign() * Math.sqrt(weight), vector);
    return b;
  };
}
