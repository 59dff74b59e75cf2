import { BLOCK, REPLAY, SQUARES, WEIGH } from '../linalg/kernels/constants';
import type { ResidentVectors } from '../linalg/resident-vectors';
import type { Solver } from '../linalg/solver';
import { addSparse, sparseDot, type SparseRows } from '../linalg/sparse';
import { clip } from '../linalg/statistics';
import { sum } from '../linalg/vectors';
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

/**
 * Columns and steps are kept within this many pairs, and about the solver's own bytes, so that replaying stays cheaper
 * than solving. One block of them always fits, and three where solves are iterative.
 */
const KEPT = { pairs: 64, leastBytes: 32 * 2 ** 20, mostBytes: 256 * 2 ** 20 };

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
  private readonly spare: Float64Array[] = [];

  /** The importances, like all vectors here, are in the kernels' memory. */
  constructor(
    private readonly solver: Solver,
    private readonly vectors: ResidentVectors,
    private readonly options: ColumnOptions,
  ) {}

  has(row: number): boolean {
    return this.byRow.has(row);
  }

  /** Solves for these rows together. None of them may be prepared already. The `tolerance` is for y. */
  prepare(rows: readonly number[], tolerance?: number): void {
    const { solver, options } = this;
    const least = solver.exact ? BLOCK : 3 * BLOCK;
    this.keepAtMost(
      Math.max(least, Math.min(KEPT.pairs, clip(solver.bytes, KEPT.leastBytes, KEPT.mostBytes) / 16 / solver.size)) -
        rows.length,
    );
    const [xs, ys] = [0, 1].map(() => rows.map(() => this.spare.pop() ?? this.vectors.create(solver.size)));
    rows.forEach((row, lane) => {
      solver.engine.clear(xs[lane]);
      addSparse(xs[lane], 1, measurementRow(options.measurements, row));
    });
    solver.solve(xs, options.monitor, tolerance && Math.min(tolerance, REPORTED));
    xs.forEach((x, lane) => solver.engine.pass(WEIGH, [x, options.importances, ys[lane]]));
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
      q: sum(this.solver.engine.pass(SQUARES, [x, this.options.importances])),
    });
  }

  stepOf(row: number, variance: number): Step {
    const { d, q } = this.measure(row);
    const { x, y } = this.upToDate(row);
    return { x, y, weight: 1 / (variance + d), gain: q / (variance + d) };
  }

  /** Turns the row's columns into the step that observes it. The caller makes the same step in the solver. */
  takeStep(row: number, variance: number): Step {
    const step = this.stepOf(row, variance);
    this.byRow.delete(row);
    this.steps.push(step);
    return step;
  }

  /** Drops the oldest columns, and with them the steps that only they had missed. */
  private keepAtMost(pairs: number): void {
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
  private upToDate(row: number): Columns {
    if (!this.has(row)) this.prepare([row]);
    const columns = this.byRow.get(row)!;
    const missed = this.steps.slice(columns.since - this.forgottenSteps);
    if (missed.length === 0) return columns;
    const vector = measurementRow(this.options.measurements, row);
    // With a step's columns c and z, and vc and vz times its weight: x −= (vc) c and y −= (vc) z + (vz − (vc) gain) c.
    const shares = missed.flatMap(({ x, y, weight, gain }) => {
      const vc = weight * sparseDot(vector, x);
      return [vc, weight * sparseDot(vector, y) - vc * gain];
    });
    this.solver.engine.pass(
      REPLAY,
      [columns, ...missed].flatMap(({ x, y }) => [x, y]),
      shares,
    );
    columns.since += missed.length;
    columns.own = undefined;
    return columns;
  }
}
