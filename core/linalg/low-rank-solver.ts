import { unmonitored, type Monitor } from '../monitor';
import {
  asColumn,
  combineRows,
  copyOf,
  fromRows,
  rowAt,
  rowsOf,
  scaleRows,
  squaredRowLengths,
  transposed,
  type Dense,
} from './dense';
import type { Engine } from './engine';
import { addTimes, sparseTimes, times, transposedTimes } from './products';
import type { Diagonals, Solver } from './solver';
import { sparseDot, toDense, type SparseRows, type SparseVector } from './sparse';
import type { Forecast } from './timing';
import { addScaled, dot } from './vectors';

/** Sv is taken as A⁻¹v − Gg unless it is a smaller share of that than this. */
const MOST_CANCELLATION = 1e-3;

/** A⁻¹ = S + GGᵀ, for a sparse solver's inverse S and a tall G. It takes both over. */
export class LowRankSolver implements Solver {
  constructor(
    private readonly engine: Engine,
    private readonly sparse: Solver,
    private readonly loadings: Dense,
  ) {}

  get size(): number {
    return this.sparse.size;
  }

  get exact(): boolean {
    return this.sparse.exact;
  }

  get bytes(): number {
    return this.sparse.bytes + this.loadings.values.byteLength;
  }

  get forecast(): Forecast {
    return this.sparse.forecast;
  }

  solve(columns: readonly Float64Array[], monitor?: Monitor, tolerance?: number): void {
    if (columns.length === 0) return;
    const { engine, loadings } = this;
    const shares = transposedTimes(engine, loadings, transposed(fromRows(columns)));
    this.sparse.solve(columns, monitor, tolerance);
    rowsOf(transposed(times(engine, loadings, shares))).forEach((part, k) => addScaled(columns[k], 1, part));
  }

  /**
   * With c = Sv, t = 1 / weight + vᵀc and g = Gᵀv, G becomes (G − cgᵀ / t)(I − βggᵀ), whose second factor is the root of
   * I − ggᵀ / (t + gᵀg): Potter's square-root update.
   */
  addOuterProduct(vector: SparseVector, weight: number, column?: Float64Array): void {
    const g = combineRows(this.loadings, [vector]).values;
    const square = dot(g, g);
    const isKnown = column && sparseDot(vector, column) - square > MOST_CANCELLATION * square;
    const c = isKnown ? column.slice() : toDense(vector, this.size);
    if (isKnown) addTimes(this.engine, asColumn(c), this.loadings, asColumn(g.map((entry) => -entry)));
    else this.sparse.solve([c]);
    const t = 1 / weight + sparseDot(vector, c);
    const beta = 1 / (t + square + Math.sqrt(t * (t + square)));
    const { columns, values } = this.loadings;
    for (let node = 0; node < c.length; node++) {
      const first = node * columns;
      let along = (-c[node] * square) / t;
      for (let k = 0; k < columns; k++) along += values[first + k] * g[k];
      const pull = c[node] / t + beta * along;
      for (let k = 0; k < columns; k++) values[first + k] -= pull * g[k];
    }
    this.sparse.addOuterProduct(vector, weight);
  }

  inverseDiagonal(monitor?: Monitor): Float64Array {
    const d = this.sparse.inverseDiagonal(monitor);
    addScaled(d, 1, squaredRowLengths(this.loadings));
    return d;
  }

  /** A⁻¹WA⁻¹ = SWS + (SWG)Gᵀ + G(SWG)ᵀ + G(GᵀWG)Gᵀ */
  diagonals(weights?: Float64Array, monitor: Monitor = unmonitored, rows?: SparseRows): Diagonals {
    const { engine, loadings } = this;
    const { d, q, trace } = this.sparse.diagonals(weights, monitor, rows);
    const weighed = weights ? scaleRows(copyOf(loadings), weights) : loadings;
    const solved = transposed(weighed);
    this.sparse.solve(rowsOf(solved), monitor);
    const pulled = times(engine, loadings, transposedTimes(engine, loadings, weighed));
    addScaled(pulled.values, 2, transposed(solved).values);
    const [seen, seenPulled] = [loadings, pulled].map((matrix) => (rows ? sparseTimes(engine, rows, matrix) : matrix));
    addScaled(d, 1, squaredRowLengths(seen));
    for (let row = 0; row < q.length; row++) q[row] += dot(rowAt(seen, row), rowAt(seenPulled, row));
    return {
      d,
      q,
      trace: trace + dot(loadings.values, weighed.values),
    };
  }

  fork(): Solver {
    return new LowRankSolver(this.engine, this.sparse.fork(), copyOf(this.loadings));
  }

  [Symbol.dispose](): void {
    this.sparse[Symbol.dispose]();
  }
}
