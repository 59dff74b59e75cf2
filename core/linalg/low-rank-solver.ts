import { unmonitored, type Monitor } from '../monitor';
import type { Engine } from './engine';
import { WEIGH } from './kernels/constants';
import { ResidentVectors } from './resident-vectors';
import type { Diagonals, Solver } from './solver';
import { multiply, sparseDot, toDense, type SparseRows, type SparseVector } from './sparse';
import type { TallMatrix } from './tall-matrix';
import { NANOSECONDS, type Forecast } from './timing';
import { dot, scale, sum } from './vectors';

/** Sv is taken as A⁻¹v − Gg unless it is a smaller share of that than this. */
const MOST_CANCELLATION = 1e-3;

/** A⁻¹ = S + GGᵀ, for a sparse solver's inverse S and a tall G. It takes both over. */
export class LowRankSolver implements Solver {
  constructor(
    readonly engine: Engine,
    private readonly sparse: Solver,
    private readonly loadings: TallMatrix,
  ) {}

  get size(): number {
    return this.sparse.size;
  }

  get exact(): boolean {
    return this.sparse.exact;
  }

  get bytes(): number {
    return this.sparse.bytes + 8 * this.size * this.loadings.columns;
  }

  get forecast(): Forecast {
    const { stages, pick } = this.sparse.forecast;
    return { stages, pick: pick + (NANOSECONDS.pickEntry * this.size * this.loadings.columns) / 1e9 };
  }

  solve(columns: readonly Float64Array[], monitor?: Monitor, tolerance?: number): void {
    const shares = this.loadings.project(columns);
    this.sparse.solve(columns, monitor, tolerance);
    this.loadings.expand(columns, shares);
  }

  /**
   * With c = Sv, t = 1 / weight + vᵀc and g = Gᵀv, G becomes (G − cgᵀ / t)(I − βggᵀ), whose second factor is the root of
   * I − ggᵀ / (t + gᵀg): Potter's square-root update.
   */
  addOuterProduct(vector: SparseVector, weight: number, column?: Float64Array): void {
    const g = this.loadings.atRows([vector]).values;
    const square = dot(g, g);
    const isKnown = column && sparseDot(vector, column) - square > MOST_CANCELLATION * square;
    // c is `long` less this many times Gg.
    const [long, ownShare] = isKnown ? [column, 1] : [toDense(vector, this.size), 0];
    if (!isKnown) this.sparse.solve([long]);
    const t = 1 / weight + sparseDot(vector, long) - ownShare * square;
    const beta = 1 / (t + square + Math.sqrt(t * (t + square)));
    const ofC = (1 - beta * square) / t;
    this.loadings.shear(long, g, ofC, beta - ownShare * ofC);
    this.sparse.addOuterProduct(vector, weight);
  }

  inverseDiagonal(monitor?: Monitor): Float64Array {
    const d = this.sparse.inverseDiagonal(monitor);
    this.loadings.withColumns((columns) => columns.forEach((column) => addProducts(d, column, column)));
    return d;
  }

  /** A⁻¹WA⁻¹ = SWS + (SWG)Gᵀ + G(SWG)ᵀ + G(GᵀWG)Gᵀ */
  diagonals(weights?: Float64Array, monitor: Monitor = unmonitored, rows?: SparseRows): Diagonals {
    const { engine, loadings } = this;
    const { d, q, trace } = this.sparse.diagonals(weights, monitor, rows);
    using vectors = new ResidentVectors(engine);
    const pulled = Array.from({ length: loadings.columns }, () => vectors.create(this.size));
    const ofWeights = weights && vectors.copyOf(weights);
    loadings.withColumns((columns) => columns.forEach((g, k) => engine.pass(WEIGH, [g, ofWeights, pulled[k]])));
    const inner = loadings.project(pulled);
    this.sparse.solve(pulled, monitor);
    for (const column of pulled) scale(column, 2);
    loadings.expand(pulled, inner);
    loadings.withColumns((columns) =>
      columns.forEach((g, k) => {
        const [seen, seenPulled] = [g, pulled[k]].map((column) => (rows ? multiply(rows, column) : column));
        addProducts(d, seen, seen);
        addProducts(q, seen, seenPulled);
      }),
    );
    return { d, q, trace: trace + sum(inner.map((row, k) => row[k])) };
  }

  fork(): Solver {
    return new LowRankSolver(this.engine, this.sparse.fork(), this.loadings.copy());
  }

  [Symbol.dispose](): void {
    this.sparse[Symbol.dispose]();
    this.loadings[Symbol.dispose]();
  }
}

/** totals += a ∘ b */
function addProducts(totals: Float64Array, a: Float64Array, b: Float64Array): void {
  for (let i = 0; i < totals.length; i++) totals[i] += a[i] * b[i];
}
