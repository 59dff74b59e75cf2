import { unmonitored, type Monitor } from '../../monitor';
import { Block } from '../arena';
import type { Engine } from '../engine';
import { BLOCK } from '../kernels/constants';
import type { Diagonals, Solver } from '../solver';
import type { SparseRows, SparseVector, SymmetricMatrix } from '../sparse';
import { conjugateGradients } from './conjugate-gradients';
import { estimateLogDeterminant } from './log-determinant';
import { TIGHT } from './probes';
import { Sketch } from './sketch';
import type { System } from './system';

/** For a matrix whose factor would not fit. Such graphs are well connected, which is where iteration converges fast. */
export class IterativeSolver implements Solver {
  readonly exact = false;

  private constructor(private system: System) {}

  static create(engine: Engine, matrix: SymmetricMatrix): IterativeSolver {
    const parts = [matrix.values, matrix.offsets, matrix.indices];
    const entries = new Block(
      engine.arena,
      parts.reduce((total, part) => total + part.byteLength, 0),
    );
    using lease = entries.hold();
    const bytes = engine.arena.bytes(lease, entries.bytes);
    let used = 0;
    for (const part of parts) {
      bytes.set(new Uint8Array(part.buffer, part.byteOffset, part.byteLength), used);
      used += part.byteLength;
    }
    return new IterativeSolver({ engine, matrix, entries, outerProducts: [] });
  }

  get size(): number {
    return this.system.matrix.diagonal.length;
  }

  get bytes(): number {
    return this.system.matrix.diagonal.byteLength;
  }

  solve(columns: readonly Float64Array[], monitor: Monitor = unmonitored): void {
    for (let first = 0; first < columns.length; first += BLOCK) {
      conjugateGradients(this.system, columns.slice(first, first + BLOCK), TIGHT, monitor);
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

  logDeterminant(): number {
    return estimateLogDeterminant(this.system);
  }

  fork(): Solver {
    this.system.entries.share();
    return new IterativeSolver(this.system);
  }

  [Symbol.dispose](): void {
    this.system.entries[Symbol.dispose]();
  }
}
