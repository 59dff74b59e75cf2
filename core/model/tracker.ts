import { downdateDiagonals } from '../linalg/downdate';
import type { Diagonals, Solver } from '../linalg/solver';
import { multiply } from '../linalg/sparse';
import { measurementRow } from './measurements';
import { PreparedColumns, type ColumnOptions, type Step } from './prepared-columns';

/** Tracked gains are recomputed before they can be wrong by this share. */
export const DRIFT = 1e-7;

/** Follows d = diag CΣCᵀ, q = diag CΣWΣCᵀ and tr WΣ through observations, for two solves each. Owns its solver. */
export class Tracker implements Disposable {
  d: Float64Array;
  q: Float64Array;
  objective: number;
  /** A row's d and q measured there are free of the error in the tracked ones. */
  readonly columns: PreparedColumns;

  /** Takes the solver over, even if it throws. Diagonals that are `known` already are not computed again. */
  constructor(
    readonly solver: Solver,
    private readonly options: ColumnOptions,
    known?: Diagonals,
  ) {
    this.columns = new PreparedColumns(solver, options);
    try {
      ({ d: this.d, q: this.q, trace: this.objective } = known ?? this.measure());
    } catch (error) {
      solver[Symbol.dispose]();
      throw error;
    }
  }

  /** Computes all three afresh, which clears the rounding error that the steps have gathered. */
  refresh(): void {
    ({ d: this.d, q: this.q, trace: this.objective } = this.measure());
    this.columns.keepAtMost(0);
  }

  /** Whether the row's tracked gain has left the one that its own column gives. */
  hasDrifted(row: number, variance: number, share: number = DRIFT): boolean {
    const own = this.columns.measure(row);
    const gain = own.q / (variance + own.d);
    return Math.abs(this.q[row] / (variance + this.d[row]) - gain) > share * Math.max(gain, DRIFT * this.objective);
  }

  /** Under a general C, the diagonals follow Cx and Cy in place of x and y. */
  observe(row: number, variance: number): Step {
    const { measurements: rows } = this.options;
    const step = this.columns.takeStep(row, variance);
    const { x, y, gain, weight } = step;
    downdateDiagonals(this.d, this.q, rows ? multiply(rows, x) : x, rows ? multiply(rows, y) : y, gain, weight);
    this.objective -= gain;
    this.solver.addOuterProduct(measurementRow(rows, row), 1 / variance, x);
    return step;
  }

  [Symbol.dispose](): void {
    this.solver[Symbol.dispose]();
  }

  private measure(): Diagonals {
    return this.solver.diagonals(this.options.importances, this.options.monitor, this.options.measurements);
  }
}
