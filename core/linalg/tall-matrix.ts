import { Block, type Lease } from './arena';
import { fromRows, rowAt, transposed, type Dense } from './dense';
import type { Engine } from './engine';
import { BLOCK, COMBINE, DOTS, VECTOR_RUN } from './kernels/constants';
import { ResidentVectors } from './resident-vectors';
import { sparseDot, type SparseVector } from './sparse';
import { addScaled } from './vectors';

/** A matrix G with a row for each node. Its columns live in the kernels' memory, since every pick passes over them. */
export class TallMatrix implements Disposable {
  readonly rows: number;
  readonly columns: number;
  private readonly blocks: Block[];

  constructor(
    private readonly engine: Engine,
    matrix: Dense,
  ) {
    [this.rows, this.columns] = [matrix.rows, matrix.columns];
    this.blocks = Array.from({ length: this.columns }, () => new Block(engine.arena, 8 * this.rows));
    const turned = transposed(matrix);
    this.withColumns((columns) => columns.forEach((column, k) => column.set(rowAt(turned, k))));
  }

  toDense(): Dense {
    return this.withColumns((columns) => transposed(fromRows(columns, this.rows)));
  }

  /** Gᵀv */
  combineRows(vector: SparseVector): Float64Array {
    return this.withColumns((columns) => Float64Array.from(columns, (column) => sparseDot(vector, column)));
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
