import { range } from 'd3-array';
import { SondeError } from '../errors';
import { unmonitored, type Monitor } from '../monitor';
import { formatCount } from '../numbers';
import type { CholeskyFactor } from './cholesky/factor';
import { solveEach } from './columns';
import type { Engine } from './engine';
import { BLOCK } from './kernels/constants';
import type { Diagonals, Solver } from './solver';
import { addSparse, multiply, rowOf, sparseDot, toDense, type SparseRows, type SparseVector } from './sparse';
import type { Forecast } from './timing';
import { addScaled, dot, unitVector, weighted, weightedDot } from './vectors';

/** R then takes 1.6 GB. */
const MOST_CORRECTIONS = 20_000;

/** An outer product w vvᵀ that is kept beside the factor. */
interface Correction {
  readonly vector: SparseVector;
  /** Its row of R, up to the diagonal. */
  readonly row: Float64Array;
  /** Σ₀v, while all of these together are smaller than the factor, and so quicker to read than it is to solve. */
  readonly solved?: Float64Array;
}

/**
 * An outer product within the factor's pattern goes into L. One that would fill it in becomes a row of V, and so does
 * each after it. By the Woodbury identity, with Σ₀ = (LLᵀ)⁻¹ and RRᵀ = diag 1/w + VΣ₀Vᵀ,
 *
 *     A⁻¹ = Σ₀ − Σ₀Vᵀ(RRᵀ)⁻¹VΣ₀ = Σ₀ − Σ ccᵀ        over the columns c of Σ₀VᵀR⁻ᵀ
 */
export class DirectSolver implements Solver {
  readonly exact = true;

  constructor(
    private readonly factor: CholeskyFactor,
    private readonly corrections: Correction[] = [],
  ) {}

  get engine(): Engine {
    return this.factor.engine;
  }

  get size(): number {
    return this.factor.size;
  }

  get bytes(): number {
    return this.factor.bytes;
  }

  get forecast(): Forecast {
    return this.factor.forecast;
  }

  solve(columns: readonly Float64Array[], monitor?: Monitor): void {
    this.factor.solve(columns, monitor);
    if (this.corrections.length === 0) return;
    const shares = columns.map((column) => this.sharesOf(column));
    this.combine(shares, monitor).forEach((part, k) => addScaled(columns[k], -1, part));
  }

  addOuterProduct(vector: SparseVector, weight: number): void {
    const count = this.corrections.length;
    if (count === 0 && this.factor.fits(vector)) return this.factor.addOuterProduct(vector, weight);
    if (count === MOST_CORRECTIONS)
      throw new SondeError('too-large', `There is room for ${formatCount(count, 'pooled measurement')}. Use fewer.`);
    const solved = toDense(vector, this.size);
    this.factor.solve([solved]);
    const shares = this.sharesOf(solved);
    const spread = Math.max(0, sparseDot(vector, solved) - dot(shares, shares));
    const row = Float64Array.from([...shares, Math.sqrt(1 / weight + spread)]);
    this.corrections.push({ vector, row, solved: count * solved.byteLength < this.bytes ? solved : undefined });
  }

  inverseDiagonal(monitor?: Monitor): Float64Array {
    const d = this.factor.inverseDiagonal(monitor);
    for (const c of this.lowRankColumns(monitor)) for (let i = 0; i < d.length; i++) d[i] -= c[i] * c[i];
    return d;
  }

  /** With Σ = A⁻¹, ΣWΣ = Σ₀WΣ₀ − Σ_c [c (Σ₀Wc)ᵀ + (ΣWc) cᵀ]. */
  diagonals(weights?: Float64Array, monitor: Monitor = unmonitored, rows?: SparseRows): Diagonals {
    const diagonals = this.factor.diagonals(weights, monitor, rows);
    const { d, q } = diagonals;
    for (const c of this.lowRankColumns(monitor)) {
      const before = weighted(c, weights);
      const after = before.slice();
      this.factor.solve([before], monitor);
      this.solve([after], monitor);
      addScaled(after, 1, before);
      const [seen, pulled] = [c, after].map((vector) => (rows ? multiply(rows, vector) : vector));
      for (let i = 0; i < d.length; i++) {
        d[i] -= seen[i] * seen[i];
        q[i] -= seen[i] * pulled[i];
      }
      diagonals.trace -= weightedDot(c, c, weights);
    }
    if (!rows) return diagonals;
    const missing = [...d.keys()].filter((row) => Number.isNaN(d[row]));
    const use = (solution: Float64Array, row: number, done: number): void => {
      monitor.progress('Weighing each measurement', done / missing.length);
      d[row] = sparseDot(rowOf(rows, row), solution);
      q[row] = weightedDot(solution, solution, weights);
    };
    solveEach(this, missing, { fill: (column, row) => addSparse(column, 1, rowOf(rows, row)), use }, monitor);
    return diagonals;
  }

  fork(): Solver {
    return new DirectSolver(this.factor.fork(), [...this.corrections]);
  }

  [Symbol.dispose](): void {
    this.factor[Symbol.dispose]();
  }

  /** R⁻¹Vx */
  private sharesOf(x: Float64Array): Float64Array {
    const shares = new Float64Array(this.corrections.length);
    this.corrections.forEach(({ vector, row }, k) => (shares[k] = (sparseDot(vector, x) - dot(row, shares)) / row[k]));
    return shares;
  }

  /** Σ₀VᵀR⁻ᵀs for each s, which is overwritten. */
  private combine(shares: readonly Float64Array[], monitor?: Monitor): Float64Array[] {
    const isSolved = this.corrections.at(-1)!.solved !== undefined;
    const columns = shares.map((s) => {
      const column = new Float64Array(this.size);
      for (let k = s.length - 1; k >= 0; k--) {
        const { vector, row, solved } = this.corrections[k];
        const amount = s[k] / row[k];
        addScaled(s.subarray(0, k), -amount, row);
        if (isSolved) addScaled(column, amount, solved!);
        else addSparse(column, amount, vector);
      }
      return column;
    });
    if (!isSolved) this.factor.solve(columns, monitor);
    return columns;
  }

  private *lowRankColumns(monitor?: Monitor): Generator<Float64Array> {
    for (let first = 0; first < this.corrections.length; first += BLOCK) {
      const block = range(first, Math.min(first + BLOCK, this.corrections.length));
      yield* this.combine(
        block.map((k) => unitVector(k + 1, k)),
        monitor,
      );
    }
  }
}
