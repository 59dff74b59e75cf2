import type { Diagonals, Solver } from '../linalg/solver';
import { multiply, sparseDot, writeDense, type SparseRows } from '../linalg/sparse';
import { addScaled, scale, weighted, weightedDot } from '../linalg/vectors';
import type { Monitor } from '../monitor';
import { measurementRow } from './measurements';

/**
 * What one observation does: Σ loses ccᵀ, with c = Σvᵀ / √(variance + vΣvᵀ) for its row v. The vectors are reused
 * for the next solves.
 */
export interface Step {
  readonly c: Float64Array;
  /** ΣWc, for the Σ before the step. */
  readonly z: Float64Array;
  /** cᵀWc, the fall in tr WΣ. */
  readonly gain: number;
}

export interface TrackerOptions {
  /** The diagonal of W. */
  readonly importances?: Float64Array;
  /** C, whose rows are the possible observations. Absent, they are the nodes. */
  readonly rows?: SparseRows;
  readonly monitor: Monitor;
}

/** Σvᵀ and ΣWΣvᵀ for a row v, as they were before step number `since`. */
interface Columns {
  readonly x: Float64Array;
  readonly y: Float64Array;
  since: number;
  /** The row's own d and q, once measured. */
  own?: { d: number; q: number };
}

/** Follows d = diag CΣCᵀ, q = diag CΣWΣCᵀ and tr WΣ through observations, for two solves each. Owns its solver. */
export class Tracker implements Disposable {
  d: Float64Array;
  q: Float64Array;
  objective: number;
  private readonly prepared = new Map<number, Columns>();
  private steps: Step[] = [];
  /** Fresh memory costs a page fault every 512 numbers, which on large sparse graphs rivals the solve. */
  private readonly xs: Float64Array[] = [];
  private readonly ys: Float64Array[] = [];

  /** Takes the solver over, even if it throws. Diagonals that are `known` already are not computed again. */
  constructor(
    readonly solver: Solver,
    private readonly options: TrackerOptions,
    known?: Diagonals,
  ) {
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
    this.prepare([]);
  }

  isPrepared(row: number): boolean {
    return this.prepared.has(row);
  }

  /** Solves for likely picks together, in place of those prepared before. */
  prepare(rows: readonly number[]): void {
    const { importances, monitor } = this.options;
    const vectors = (): Float64Array => new Float64Array(this.solver.size);
    this.prepared.clear();
    this.steps = [];
    const xs = rows.map((row, lane) =>
      writeDense(measurementRow(this.options.rows, row), (this.xs[lane] ??= vectors())),
    );
    this.solver.solve(xs, monitor);
    const ys = xs.map((x, lane) => weighted(x, importances, (this.ys[lane] ??= vectors())));
    this.solver.solve(ys, monitor);
    rows.forEach((row, lane) => this.prepared.set(row, { x: xs[lane], y: ys[lane], since: 0 }));
  }

  /** The row's d and q from its own column, free of the error in the tracked ones. */
  measureRow(row: number): { d: number; q: number } {
    const columns = this.columnsOf(row);
    const { x } = columns;
    return (columns.own ??= {
      d: sparseDot(measurementRow(this.options.rows, row), x),
      q: weightedDot(x, x, this.options.importances),
    });
  }

  /** d −= c ∘ c and q += c ∘ (c · gain − 2z), with Cc and Cz for c and z under a general C. */
  observe(row: number, variance: number): Step {
    const { rows } = this.options;
    const { x: c, y: z } = this.columnsOf(row);
    const own = this.measureRow(row);
    const gain = own.q / (variance + own.d);
    scale(c, 1 / Math.sqrt(variance + own.d));
    scale(z, 1 / Math.sqrt(variance + own.d));
    downdate(this.d, this.q, rows ? multiply(rows, c) : c, rows ? multiply(rows, z) : z, gain);
    this.objective -= gain;
    this.solver.addOuterProduct(measurementRow(rows, row), 1 / variance);
    this.prepared.delete(row);
    this.steps.push({ c, z, gain });
    return { c, z, gain };
  }

  [Symbol.dispose](): void {
    this.solver[Symbol.dispose]();
  }

  private measure(): Diagonals {
    return this.solver.diagonals(this.options.importances, this.options.monitor, this.options.rows);
  }

  /** Brings prepared columns up to date: x −= (vc) c, then y −= (vc) z + (cᵀWx) c. */
  private columnsOf(row: number): Columns {
    if (!this.prepared.has(row)) this.prepare([row]);
    const columns = this.prepared.get(row)!;
    for (; columns.since < this.steps.length; columns.since++) {
      const { c, z } = this.steps[columns.since];
      const share = sparseDot(measurementRow(this.options.rows, row), c);
      columns.own = undefined;
      addScaled(columns.x, -share, c);
      addScaled(columns.y, -share, z);
      addScaled(columns.y, -weightedDot(c, columns.x, this.options.importances), c);
    }
    return columns;
  }
}

function downdate(d: Float64Array, q: Float64Array, c: Float64Array, z: Float64Array, gain: number): void {
  for (let i = 0; i < c.length; i++) {
    d[i] -= c[i] * c[i];
    q[i] += c[i] * (c[i] * gain - 2 * z[i]);
  }
}
