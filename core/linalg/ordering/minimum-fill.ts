import type { Monitor } from '../../monitor';
import type { Engine } from '../engine';
import { ELIMINATION_WORDS, POOL_SLACK } from '../kernels/constants';
import type { Pattern } from '../sparse';
import { findHubs } from './hubs';

/** For the kernels' own fields, and for aligning each array. */
const SPARE_WORDS = 128;

/**
 * An elimination order with little fill, from ../kernels/minimum-fill.ts. Returns nothing as soon as factoring is seen
 * to need more than `flopLimit` operations, which on such graphs is long before the order would be complete.
 */
export function minimumFillOrder(
  { arena, kernels }: Engine,
  pattern: Pattern,
  flopLimit: number,
  monitor: Monitor,
): Int32Array | undefined {
  const size = pattern.offsets.length - 1;
  const poolWords = pattern.indices.length + POOL_SLACK * size;
  using offsets = arena.lease(pattern.offsets.byteLength);
  using lists = arena.lease(4 * poolWords);
  using ordered = arena.lease(4 * size);
  using room = arena.lease(4 * (poolWords + ELIMINATION_WORDS * size + SPARE_WORDS));
  arena.integers(offsets, size + 1).set(pattern.offsets);
  arena.integers(lists, poolWords).set(pattern.indices);
  const order = arena.integers(ordered, size).fill(0);
  const hubs = findHubs(pattern);
  for (const hub of hubs) order[hub] = 1;
  const graph = kernels.startElimination(size, offsets.address, lists.address, ordered.address, room.address);
  for (let placed = 0; placed < size - hubs.length;) {
    monitor.progress('Ordering the graph', placed / size);
    monitor.checkpoint();
    placed = kernels.eliminateSome(graph, flopLimit);
    if (placed < 0) return undefined;
  }
  order.set(hubs, size - hubs.length);
  return order.slice();
}
