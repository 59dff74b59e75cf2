import { Block, type Lease } from './arena';
import { fromRows, rowAt, type Dense } from './dense';
import type { Engine } from './engine';
import { BLOCK, COMBINE, DOTS, VECTOR_RUN } from './kernels/constants';
import { times } from './products';
import { ResidentVectors } from './resident-vectors';
import { sparseDot, type SparseVector } from './sparse';
import { addScaled } from './vectors';

/** A product takes this many rows at a time, which stay in the cache. */
const STRIP = 512;

/** A matrix G with a row for each node. Its columns live in the kernels' memory, since every pick passes over them. */
export class TallMatrix implements Disposable {
  private readonly blocks: Block[];

  /** Its contents are whatever was there before. */
  constructor(
    private readonly engine: Engine,
    readonly rows: number,
    readonly columns: number,
  ) {
    this.blocks = Array.from({ length: columns }, () => new Block(engine.arena, 8 * rows));
  }

  copy(): TallMatrix {
    const copy = new TallMatrix(this.engine, this.rows, this.columns);
    this.blocks.forEach((block, k) => {
      using target = copy.blocks[k].hold();
      block.copyTo(target);
    });
    return copy;
  }

  /** G becomes GBᵀ, for a square B. */
  mix(b: Dense): void {
    this.withColumns((columns) => {
      for (let top = 0; top < this.rows; top += STRIP) {
        const mixed = times(this.engine, b, fromRows(columns.map((column) => column.subarray(top, top + STRIP))));
        columns.forEach((column, k) => column.set(rowAt(mixed, k), top));
      }
    });
  }

  /** CG, for the matrix C that has these rows. */
  atRows(rows: readonly SparseVector[]): Dense {
    return this.withColumns((columns) =>
      fromRows(
        rows.map((row) => columns.map((column) => sparseDot(row, column))),
        this.columns,
      ),
    );
  }

  /** Gᵀx for each x. */
  project(longs: readonly Float64Array[]): Float64Array[] {
    const { engine, columns: width } = this;
    const shorts = longs.map(() => new Float64Array(width));
    const runs = Math.ceil(this.rows / VECTOR_RUN);
    using lease = engine.arena.lease(8 * runs * BLOCK * width);
    this.inBlocks(longs, (xs, columns, first) => {
      engine.pass(DOTS, [...xs, ...columns], [xs.length, lease.address]);
      const parts = engine.arena.numbers(lease, runs * xs.length * width);
      for (let part = 0; part < runs * xs.length; part++)
        addScaled(shorts[first + (part % xs.length)], 1, parts.subarray(part * width, (part + 1) * width));
    });
    return shorts;
  }

  /** x += Gs for each pair. */
  expand(longs: readonly Float64Array[], shorts: readonly Float64Array[]): void {
    this.inBlocks(longs, (xs, columns, first) => {
      this.engine.pass(COMBINE, [...xs, ...columns], [xs.length, ...xs.flatMap((_, k) => [...shorts[first + k]])]);
      xs.forEach((x, k) => x === longs[first + k] || longs[first + k].set(x));
    });
  }

  /** G −= (ofLong · x + ofOwn · Gs) sᵀ */
  shear(long: Float64Array, short: Float64Array, ofLong: number, ofOwn: number): void {
    const { engine } = this;
    using lease = engine.zeros(this.rows);
    const pull = engine.arena.numbers(lease, this.rows);
    this.inBlocks([long], ([x], columns) => {
      engine.pass(COMBINE, [pull, x, ...columns], [1, ofLong, ...short.map((share) => ofOwn * share)]);
      engine.pass(COMBINE, [...columns, pull], [columns.length, ...short.map((share) => -share)]);
    });
  }

  /** The columns must not be kept. */
  withColumns<Result>(use: (columns: Float64Array[]) => Result): Result {
    const leases: Lease[] = [];
    try {
      for (const block of this.blocks) leases.push(block.hold());
      return use(leases.map((lease) => this.engine.arena.numbers(lease, this.rows)));
    } finally {
      for (const lease of leases) lease[Symbol.dispose]();
    }
  }

  [Symbol.dispose](): void {
    for (const block of this.blocks) block[Symbol.dispose]();
  }

  /** Visits the vectors a few at a time. Those outside the kernels' memory come as copies within it. */
  private inBlocks(
    longs: readonly Float64Array[],
    visit: (xs: Float64Array[], columns: Float64Array[], first: number) => void,
  ): void {
    const { engine } = this;
    for (let first = 0; first < longs.length; first += BLOCK) {
      using copies = new ResidentVectors(engine);
      const xs = longs.slice(first, first + BLOCK).map((x) => (engine.arena.holds(x) ? x : copies.copyOf(x)));
      this.withColumns((columns) => visit(xs, columns, first));
    }
  }
}
