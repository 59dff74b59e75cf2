import type { ClassField } from '../../inference/class-field';
import { groundedPrior } from '../../model/grounding';
import { scramble } from '../../inference/rows';
import { solveEach } from '../../linalg/columns';
import type { Solver } from '../../linalg/solver';
import type { Monitor } from '../../monitor';
import { raiseCover } from './greedy';
import { isSameTargets, type Targets } from './pool';

/** Each checked node costs a solve, so beyond this many a half of them stands for all, then a quarter, and so on. */
const MOST_COVERING = 2000;

/**
 * reach(i, v) = √(max(K_iv, 0) / √K_vv) at the targets, where K = PΣPᵀ is the prior covariance with each component's
 * level taken out. With m the covariances with the level, K_iv = Σ_iv − m_i − m_v + the level's variance, so a node
 * costs one solve and only its targets are kept. The last pool and the last checked nodes stay warm.
 */
export class Reaches implements Disposable {
  private prior?: { solver: Solver; levelCovariances: Float64Array; levelVariances: Float64Array };
  private targets?: Targets;
  private rows = new Map<number, Float32Array>();
  private last?: { nodes: Set<number>; covered: Float32Array };

  constructor(private readonly field: ClassField) {}

  isExact(monitor: Monitor): boolean {
    return this.prepare(monitor).solver.exact;
  }

  of(pool: readonly number[], targets: Targets, monitor: Monitor): Float32Array[] {
    this.aimAt(targets);
    const wanted = new Set(pool);
    for (const node of this.rows.keys()) if (!wanted.has(node)) this.rows.delete(node);
    this.visit(pool, monitor, (reach, node) => this.rows.set(node, reach));
    return pool.map((node) => this.rows.get(node)!);
  }

  /** The best reach of each target from any of the nodes. */
  coveredBy(checked: readonly number[], targets: Targets, monitor: Monitor): Float32Array {
    const share = 2 ** -Math.max(0, Math.ceil(Math.log2(checked.length / MOST_COVERING)));
    const nodes = checked.filter((node) => scramble(node) < share);
    this.aimAt(targets);
    const wanted = new Set(nodes);
    const start = this.last && [...this.last.nodes].every((node) => wanted.has(node)) ? this.last : undefined;
    const covered = start?.covered.slice() ?? new Float32Array(targets.nodes.length);
    this.visit(
      nodes.filter((node) => !start?.nodes.has(node)),
      monitor,
      (reach) => raiseCover(covered, reach),
    );
    this.last = { nodes: wanted, covered };
    return covered.slice();
  }

  [Symbol.dispose](): void {
    this.prior?.solver[Symbol.dispose]();
  }

  private aimAt(targets: Targets): void {
    if (isSameTargets(this.targets, targets)) return;
    this.targets = targets;
    this.rows.clear();
    this.last = undefined;
  }

  private prepare(monitor: Monitor): NonNullable<Reaches['prior']> {
    if (this.prior) return this.prior;
    using solver = groundedPrior(this.field.model, monitor);
    const levelCovariances = this.field.levelCovariances(solver, monitor);
    return (this.prior = {
      solver: solver.fork(),
      levelCovariances,
      levelVariances: this.field.levels(levelCovariances),
    });
  }

  private visit(nodes: readonly number[], monitor: Monitor, use: (reach: Float32Array, node: number) => void): void {
    const { solver, levelCovariances, levelVariances } = this.prepare(monitor);
    const { of } = this.field.model.components;
    const targets = this.targets!.nodes;
    const missing = nodes.filter((node) => !this.rows.has(node));
    for (const node of nodes) if (this.rows.has(node)) use(this.rows.get(node)!, node);
    const reachOf = (column: Float64Array, node: number): Float32Array => {
      const reach = new Float32Array(targets.length);
      const shift = levelVariances[of[node]] - levelCovariances[node];
      const own = column[node] - levelCovariances[node] + shift;
      // An isolated node has no contrast, only rounding.
      if (own <= 1e-14 * column[node]) return reach;
      const perContrast = 0.5 / Math.sqrt(own);
      for (let at = 0; at < targets.length; at++) {
        const target = targets[at];
        const contrast = column[target] - levelCovariances[target] + shift;
        if (of[target] === of[node]) reach[at] = Math.sqrt((contrast + Math.abs(contrast)) * perContrast);
      }
      return reach;
    };
    solveEach(
      solver,
      missing,
      {
        fill: (column, node) => (column[node] = 1),
        use(column, node, done) {
          monitor.progress('Measuring the reach of each candidate', done / missing.length);
          use(reachOf(column, node), node);
        },
      },
      monitor,
    );
  }
}
