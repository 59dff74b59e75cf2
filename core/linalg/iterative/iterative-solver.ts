import { unmonitored, type Monitor } from '../../monitor';
import type { Engine } from '../engine';
import { BLOCK } from '../kernels/constants';
import type { Diagonals, Solver } from '../solver';
import type { Pattern, SparseRows, SparseVector, SymmetricMatrix } from '../sparse';
import { NANOSECONDS, type Forecast } from '../timing';
import { conjugateGradients } from './conjugate-gradients';
import { preconditionerOf } from './preconditioner';
import { TIGHT } from './probes';
import { Sketch, STAGES } from './sketch';
import { uploadSystem, type System } from './system';

/** Usual counts for a stage of the sketch and for a pick, on power-law graphs and on meshes. */
const ITERATIONS = { plain: { stage: 80, pick: 3 }, withFactor: { stage: 100, pick: 19 } };

export function iterativeForecast({ indices }: Pattern, preconditioner: keyof typeof ITERATIONS): Forecast {
  const iteration = (indices.length * NANOSECONDS.iteration[preconditioner]) / 1e9;
  const { stage, pick } = ITERATIONS[preconditioner];
  return { stages: Object.values(STAGES).map((name) => [name, stage * iteration]), pick: pick * iteration };
}

/** For a matrix whose factor would not fit, or would take too long. */
export class IterativeSolver implements Solver {
  readonly exact = false;

  private constructor(private system: System) {}

  /** Matrices that only add to the diagonal of one `base` share its preconditioner. */
  static create(engine: Engine, matrix: SymmetricMatrix, base: SymmetricMatrix, monitor: Monitor): IterativeSolver {
    return new IterativeSolver(uploadSystem(engine, matrix, preconditionerOf(engine, base, monitor)));
  }

  get engine(): Engine {
    return this.system.engine;
  }

  get size(): number {
    return this.system.matrix.diagonal.length;
  }

  get bytes(): number {
    return this.system.matrix.diagonal.byteLength;
  }

  get forecast(): Forecast {
    return iterativeForecast(this.system.matrix, this.system.balance ? 'withFactor' : 'plain');
  }

  solve(columns: readonly Float64Array[], monitor: Monitor = unmonitored, tolerance: number = TIGHT): void {
    for (let first = 0; first < columns.length; first += BLOCK) {
      conjugateGradients(this.system, columns.slice(first, first + BLOCK), { tolerance }, monitor);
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
