import { DOWNDATE } from '../linalg/kernels/constants';
import { ResidentVectors } from '../linalg/resident-vectors';
import type { Diagonals, Solver } from '../linalg/solver';
import { multiply } from '../linalg/sparse';
import { measurementRow } from './measurements';
import { PreparedColumns, type ColumnOptions, type Step } from './prepared-columns';

/** Tracked gains are recomputed before they can be wrong by this share. */
export const DRIFT = 1e-7;

/**
 * Follows d = diag CΣCᵀ, q = diag CΣWΣCᵀ and tr WΣ through observations, for two solves each. Owns its solver.
 * Its vectors are in the kernels' memory, and last until the next `refresh`.
 */
export class Tracker implements Disposable {
  d!: Float64Array;
  q!: Float64Array;
  objective!: number;
  /** A row's d and q measured there are free of the error in the tracked ones. */
  columns!: PreparedColumns;
  readonly vectors: ResidentVectors;

  /** Takes the solver over, even if it throws. Diagonals that are `known` already are not computed again. */
  constructor(
    readonly solver: Solver,
    private readonly options: ColumnOptions,
    known?: Diagonals,
  ) {
    this.vectors = new ResidentVectors(solver.engine);
    try {
      if (known) this.start(known);
      else this.refresh();
    } catch (error) {
      this[Symbol.dispose]();
      throw error;
    }
  }

  get importances(): Float64Array | undefined {
    return this.options.importances && this.vectors.copyOf(this.options.importances);
  }

  /** Computes all three afresh, which clears the rounding error that the steps have gathered. */
  refresh(): void {
    const { importances, monitor, measurements } = this.options;
    // The solver may need all of the kernels' memory for this.
    this.vectors[Symbol.dispose]();
    this.start(this.solver.diagonals(importances, monitor, measurements));
  }

  /** Whether the row's tracked gain has left the one that its own column gives. */
  hasDrifted(row: number, variance: number, share: number = DRIFT): boolean {
    const own = this.columns.measure(row);
    const gain = own.q / (variance + own.d);
    return Math.abs(this.q[row] / (variance + this.d[row]) - gain) > share * Math.max(gain, DRIFT * this.objective);
  }

  observe(row: number, variance: number): Step {
    const step = this.columns.takeStep(row, variance);
    this.downdate(step, this);
    this.objective -= step.gain;
    this.solver.addOuterProduct(measurementRow(this.options.measurements, row), 1 / variance, step.x);
    return step;
  }

  /** The diagonals had the row not been observed, until the next call. Undoing it is a step with the variance negated. */
  without(row: number, variance: number): Diagonals {
    const step = this.columns.stepOf(row, -variance);
    const [d, q] = ['d without', 'q without'].map((use) => this.vectors.scratch(use, this.d.length));
    this.downdate(step, { d, q });
    return { d, q, trace: this.objective - step.gain };
  }

  [Symbol.dispose](): void {
    this.vectors[Symbol.dispose]();
    this.solver[Symbol.dispose]();
  }

  private start({ d, q, trace }: Diagonals): void {
    const { solver, vectors, options } = this;
    [this.d, this.q] = [d, q].map((diagonal) => vectors.create(diagonal.length));
    this.d.set(d);
    this.q.set(q);
    this.objective = trace;
    this.columns = new PreparedColumns(solver, vectors, { ...options, importances: this.importances });
  }

  /** Under a general C, the diagonals follow Cx and Cy in place of x and y. */
  private downdate({ x, y, weight, gain }: Step, { d, q }: Omit<Diagonals, 'trace'>): void {
    const { measurements: rows } = this.options;
    const seen = rows
      ? [x, y].map((vector, k) => multiply(rows, vector, this.vectors.scratch(`seen ${k}`, d.length)))
      : [x, y];
    this.solver.engine.pass(DOWNDATE, [this.d, this.q, ...seen, d, q], [weight, gain]);
  }
}
