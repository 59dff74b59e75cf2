import { SondeError } from '../../errors';
import { unmonitored, type Monitor } from '../../monitor';
import { Block, type Arena, type Lease } from '../arena';
import type { Engine } from '../engine';
import { BLOCK, FACTOR, INVERT, PLANE_PADDING, TANGENT } from '../kernels/constants';
import type { Diagonals } from '../solver';
import { rowCount, rowOf, type SparseRows, type SparseVector, type SymmetricMatrix } from '../sparse';
import type { Forecast } from '../timing';
import { dot, sum } from '../vectors';
import { PathForms, type Forms } from './path-forms';
import { addRootTerm, rootToPassOver } from './dense-root';
import { factorForecast, STAGES } from './forecast';
import { Structure } from './structure';
import { slotOf, type Symbolic } from './symbolic';

/** A pivot that has lost all but this share of its diagonal entry is rounding error. */
const SMALLEST_PIVOT = 1e-14;

export class NotPositiveDefinite extends SondeError {
  constructor(readonly row: number) {
    super(
      'ill-posed',
      'The prior is singular to within rounding, so some errors have no bound. Raise the anchor or add a ridge.',
    );
  }
}

/** A = LLᵀ, with L in the kernels' memory. Forks share it until one of them changes. */
export class CholeskyFactor implements Disposable {
  private readonly arena: Arena;
  private readonly symbolic: Symbolic;

  private constructor(
    private readonly structure: Structure,
    private values: Block,
  ) {
    this.arena = structure.engine.arena;
    this.symbolic = structure.symbolic;
  }

  static compute(engine: Engine, symbolic: Symbolic, matrix: SymmetricMatrix, monitor: Monitor): CholeskyFactor {
    const factor = new CholeskyFactor(
      Structure.upload(engine, symbolic),
      new Block(engine.arena, 8 * (symbolic.entries + PLANE_PADDING)),
    );
    try {
      factor.factorize(matrix, monitor);
      return factor;
    } catch (error) {
      factor[Symbol.dispose]();
      throw error;
    }
  }

  get engine(): Engine {
    return this.structure.engine;
  }

  get size(): number {
    return this.symbolic.order.length;
  }

  get bytes(): number {
    return this.values.bytes;
  }

  get forecast(): Forecast {
    return factorForecast(this.symbolic, rootToPassOver(this.engine, this.symbolic));
  }

  solve(columns: readonly Float64Array[], monitor: Monitor = unmonitored): void {
    using factor = this.values.hold();
    for (let done = 0; done < columns.length;) {
      // A block costs about as much as two and a half single columns.
      const lanes = columns.length - done > 2 ? BLOCK : 1;
      this.structure.substitute(factor, columns.slice(done, (done += lanes)), lanes, monitor);
    }
  }

  /** Whether vvᵀ lies within the pattern of the factor. */
  fits({ indices }: SparseVector): boolean {
    const first = this.firstColumn(indices);
    for (let at = 0; at < indices.length; at++)
      if (slotOf(this.symbolic, this.symbolic.place[indices[at]], first) < 0) return false;
    return true;
  }

  /** A += weight · vvᵀ, for a v that fits. */
  addOuterProduct({ indices, values }: SparseVector, weight: number): void {
    if (indices.length === 0) return;
    if (this.values.isShared) {
      const shared = this.values;
      this.values = shared.copy();
      shared[Symbol.dispose]();
    }
    using factor = this.values.hold();
    using lease = this.engine.zeros(this.size);
    const x = this.arena.numbers(lease, this.size);
    for (let at = 0; at < indices.length; at++) x[this.symbolic.place[indices[at]]] = Math.sqrt(weight) * values[at];
    this.structure.addOuterProduct(factor, lease, this.firstColumn(indices));
  }

  inverseDiagonal(monitor: Monitor = unmonitored): Float64Array {
    using inverse = this.arena.lease(this.bytes);
    this.values.copyTo(inverse);
    this.structure.sweep(INVERT, [inverse.address], STAGES.inverse, monitor);
    return this.diagonalOf(inverse);
  }

