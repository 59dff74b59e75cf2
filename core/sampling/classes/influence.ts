import { Matrix, solve } from 'ml-matrix';
import type { ClassField } from '../../inference/class-field';
import { solveEach } from '../../linalg/columns';
import type { Solver } from '../../linalg/solver';
import { addScaled } from '../../linalg/vectors';
import type { Monitor } from '../../monitor';
import { isSameTargets, type Targets } from '../cover/pool';

/** What a label at a node v would do, under the posterior covariance Σ. */
export interface Influence {
  /** PΣe_v at the targets: how their scores move with a surprise at v, the level being taken out by P. */
  readonly shifts: Float64Array;
  /** Σ_vv */
  variance: number;
}

/** Up to this many labels added or removed, the kept influences are corrected; beyond, they are solved for again. */
const MOST_CHANGES = 12;

/** The influences of the last pool, kept up to date as labels come and go for a solve each. */
export class Influences {
  private targets?: Targets;
  private labelled = new Set<number>();
  private known = new Map<number, Influence>();

  constructor(private readonly field: ClassField) {}

  /** The results hold until the next call. */
  of(pool: readonly number[], labelled: readonly number[], targets: Targets, monitor: Monitor): Influence[] {
    const solver = this.field.given(labelled, monitor);
    const levelCovariances = this.field.levelCovariances(solver, monitor);
    const { of } = this.field.model.components;
    const shiftsOf = (column: Float64Array, node: number): Float64Array => {
      const shifts = new Float64Array(targets.nodes.length);
      for (let at = 0; at < shifts.length; at++) {
        const target = targets.nodes[at];
        if (of[target] === of[node]) shifts[at] = column[target] - levelCovariances[node];
      }
      return shifts;
    };

    const now = new Set(labelled);
    const changed = [
      ...labelled.filter((node) => !this.labelled.has(node)),
      ...[...this.labelled].filter((node) => !now.has(node)),
    ];
    if (changed.length > MOST_CHANGES || !isSameTargets(this.targets, targets)) this.known.clear();
    const wanted = new Set(pool);
    for (const node of this.known.keys()) if (!wanted.has(node)) this.known.delete(node);
    if (this.known.size > 0 && changed.length > 0) this.correct(changed, solver, shiftsOf, monitor);
    this.labelled = now;
    this.targets = targets;

    const missing = pool.filter((node) => !this.known.has(node));
    const use = (column: Float64Array, node: number, done: number): void => {
      monitor.progress('Weighing each candidate', done / missing.length);
      this.known.set(node, { shifts: shiftsOf(column, node), variance: column[node] });
    };
    solveEach(solver, missing, { fill: (column, node) => (column[node] = 1), use }, monitor);
    return pool.map((node) => this.known.get(node)!);
  }

  /**
   * The new precision is the old plus EDEᵀ, with E the changed nodes and D = ±1 / σ². By Woodbury's identity, from the
   * new covariance alone,
   *
   *     Σ = Σ_old − ΣE (D⁻¹ − EᵀΣE)⁻¹ EᵀΣ
   */
  private correct(
    changed: readonly number[],
    solver: Solver,
    shiftsOf: (column: Float64Array, node: number) => Float64Array,
    monitor: Monitor,
  ): void {
    const pool = [...this.known.keys()];
    const core = Matrix.diag(changed.map((node) => (this.labelled.has(node) ? -1 : 1) * this.field.noiseVariance));
    const atPool = new Matrix(changed.length, pool.length);
    const changes: Float64Array[] = [];
    const use = (column: Float64Array, node: number, k: number): void => {
      changed.forEach((other, j) => core.set(k, j, core.get(k, j) - column[other]));
      pool.forEach((other, j) => atPool.set(k, j, column[other]));
      changes.push(shiftsOf(column, node));
    };
    solveEach(solver, changed, { fill: (column, node) => (column[node] = 1), use }, monitor);
    const weights = solve(core, atPool);
    pool.forEach((node, j) => {
      const influence = this.known.get(node)!;
      changes.forEach((shifts, k) => {
        addScaled(influence.shifts, -weights.get(k, j), shifts);
        influence.variance -= weights.get(k, j) * atPool.get(k, j);
      });
    });
  }
}
