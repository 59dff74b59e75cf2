import type { Monitor } from '../../monitor';
import type { Pattern } from '../sparse';
import { findHubs } from './hubs';
import { QuotientGraph } from './quotient-graph';

/** Once one clique holds this share of what is left, the rest is treated as dense. */
const DENSE_SHARE = 0.9;

/**
 * An elimination order with little fill. Returns nothing as soon as factoring is seen to need more than `flopLimit`
 * operations, which on such graphs is long before the order would be complete.
 */
export function minimumFillOrder(pattern: Pattern, flopLimit: number, monitor: Monitor): Int32Array | undefined {
  const size = pattern.offsets.length - 1;
  const order = new Int32Array(size);
  let placed = 0;
  const hubs = findHubs(pattern);
  const leftOut = new Uint8Array(size);
  for (const hub of hubs) leftOut[hub] = 1;
  const graph = new QuotientGraph(pattern, leftOut, (node) => (order[placed++] = node));
  for (let flops = 0, effort = 0; graph.remaining > 0;) {
    const before = placed;
    const clique = graph.eliminateNext();
    flops += (placed - before) * clique ** 2;
    if (flops + clique ** 3 / 3 > flopLimit) return undefined;
    if (clique >= DENSE_SHARE * graph.remaining) graph.finish();
    effort += clique + 1;
    if (effort < 20_000) continue;
    effort = 0;
    monitor.progress('Ordering the graph', placed / size);
    monitor.checkpoint();
  }
  order.set(hubs, placed);
  return order;
}