  /** A⁻¹WA⁻¹ = ∂/∂t (A − tW)⁻¹, so one tangent through both sweeps gives q. Rows that need a solve are left as NaN. */
  diagonals(weights: Float64Array | undefined, monitor: Monitor, rows?: SparseRows): Diagonals {
    const { structure, symbolic } = this;
    const root = rows ? undefined : rootToPassOver(this.engine, symbolic);
    // One lease for both planes, so that the factor itself can make room for them.
    using inverse = this.arena.lease(this.bytes + Math.max(this.bytes, root?.bytes ?? 0));
    const tangent = { ...inverse, address: inverse.address + this.bytes };
    this.values.copyTo(inverse);
    this.clear(tangent);
    const slopes = this.plane(tangent);
    for (let column = 0; column < (root?.firstColumn ?? this.size); column++) {
      const node = symbolic.order[column];
      slopes[symbolic.diagonalSlots[node]] = weights ? -weights[node] : -1;
    }
    structure.sweep(TANGENT, [inverse.address, tangent.address], STAGES.tangent, monitor, root?.firstPanel);
    const pooled = rows && this.formsOffPattern(inverse, tangent, rows, monitor);
    structure.sweep(INVERT, [inverse.address, tangent.address], STAGES.inverse, monitor, root?.firstPanel);
    const [d, q] = [inverse, tangent].map((plane) => this.diagonalOf(plane));
    const trace = weights ? dot(weights, d) : sum(d);
    if (root) {
      using factor = this.values.hold();
      addRootTerm(structure, root, [factor, inverse, tangent], weights, q, monitor);
    }
    if (!rows) return { d, q, trace };
    const ofRows = { d: this.quadraticForms(inverse, rows), q: this.quadraticForms(tangent, rows), trace };
    for (const [row, forms] of pooled!) [ofRows.d[row], ofRows.q[row]] = [forms.d, forms.q];
    return ofRows;
  }

  fork(): CholeskyFactor {
    return new CholeskyFactor(this.structure.share(), this.values.share());
  }

  [Symbol.dispose](): void {
    this.structure[Symbol.dispose]();
    this.values[Symbol.dispose]();
  }

  private factorize({ values, diagonal }: SymmetricMatrix, monitor: Monitor): void {
    const { entrySlots, diagonalSlots, order } = this.symbolic;
    using factor = this.values.hold();
    this.clear(factor);
    const plane = this.plane(factor);
    for (let at = 0; at < values.length; at++) if (entrySlots[at] >= 0) plane[entrySlots[at]] = values[at];
    for (let node = 0; node < diagonal.length; node++) plane[diagonalSlots[node]] = diagonal[node];
    const failed = this.structure.sweep(FACTOR, [factor.address], STAGES.factor, monitor);
    if (failed >= 0) throw new NotPositiveDefinite(order[failed]);
    for (let node = 0; node < diagonal.length; node++) {
      if (!(plane[diagonalSlots[node]] ** 2 > SMALLEST_PIVOT * diagonal[node])) throw new NotPositiveDefinite(node);
    }
  }

  private firstColumn(nodes: ArrayLike<number>): number {
    let first = this.size;
    for (let at = 0; at < nodes.length; at++) first = Math.min(first, this.symbolic.place[nodes[at]]);
    return first;
  }

  private plane(lease: Lease): Float64Array {
    return this.arena.numbers(lease, this.symbolic.entries);
  }

  private clear(lease: Lease): void {
    this.engine.clear(this.arena.numbers(lease, this.bytes / 8));
  }

  private diagonalOf(lease: Lease): Float64Array {
    const plane = this.plane(lease);
    const { diagonalSlots } = this.symbolic;
    const diagonal = new Float64Array(this.size);
    for (let node = 0; node < diagonal.length; node++) diagonal[node] = plane[diagonalSlots[node]];
    return diagonal;
  }

  /** By row, d and q of those that do not fit the pattern but are cheaper to follow up the tree than to solve for. */
  private formsOffPattern(factor: Lease, tangent: Lease, rows: SparseRows, monitor: Monitor): Map<number, Forms> {
    const paths = new PathForms(this.symbolic, this.plane(factor), this.plane(tangent));
    const found = new Map<number, Forms>();
    for (let row = 0; row < rowCount(rows); row++) {
      const vector = rowOf(rows, row);
      if (this.fits(vector)) continue;
      monitor.checkpoint();
      const forms = paths.of(vector);
      if (forms) found.set(row, forms);
    }
    return found;
  }

  /** vᵀSv for each row v, and the symmetric S that the plane holds. */
  private quadraticForms(lease: Lease, rows: SparseRows): Float64Array {
    const plane = this.plane(lease);
    const { place } = this.symbolic;
    return Float64Array.from({ length: rowCount(rows) }, (_, row) => {
      const { indices, values } = rowOf(rows, row);
      let total = 0;
      for (let i = 0; i < indices.length; i++) {
        for (let j = 0; j <= i; j++) {
          const [a, b] = [place[indices[i]], place[indices[j]]];
          const slot = slotOf(this.symbolic, Math.max(a, b), Math.min(a, b));
          if (slot < 0) return NaN;
          total += (i === j ? 1 : 2) * values[i] * values[j] * plane[slot];
        }
      }
      return total;
    });
  }
}
