import type { Monitor } from '../../monitor';
import type { Lease } from '../arena';
import type { Dense } from '../dense';
import { APPLY, BLOCK, ELIMINATE, SUBSTITUTE } from '../kernels/constants';
import { readLanes, writeLanes, type Lanes } from '../lanes';
import { sum } from '../vectors';
import { pivotsOf } from './sampled-factor';
import { diagonalOf, kernelArrays, type System } from './system';

/** A task's four vectors then fit the second-level cache. */
const ROWS_PER_TASK = 512;
/** The words of `System` in ../kernels/conjugate-gradients.ts, with room to spare. */
const WORDS = 32;

/** Up to BLOCK columns: apart, or as a matrix that is BLOCK wide. */
export type RightHandSides = readonly Float64Array[] | Dense;

/** Solves come in runs with one system. */
const scalings = new WeakMap<System, Float64Array>();

/** The vectors of conjugate gradients in the kernels' memory, and the kernels' steps on them. */
export class Workspace implements Disposable {
  readonly p: Float64Array;
  readonly ap: Float64Array;
  readonly alphas: Float64Array;
  readonly betas: Float64Array;
  /** How much of the level each lane's M⁻¹r holds. */
  readonly levels: Float64Array;
  private readonly x: Float64Array;
  private readonly r: Float64Array;
  private readonly sums: Float64Array;
  private readonly size: number;
  private readonly taskCount: number;
  private readonly entries: Lease;
  private readonly memory: Lease;

  constructor(
    private readonly system: System,
    private readonly monitor: Monitor,
  ) {
    const { engine, matrix, factor } = system;
    const size = (this.size = matrix.diagonal.length);
    this.taskCount = Math.ceil(size / ROWS_PER_TASK);
    const mostTasks = Math.max(this.taskCount, factor?.waveStarts.length ?? 0);
    const tall = size * BLOCK;
    const lengths = [WORDS / 2, size, size, size, tall, tall, tall, tall, 3 * BLOCK, 2 * BLOCK * mostTasks];
    this.entries = system.entries.hold();
    try {
      this.memory = engine.zeros(sum(lengths) + BLOCK * lengths.length);
    } catch (error) {
      this.entries[Symbol.dispose]();
      throw error;
    }
    let next = this.memory.address;
    const [, ...arrays] = lengths.map((length) => {
      const array = engine.arena.numbers({ ...this.memory, address: next }, length);
      next += 8 * BLOCK * Math.ceil(length / BLOCK);
      return array;
    });
    const [level, diagonal, scaling, x, r, p, ap, coefficients, sums] = arrays;
    [this.x, this.r, this.p, this.ap, this.sums] = [x, r, p, ap, sums];
    [this.alphas, this.betas, this.levels] = [0, 1, 2].map((k) => coefficients.subarray(k * BLOCK, (k + 1) * BLOCK));
    next = this.entries.address;
    const addresses = kernelArrays(system).map(({ byteLength }) => (next += byteLength) - byteLength);
    const words = [size, ROWS_PER_TASK, Number(!!factor), ...addresses, ...arrays.map(({ byteOffset }) => byteOffset)];
    engine.arena.integers(this.memory, WORDS).set(words);
    level.set(system.level ?? []);
    diagonal.set(matrix.diagonal);
    if (!scalings.has(system)) scalings.set(system, inversePivots(system));
    scaling.set(scalings.get(system)!);
  }

  load(columns: RightHandSides): void {
    if ('rows' in columns) this.r.set(columns.values);
    else writeLanes(this.system.engine, columns, lanesOf(this.r));
  }

  unload(columns: RightHandSides): void {
    if ('rows' in columns) columns.values.set(this.x);
    else readLanes(this.system.engine, lanesOf(this.x), columns);
  }

  /** Returns the step's two inner products for each lane, added up in a fixed order. */
  step(kind: number, taskCount: number = this.taskCount): number[][] {
    const { system, sums } = this;
    const operands = [this.memory.address, 0, 0, 0, 0] as const;
    const nanoseconds = 10 * this.size + (kind === APPLY || kind >= ELIMINATE ? 3 * system.matrix.indices.length : 0);
    system.engine.run({ kind, taskCount, operands, scratchBytes: 0, nanoseconds }, this.monitor);
    const totals = new Array<number>(2 * BLOCK).fill(0);
    for (let at = 0; at < 2 * BLOCK * taskCount; at++) totals[at % (2 * BLOCK)] += sums[at];
    return [totals.slice(0, BLOCK), totals.slice(BLOCK)];
  }

  /** With the sampled factor. Returns rᵀM⁻¹r. */
  precondition(): number[] {
    const taskCount = this.system.factor!.waveStarts.length;
    const [squares] = this.step(ELIMINATE, taskCount);
    this.step(SUBSTITUTE, taskCount);
    return squares;
  }

  [Symbol.dispose](): void {
    this.memory[Symbol.dispose]();
    this.entries[Symbol.dispose]();
  }
}

function lanesOf(block: Float64Array): Lanes {
  return { address: block.byteOffset, count: BLOCK };
}

function inversePivots(system: System): Float64Array {
  const diagonal = diagonalOf(system);
  const pivots = system.factor ? pivotsOf(system.factor, { ...system.matrix, diagonal }) : diagonal;
  for (let row = 0; row < pivots.length; row++) pivots[row] = 1 / pivots[row];
  return pivots;
}
