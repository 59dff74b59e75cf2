import { BLOCK } from '../linalg/kernels/constants';
import type { Solver } from '../linalg/solver';
import { sparseDot, writeDense, type SparseRows } from '../linalg/sparse';
import { weighted, weightedDot } from '../linalg/vectors';
import type { Monitor } from '../monitor';
import { measurementRow } from './measurements';

/** What observing a row v does: Σ loses weight · xxᵀ. The vectors are reused for later solves. */
export interface Step {
  /** Σvᵀ and ΣWΣvᵀ, for the Σ before the step. */
  readonly x: Float64Array;
  readonly y: Float64Array;
  /** 1 / (variance + vΣvᵀ) */
  readonly weight: number;
  /** The fall in tr WΣ. */
  readonly gain: number;
}

export interface ColumnOptions {
  /** The diagonal of W. */
  readonly importances?: Float64Array;
  /** C, whose rows are the possible observations. Absent, they are the nodes. */
  readonly measurements?: SparseRows;
  readonly monitor: Monitor;
}

/** x = Σvᵀ and y = ΣWΣvᵀ for a row v, as they were before the step `since`. */
interface Columns {
  readonly x: Float64Array;
  readonly y: Float64Array;
  since: number;
  /** The row's own d and q, once measured. */
  own?: { d: number; q: number };
}

/** Columns and steps are kept within both limits. One block of them always fits, and three where solves are iterative. */
const KEPT = { pairs: 64, bytes: 32 * 2 ** 20 };

/** The gain that is reported for a pick comes from its x, which is therefore always this accurate. */
const REPORTED = 1e-6;

/**
 * The columns of likely picks, solved for a block at a time. A runner-up often wins a few picks later, and replaying
 * the steps that it has missed costs far less than solving again.
 */
export class PreparedColumns {
  /** Oldest first. */
  private readonly byRow = new Map<number, Columns>();
  private readonly steps: Step[] = [];
  private forgottenSteps = 0;
  /** Fresh memory costs a page fault every 512 numbers, which on large sparse graphs rivals the solve. */
  private readonly spare: Float64Array[] = [];

  constructor(
    private readonly solver: Solver,
    private readonly options: ColumnOptions,
  ) {}

  has(row: number): boolean {
    return this.byRow.has(row);
  }

  /** Solves for these rows together. None of them may be prepared already. The `tolerance` is for y. */
  prepare(rows: readonly number[], tolerance?: number): void {
    const { solver, options } = this;
    const least = solver.exact ? BLOCK : 3 * BLOCK;
    this.keepAtMost(Math.max(least, Math.min(KEPT.pairs, KEPT.bytes / 16 / solver.size)) - rows.length);
    const vector = (): Float64Array => this.spare.pop() ?? new Float64Array(solver.size);
    const xs = rows.map((row) => writeDense(measurementRow(options.measurements, row), vector()));
    solver.solve(xs, options.monitor, tolerance && Math.min(tolerance, REPORTED));
    const ys = xs.map((x) => weighted(x, options.importances, vector()));
    solver.solve(ys, options.monitor, tolerance);
    const since = this.forgottenSteps + this.steps.length;
    rows.forEach((row, lane) => this.byRow.set(row, { x: xs[lane], y: ys[lane], since }));
  }

  /** The row's d and q from its own column. */
  measure(row: number): { d: number; q: number } {
    const columns = this.upToDate(row);
    const { x } = columns;
    return (columns.own ??= {
      d: sparseDot(measurementRow(this.options.measurements, row), x),
      q: weightedDot(x, x, this.options.importances),
    });
  }

  /** Turns the row's columns into the step that observes it. The caller makes the same step in the solver. */
  takeStep(row: number, variance: number): Step {
    const { d, q } = this.measure(row);
    const { x, y } = this.upToDate(row);
    const step = { x, y, weight: 1 / (variance + d), gain: q / (variance + d) };
    this.byRow.delete(row);
    this.steps.push(step);
    return step;
  }

  /** Drops the oldest columns, and with them the steps that only they had missed. */
  keepAtMost(pairs: number): void {
    const { byRow, steps, spare } = this;
    for (;;) {
      const needed = Math.min(...Array.from(byRow.values(), ({ since }) => since));
      for (; steps.length > 0 && this.forgottenSteps < needed; this.forgottenSteps++) {
        const { x, y } = steps.shift()!;
        spare.push(x, y);
      }
      if (byRow.size === 0 || byRow.size + steps.length <= pairs) return;
      const [[row, { x, y }]] = byRow;
      byRow.delete(row);
      spare.push(x, y);
    }
  }

  /** The row's columns under the present Σ, until the next call of any method. */
  upToDate(row: number): Columns {
    if (!this.has(row)) this.prepare([row]);
    const columns = this.byRow.get(row)!;
    const vector = measurementRow(this.options.measurements, row);
    for (const step of this.steps.slice(columns.since - this.forgottenSteps)) {
      replay(columns, step, step.weight * sparseDot(vector, step.x), step.weight * sparseDot(vector, step.y));
      columns.since++;
      columns.own = undefined;
    }
    return columns;
  }
}

/** With the step's columns c and z, and vc and vz times its weight: x −= (vc) c and y −= (vc) z + (vz − (vc) gain) c. */
function replay({ x, y }: Columns, { x: c, y: z, gain }: Step, vc: number, vz: number): void {
  const pull = vz - vc * gain;
  for (let i = 0; i < c.length; i++) {
    x[i] -= vc * c[i];
    y[i] -= vc * z[i] + pull * c[i];
  }
}
