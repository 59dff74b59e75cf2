import { unmonitored, type Monitor } from '../../monitor';
import { createRandom } from '../../random';
import type { Engine } from '../engine';
import { BLOCK } from '../kernels/constants';
import type { Diagonals, Solver } from '../solver';
import { hasNoPositiveLinks, type SparseRows, type SparseVector, type SymmetricMatrix } from '../sparse';
import { conjugateGradients } from './conjugate-gradients';
import { balanceOf, signProbes, TIGHT } from './probes';
import { sampleFactor } from './sampled-factor';
import { Sketch } from './sketch';
import { uploadSystem, type System } from './system';

/**
 * For a matrix whose factor would not fit. On a well-connected graph its diagonal is preconditioner enough. Meshes and
 * nearest-neighbour graphs get a sampled factor, which keeps the iterations from growing with their diameter.
 */
export class IterativeSolver implements Solver {
  readonly exact = false;

  private constructor(private system: System) {}

  static create(engine: Engine, matrix: SymmetricMatrix, monitor: Monitor): IterativeSolver {
    const plain = uploadSystem(engine, matrix);
    using entries = plain.entries;
    if (!hasNoPositiveLinks(matrix) || convergesQuickly(plain, monitor)) {
      return new IterativeSolver({ ...plain, entries: entries.share() });
    }
    return new IterativeSolver(uploadSystem(engine, matrix, sampleFactor(matrix, balanceOf(plain, monitor), monitor)));
  }

  get size(): number {
    return this.system.matrix.diagonal.length;
  }

  get bytes(): number {
    return this.system.matrix.diagonal.byteLength;
  }

  solve(columns: readonly Float64Array[], monitor: Monitor = unmonitored): void {
    for (let first = 0; first < columns.length; first += BLOCK) {
      conjugateGradients(this.system, columns.slice(first, first + BLOCK), { tolerance: TIGHT }, monitor);
    }
  }

  addOuterProduct(vector: SparseVector, weight: number): void {
    this.system = { ...this.system, outerProducts: [...this.system.outerProducts, { vector, weight }] };
  }

  inverseDiagonal(monitor: Monitor = unmonitored): Float64Array {
    return new Sketch(this.system, monitor).variances().ofNodes;
  }

  diagonals(weights?: Float64Array, monitor: Monitor = unmonitored, rows?: SparseRows): Diagonals {
    return new Sketch(this.system, monitor).diagonals(weights, rows);
  }

  fork(): Solver {
    this.system.entries.share();
    return new IterativeSolver(this.system);
  }

  [Symbol.dispose](): void {
    this.system.entries[Symbol.dispose]();
  }
}

/** A step with the sampled factor costs about six plain ones, and a solve takes some thirty of them. */
const QUICK_ITERATIONS = 180;

function convergesQuickly(system: System, monitor: Monitor): boolean {
  const probes = signProbes(system.matrix.diagonal.map(Math.sqrt), createRandom(0));
  const recurrences = conjugateGradients(system, probes, { tolerance: TIGHT, giveUpAfter: QUICK_ITERATIONS }, monitor);
  return recurrences.every(({ alphas }) => alphas.length < QUICK_ITERATIONS);
}
