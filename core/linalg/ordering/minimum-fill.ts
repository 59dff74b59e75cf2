import type { Monitor } from '../../monitor';
import type { Engine } from '../engine';
import { ELIMINATION_WORDS, POOL_SLACK, SPARE_WORDS } from '../kernels/constants';
import { ResidentVectors } from '../resident-vectors';
import type { Pattern } from '../sparse';
import { findHubs } from './hubs';

/**
 * An elimination order with little fill, from ../kernels/minimum-fill.ts. Returns nothing as soon as factoring is seen
 * to need more than `flopLimit` operations, which on such graphs is long before the order would be complete.
 */
export function minimumFillOrder(
  engine: Engine,
  pattern: Pattern,
  flopLimit: number,
  monitor: Monitor,
): Int32Array | undefined {
  const size = pattern.offsets.length - 1;
  const poolWords = pattern.indices.length + POOL_SLACK * size;
  using memory = new ResidentVectors(engine);
  const [offsets, lists] = [memory.integersOf(pattern.offsets), memory.integersOf(pattern.indices, poolWords)];
  const order = memory.integers(size).fill(0);
  const room = memory.integers(poolWords + ELIMINATION_WORDS * size + SPARE_WORDS);
  const hubs = findHubs(pattern);
  for (const hub of hubs) order[hub] = 1;
  const graph = engine.kernels.startElimination(
    size,
    offsets.byteOffset,
    lists.byteOffset,
    order.byteOffset,
    room.byteOffset,
  );
  for (let placed = 0; placed < size - hubs.length;) {
    monitor.progress('Ordering the graph', placed / size);
    monitor.checkpoint();
    placed = engine.kernels.eliminateSome(graph, flopLimit);
    if (placed < 0) return undefined;
  }
  order.set(hubs, size - hubs.length);
  return order.slice();
}
