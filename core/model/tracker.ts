import type { Diagonals, Solver } from '../linalg/solver';
import { multiply } from '../linalg/sparse';
import { measurementRow } from './measurements';
import { PreparedColumns, type ColumnOptions, type Step } from './prepared-columns';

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

  /** d −= c ∘ c and q += c ∘ (c · gain − 2z), with Cc and Cz for c and z under a general C. */
  observe(row: number, variance: number): Step {
    const { measurements: rows } = this.options;
    const step = this.columns.takeStep(row, variance);
    const { c, z, gain } = step;
    downdate(this.d, this.q, rows ? multiply(rows, c) : c, rows ? multiply(rows, z) : z, gain);
    this.objective -= gain;
    this.solver.addOuterProduct(measurementRow(rows, row), 1 / variance);
    return step;
  }

  [Symbol.dispose](): void {
    this.solver[Symbol.dispose]();
  }

  private measure(): Diagonals {
    return this.solver.diagonals(this.options.importances, this.options.monitor, this.options.measurements);
  }
}

function downdate(d: Float64Array, q: Float64Array, c: Float64Array, z: Float64Array, gain: number): void {
  for (let i = 0; i < c.length; i++) {
    d[i] -= c[i] * c[i];
    q[i] += c[i] * (c[i] * gain - 2 * z[i]);
  }
}
