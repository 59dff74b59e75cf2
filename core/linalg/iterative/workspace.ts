import type { Monitor } from '../../monitor';
import type { Lease } from '../arena';
import type { Dense } from '../dense';
import { ADVANCE, APPLY, BLOCK, ELIMINATE, REDIRECT, RELAX_BACK, RELAX_FORTH, SUBSTITUTE } from '../kernels/constants';
import { readLanes, writeLanes, type Lanes } from '../lanes';
import { sparseDot, type SparseVector } from '../sparse';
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
const known = new WeakMap<System, Float64Array[]>();

/**
 * The vectors of conjugate gradients in the kernels' memory, and the kernels' steps on them. Their rows are the nodes
 * beside a sampled factor, and otherwise the steps of the matrix's own triangle.
 */
export class Workspace implements Disposable {
  readonly alphas: Float64Array;
  readonly betas: Float64Array;
  /** How much of the level each lane's M⁻¹r holds. */
  private readonly levels: Float64Array;
  private readonly levelEnergy: number;
  private readonly p: Float64Array;
  private readonly ap: Float64Array;
  private readonly x: Float64Array;
  private readonly r: Float64Array;
  private readonly sums: Float64Array;
  private readonly size: number;
  /** Each node's row, unless that is the node's own number. */
  private readonly places?: Int32Array;
  /** vᵀp by lane, for each outer product. */
  private seen: Float64Array[] = [];
  private readonly entries: Lease;
  private readonly memory: Lease;

  constructor(
    private readonly system: System,
    private readonly monitor: Monitor,
  ) {
    const { engine, matrix, triangle, balance, level, outerProducts } = system;
    const size = (this.size = matrix.diagonal.length);
    const mostTasks = Math.max(Math.ceil(size / ROWS_PER_TASK), triangle.waveStarts.length);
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
    const [x, r, p, ap, coefficients, sums] = arrays.slice(3);
    [this.x, this.r, this.p, this.ap, this.sums] = [x, r, p, ap, sums];
    [this.alphas, this.betas, this.levels] = [0, 1, 2].map((k) => coefficients.subarray(k * BLOCK, (k + 1) * BLOCK));
    next = this.entries.address;
    const entries = kernelArrays(system);
    const addresses = entries.map(({ byteLength }) => (next += byteLength) - byteLength);
    const words = [size, ROWS_PER_TASK, ...addresses, ...arrays.map(({ byteOffset }) => byteOffset)];
    engine.arena.integers(this.memory, WORDS).set(words);
    if (!balance) this.places = engine.arena.integers({ address: addresses[entries.indexOf(triangle.place)] }, size);
    if (!known.has(system)) known.set(system, rowNumbers(system));
    known.get(system)!.forEach((numbers, at) => arrays[at].set(numbers));
    const seen = level ? outerProducts.map(({ vector, weight }) => weight * sparseDot(vector, level.values) ** 2) : [];
    this.levelEnergy = system.levelEnergy + sum(seen);
  }

  /** From x = 0. Returns rᵀM⁻¹r. */
  start(columns: RightHandSides): number[] {
    const { places, system } = this;
    // Advancing by −1 along a direction whose product is b leaves the residual b.
    const block = places ? this.p : this.r;
    if (places) this.alphas.fill(-1);
    if (!('rows' in columns)) writeLanes(system.engine, columns, this.lanesOf(block));
    else if (places) takeRows(columns.values, system.triangle.order, block);
    else block.set(columns.values);
    return this.advance();
  }

  /** p = M⁻¹r + βp. Returns pᵀAp. */
  redirect(): number[] {
    const { places, p, ap } = this;
    if (!places) this.step(REDIRECT);
    const [curvatures] = this.step(places ? RELAX_BACK : APPLY);
    this.seen = this.system.outerProducts.map(({ vector }) => this.along(vector, places ? ap : p));
    this.system.outerProducts.forEach(({ weight }, k) =>
      this.seen[k].forEach((share, lane) => (curvatures[lane] += weight * share * share)),
    );
    return curvatures;
  }

