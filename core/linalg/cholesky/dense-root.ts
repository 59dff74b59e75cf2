import type { Monitor } from '../../monitor';
import type { Lease } from '../arena';
import type { Engine } from '../engine';
import { BLOCK, PANEL_WIDTH, PULL_ROOT, WEIGH_ROOT } from '../kernels/constants';
import { NANOSECONDS } from '../timing';
import type { Structure } from './structure';
import type { Symbolic } from './symbolic';

// On a social graph nearly all operations fall in the factor's last supernode, which is dense, and two thirds of them
// are its tangent's. With Σ_R the inverse on that root, and E the backward sweep that extends a vector from the root to
// all nodes, that tangent adds to q only
//
//     diag E Σ_R F Σ_R Eᵀ = Σ_k (E Σ_R)_k ∘ (E Yᵀ)_k        F = EᵀWE,  Y = F Σ_R
//
// which is four sweeps over the rest of the factor for each of the root's columns.

export const ROOT_STAGE = 'Weighing the densest part';

/** The four planes that the passes hold must fit the kernels' memory. */
const MOST_ENTRIES = 55e6;

export interface DenseRoot {
  readonly firstPanel: number;
  readonly firstColumn: number;
  /** The room that Y takes. */
  readonly bytes: number;
  readonly nanoseconds: number;
}

/** The last supernode, with the time of the passes. */
export function denseRootOf({ firstColumns, heights, valueStarts, order }: Symbolic): DenseRoot {
  const isInRoot = (panel: number): boolean =>
    firstColumns[panel + 1] - firstColumns[panel] === PANEL_WIDTH &&
    heights[panel] === order.length - firstColumns[panel + 1];
  let firstPanel = heights.length - 1;
  while (firstPanel > 0 && isInRoot(firstPanel - 1)) firstPanel--;
  const side = order.length - firstColumns[firstPanel];
  const blocks = Math.ceil(side / BLOCK);
  const sweep = NANOSECONDS.blockEntry * valueStarts[firstPanel] + NANOSECONDS.blockNode * order.length;
  return {
    firstPanel,
    firstColumn: firstColumns[firstPanel],
    bytes: 8 * side * BLOCK * blocks,
    nanoseconds: 4 * blocks * sweep,
  };
}

/** Whether the passes beat the tangent's 2 side³ operations. */
export function isWorthPasses(symbolic: Symbolic, root: DenseRoot): boolean {
  const side = symbolic.order.length - root.firstColumn;
  return symbolic.entries <= MOST_ENTRIES && root.nanoseconds < NANOSECONDS.flop * 2 * side ** 3;
}

/** The dense root, where it is quicker without its tangent. */
export function rootToPassOver(engine: Engine, symbolic: Symbolic): DenseRoot | undefined {
  const root = denseRootOf(symbolic);
  return engine.alwaysPassOverRoot || isWorthPasses(symbolic, root) ? root : undefined;
}

/** Adds the root's part to q. `planes` are the factor, the inverse, and room for Y. */
export function addRootTerm(
  structure: Structure,
  root: DenseRoot,
  [factor, inverse, room]: readonly Lease[],
  weights: Float64Array | undefined,
  q: Float64Array,
  monitor: Monitor,
): void {
  const { engine, symbolic } = structure;
  const { order, heights } = symbolic;
  using held = structure.hold();
  using ordered = engine.zeros(order.length);
  using sums = engine.zeros(order.length);
  using operands = engine.zeros(3);
  engine.arena.numbers(ordered, order.length).set(Float64Array.from(order, (node) => weights?.[node] ?? 1));
  engine.arena
    .integers(operands, 5)
    .set([root.firstPanel, heights.length, ordered.address, sums.address, room.address]);
  [PULL_ROOT, WEIGH_ROOT].forEach((kind, pass) => {
    const job = {
      kind,
      stage: ROOT_STAGE,
      taskCount: heights.length - root.firstPanel,
      operands: [held.address, factor.address, inverse.address, operands.address, 0] as const,
      scratchBytes: 8 * BLOCK * 3 * (order.length + 1),
      nanoseconds: root.nanoseconds / 2,
    };
    engine.run(job, { ...monitor, progress: (stage, fraction) => monitor.progress(stage, (pass + fraction) / 2) });
  });
  engine.arena.numbers(sums, order.length).forEach((sum, column) => (q[order[column]] += sum));
}
