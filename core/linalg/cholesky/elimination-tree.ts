import type { Engine } from '../engine';
import { SPARE_WORDS, TREE_WORDS } from '../kernels/constants';
import { ResidentVectors } from '../resident-vectors';
import type { Pattern } from '../sparse';

// Columns are numbered by their place in the elimination order: `order` names their nodes, `place` is its inverse.

export interface Ordering {
  readonly order: Int32Array;
  readonly place: Int32Array;
}

export function toOrdering(order: Int32Array): Ordering {
  const place = new Int32Array(order.length);
  for (let column = 0; column < order.length; column++) place[order[column]] = column;
  return { order, place };
}

/** Each column's parent or −1, and how many entries it has below its diagonal: see ../kernels/elimination-tree.ts. */
export function eliminationTree(
  engine: Engine,
  { offsets, indices }: Pattern,
  order: Int32Array,
): { parent: Int32Array; heights: Int32Array } {
  using memory = new ResidentVectors(engine);
  const [starts, lists, nodes] = [offsets, indices, order].map((array) => memory.integersOf(array).byteOffset);
  const [parent, heights, room] = [1, 1, TREE_WORDS].map((words) =>
    memory.integers(words * order.length + SPARE_WORDS),
  );
  engine.kernels.growTree(order.length, starts, lists, nodes, parent.byteOffset, heights.byteOffset, room.byteOffset);
  return { parent: parent.slice(0, order.length), heights: heights.slice(0, order.length) };
}

/** A forest's nodes, each straight after its descendants. Every parent must have a higher number than its children. */
export function postorder(engine: Engine, parent: Int32Array): Int32Array {
  using memory = new ResidentVectors(engine);
  const [sequence, starts] = [0, 1].map(() => memory.integers(parent.length));
  engine.kernels.postorder(parent.length, memory.integersOf(parent).byteOffset, sequence.byteOffset, starts.byteOffset);
  return sequence.slice();
}