  /** x += αp and r −= αAp. Returns rᵀM⁻¹r. */
  advance(): number[] {
    if (this.places) {
      this.addOuterProducts(this.p, 1);
      const [squares, alongLevel] = this.step(RELAX_FORTH);
      this.addOuterProducts(this.p, -1);
      this.levels.set(alongLevel.map((along) => along / this.levelEnergy));
      return squares.map((square, lane) => square + this.levels[lane] * alongLevel[lane]);
    }
    this.addOuterProducts(this.ap, 1);
    this.step(ADVANCE);
    const [squares] = this.step(ELIMINATE);
    this.step(SUBSTITUTE);
    return squares;
  }

  unload(columns: RightHandSides): void {
    if (!('rows' in columns)) readLanes(this.system.engine, this.lanesOf(this.x), columns);
    else if (this.places) takeRows(this.x, this.places, columns.values);
    else columns.values.set(this.x);
  }

  [Symbol.dispose](): void {
    this.memory[Symbol.dispose]();
    this.entries[Symbol.dispose]();
  }

  /** Returns the step's two inner products for each lane, added up in a fixed order. */
  private step(kind: number): number[][] {
    const { system, sums, size } = this;
    const isSweep = kind >= ELIMINATE;
    const taskCount = isSweep ? system.triangle.waveStarts.length : Math.ceil(size / ROWS_PER_TASK);
    const operands = [this.memory.address, 0, 0, 0, 0] as const;
    const nanoseconds = 10 * size + (isSweep || kind === APPLY ? 3 * system.matrix.indices.length : 0);
    system.engine.run({ kind, taskCount, operands, scratchBytes: 0, nanoseconds }, this.monitor);
    const totals = new Array<number>(2 * BLOCK).fill(0);
    for (let at = 0; at < 2 * BLOCK * taskCount; at++) totals[at % (2 * BLOCK)] += sums[at];
    return [totals.slice(0, BLOCK), totals.slice(BLOCK)];
  }

  private along({ indices, values }: SparseVector, block: Float64Array): Float64Array {
    const shares = new Float64Array(BLOCK);
    for (let at = 0; at < indices.length; at++) {
      const start = this.startOf(indices[at]);
      for (let lane = 0; lane < BLOCK; lane++) shares[lane] += values[at] * block[start + lane];
    }
    return shares;
  }

  /** block += sign · Σ weight · vvᵀp */
  private addOuterProducts(block: Float64Array, sign: number): void {
    this.seen.forEach((shares, k) => {
      const { vector, weight } = this.system.outerProducts[k];
      for (let at = 0; at < vector.indices.length; at++) {
        const [start, factor] = [this.startOf(vector.indices[at]), sign * weight * vector.values[at]];
        for (let lane = 0; lane < BLOCK; lane++) block[start + lane] += factor * shares[lane];
      }
    });
  }

  private startOf(node: number): number {
    return BLOCK * (this.places?.[node] ?? node);
  }

  private lanesOf(block: Float64Array): Lanes {
    return { address: block.byteOffset, count: BLOCK, places: this.places?.byteOffset };
  }
}

function takeRows(from: Float64Array, rows: Int32Array, to: Float64Array): void {
  for (let row = 0; row < rows.length; row++) {
    const start = BLOCK * rows[row];
    for (let lane = 0; lane < BLOCK; lane++) to[BLOCK * row + lane] = from[start + lane];
  }
}

/** The `level`, `diagonal` and `scaling` of ../kernels/conjugate-gradients.ts. */
function rowNumbers(system: System): Float64Array[] {
  const { matrix, triangle, balance, level } = system;
  const whole = diagonalOf(system);
  if (balance) {
    const pivots = pivotsOf({ triangle, balance }, { ...matrix, diagonal: whole });
    for (let step = 0; step < pivots.length; step++) pivots[step] = 1 / pivots[step];
    return [new Float64Array(), matrix.diagonal, pivots];
  }
  const [lifted, surplus, scaling] = [0, 1, 2].map(() => new Float64Array(whole.length));
  for (let step = 0; step < whole.length; step++) {
    const node = triangle.order[step];
    if (level) lifted[step] = whole[node] * level.values[node] - level.pulls[step];
    surplus[step] = 2 * whole[node] - matrix.diagonal[node];
    scaling[step] = 1 / whole[node];
  }
  return [lifted, surplus, scaling];
}
