import { Block } from './arena';
import { zeros, type Dense } from './dense';
import type { Engine, TallOperands } from './engine';
import type { SparseVector } from './sparse';
import { addScaled } from './vectors';

/** A strip stays in the cache while several vectors pass it, and can wait outside the kernels' memory by itself. */
const STRIP_ROWS = 2048;

/** A matrix G with a row for each node, which lives in the kernels' memory since every pick passes over it. */
export class TallMatrix implements Disposable {
  readonly rows: number;
  readonly columns: number;
  private readonly strips: Block[] = [];

  constructor(
    private readonly engine: Engine,
    { rows, columns, values }: Dense,
  ) {
    [this.rows, this.columns] = [rows, columns];
    for (let top = 0; top < rows; top += STRIP_ROWS) {
      const part = values.subarray(top * columns, (top + STRIP_ROWS) * columns);
      const strip = new Block(engine.arena, part.byteLength);
      using lease = strip.hold();
      engine.arena.numbers(lease, part.length).set(part);
      this.strips.push(strip);
    }
  }

  toDense(): Dense {
    const dense = zeros(this.rows, this.columns);
    this.strips.forEach((strip, at) => {
      using lease = strip.hold();
      dense.values.set(this.engine.arena.numbers(lease, strip.bytes / 8), at * STRIP_ROWS * this.columns);
    });
    return dense;
  }

  /** Gᵀv */
  combineRows({ indices, values }: SparseVector): Float64Array {
    const combined = new Float64Array(this.columns);
    for (let at = 0; at < indices.length; at++) {
      using lease = this.strips[Math.floor(indices[at] / STRIP_ROWS)].hold();
      const row = { ...lease, address: lease.address + 8 * this.columns * (indices[at] % STRIP_ROWS) };
      addScaled(combined, values[at], this.engine.arena.numbers(row, this.columns));
    }
    return combined;
  }

  /** Gᵀx for each x. */
  project(longs: readonly Float64Array[]): Float64Array[] {
    const shorts = longs.map(() => new Float64Array(this.columns));
    this.pass(longs, shorts, (operands, _, __, short, staged) => {
      this.engine.kernels.projectOnTall(...operands);
      short.set(staged);
    });
    return shorts;
  }

  /** x += Gs for each pair. */
  expand(longs: readonly Float64Array[], shorts: readonly Float64Array[]): void {
    this.pass(longs, shorts, (operands, run, staged) => {
      this.engine.kernels.expandFromTall(...operands);
      run.set(staged);
    });
  }

  /** G −= (ofLong · x + ofOwn · Gs) sᵀ */
  shear(long: Float64Array, short: Float64Array, ofLong: number, ofOwn: number): void {
    this.pass([long], [short], (operands) => this.engine.kernels.shearTall(...operands, ofLong, ofOwn));
  }

  [Symbol.dispose](): void {
    for (const strip of this.strips) strip[Symbol.dispose]();
  }

  /** Visits each strip with each pair of vectors, and with their copies in the kernels' memory. */
  private pass(
    longs: readonly Float64Array[],
    shorts: readonly Float64Array[],
    visit: (
      operands: TallOperands,
      run: Float64Array,
      stagedRun: Float64Array,
      short: Float64Array,
      stagedShort: Float64Array,
    ) => void,
  ): void {
    const { arena } = this.engine;
    using forRun = arena.lease(8 * STRIP_ROWS);
    using forShort = arena.lease(8 * this.columns);
    const stagedShort = arena.numbers(forShort, this.columns);
    this.strips.forEach((strip, at) => {
      using lease = strip.hold();
      longs.forEach((long, k) => {
        const run = long.subarray(at * STRIP_ROWS, (at + 1) * STRIP_ROWS);
        const stagedRun = arena.numbers(forRun, run.length);
        stagedRun.set(run);
        stagedShort.set(shorts[k]);
        visit(
          [lease.address, run.length, this.columns, forRun.address, forShort.address],
          run,
          stagedRun,
          shorts[k],
          stagedShort,
        );
      });
    });
  }
}
