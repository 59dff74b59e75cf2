import { SondeError } from '../errors';
import { unmonitored, type Monitor } from '../monitor';
import type { CholeskyFactor } from './cholesky/factor';
import { solveEach } from './columns';
import type { Diagonals, Solver } from './solver';
import { addSparse, multiply, rowOf, sparseDot, toDense, type SparseRows, type SparseVector } from './sparse';
import { addScaled, dot, scale, weighted, weightedDot } from './vectors';

const MOST_CORRECTION_BYTES = 2 ** 31;

/**
 * A⁻¹ = (LLᵀ)⁻¹ − Σ ccᵀ. An outer product within the factor's pattern goes into L. One that would fill it in becomes
 * a correction c, and so does each after it, since the earlier corrections hold only for that L.
 */
export class DirectSolver implements Solver {
  readonly exact = true;

  constructor(
    private readonly factor: CholeskyFactor,
    private readonly corrections: Float64Array[] = [],
  ) {}

  get size(): number {
    return this.factor.size;
  }

  get bytes(): number {
    return this.factor.bytes;
  }

  solve(columns: readonly Float64Array[], monitor?: Monitor): void {
    const shares = columns.map((column) => this.corrections.map((c) => dot(c, column)));
    this.factor.solve(columns, monitor);
    columns.forEach((column, index) => this.corrections.forEach((c, k) => addScaled(column, -shares[index][k], c)));
  }

  addOuterProduct(vector: SparseVector, weight: number): void {
    if (this.corrections.length === 0 && this.factor.fits(vector)) return this.factor.addOuterProduct(vector, weight);
    if (8 * this.size * this.corrections.length > MOST_CORRECTION_BYTES) {
      const message = `This graph has room for ${this.corrections.length} pooled measurements. Use fewer.`;
      throw new SondeError('too-large', message);
    }
    const c = toDense(vector, this.size);
    this.factor.solve([c]);
    for (const earlier of this.corrections) addScaled(c, -sparseDot(vector, earlier), earlier);
    const spread = sparseDot(vector, c);
    scale(c, 1 / Math.sqrt(1 / weight + spread));
    this.corrections.push(c);
  }

  inverseDiagonal(monitor?: Monitor): Float64Array {
    const d = this.factor.inverseDiagonal(monitor);
    for (const c of this.corrections) for (let i = 0; i < d.length; i++) d[i] -= c[i] * c[i];
    return d;
  }

  /** With Σ₀ = (LLᵀ)⁻¹ and Σ = A⁻¹, ΣWΣ = Σ₀WΣ₀ − Σ_c [c (Σ₀Wc)ᵀ + (ΣWc) cᵀ]. */
  diagonals(weights?: Float64Array, monitor: Monitor = unmonitored, rows?: SparseRows): Diagonals {
    const diagonals = this.factor.diagonals(weights, monitor, rows);
    const { d, q } = diagonals;
    for (const c of this.corrections) {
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
}
