import type { Monitor } from '../../monitor';
import type { Engine } from '../engine';
import { dissectionOrder } from '../ordering/dissection';
import { frontWidth } from '../ordering/expansion';
import { minimumFillOrder } from '../ordering/minimum-fill';
import type { Pattern } from '../sparse';
import { findSupernodes, type Supernodes } from './supernodes';
import { predictCost, type Cost } from './symbolic';

export interface Analysis extends Cost {
  readonly supernodes: Supernodes;
}

/** With fewer operations a node, dissecting takes longer than it could save. */
const WORTH_DISSECTING = 4000;

/** A front this many times the largest dense part that could be factored saves the attempt, which would take seconds. */
const HOPELESS_FRONT = 4;

/** The better of two orderings. Nothing if both are seen to need more than `flopLimit` operations. */
export function analyse(engine: Engine, pattern: Pattern, flopLimit: number, monitor: Monitor): Analysis | undefined {
  const costed = (order: Int32Array | undefined): Analysis | undefined => {
    monitor.checkpoint();
    const supernodes = order && findSupernodes(engine, pattern, order);
    return supernodes && { supernodes, ...predictCost(supernodes) };
  };
  const isHeavy = ({ flops }: Cost): boolean => flops >= WORTH_DISSECTING * pattern.offsets.length;
  const ofLattice = isLattice(pattern) ? costed(dissectionOrder(engine, pattern, flopLimit, monitor)) : undefined;
  if (ofLattice && isHeavy(ofLattice)) return ofLattice;
  const hopeless = HOPELESS_FRONT * Math.cbrt(3 * flopLimit);
  // Each link across a front but the first closes a cycle.
  const cycles = pattern.indices.length / 2 - pattern.offsets.length;
  if (Math.min(pattern.offsets.length / 2, cycles) > hopeless && frontWidth(pattern) > hopeless) return undefined;
  const byFill = costed(minimumFillOrder(engine, pattern, flopLimit, monitor));
  const isWorthCutting = !byFill || isHeavy(byFill);
  const byCuts =
    ofLattice ??
    (isWorthCutting ? costed(dissectionOrder(engine, pattern, byFill?.flops ?? flopLimit, monitor)) : undefined);
  return byCuts && !(byFill && byFill.flops <= byCuts.flops) ? byCuts : byFill;
}

/** Nearly all nodes have four neighbours, or nearly all six. Minimum fill has nothing to go by there, and loses. */
function isLattice({ offsets }: Pattern): boolean {
  return [4, 6].some((degree) => {
    let count = 0;
    for (let node = 1; node < offsets.length; node++) if (offsets[node] - offsets[node - 1] === degree) count++;
    return count > 0.8 * offsets.length;
  });
}
