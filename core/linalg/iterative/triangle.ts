import { toOrdering, type Ordering } from '../cholesky/elimination-tree';
import { bucketOffsets, rowCount, transpose, type Pattern, type SparseRows } from '../sparse';

const STEPS_PER_TASK = 256;

/** Steps of a triangular sweep in tasks. Those of one wave need only earlier waves, so threads can share them. */
interface Waves {
  /** Each step's node. */
  readonly order: Int32Array;
  /** One more entry than there are tasks. */
  readonly taskStarts: Int32Array;
  /** For each task, the first of its wave and the one after its last. */
  readonly waveStarts: Int32Array;
  readonly waveEnds: Int32Array;
}

/** The strictly lower W of a preconditioner (D − W) D⁻¹ (D − W)ᵀ, numbered by the steps of a sweep. */
export interface Triangle extends Ordering, Waves {
  /** Its columns, and its rows. */
  readonly later: SparseRows;
  readonly earlier: SparseRows;
}

/** Row k of `columns` has the weights of the nodes that come after `order[k]`. */
export function triangleOf(order: Int32Array, columns: SparseRows): Triangle {
  const waves = cutWaves(order, columns);
  const ordering = toOrdering(waves.order);
  const { place: rowOfNode } = toOrdering(order);
  const offsets = new Int32Array(order.length + 1);
  const indices = new Int32Array(columns.offsets[order.length]);
  const values = new Float64Array(indices.length);
  for (let step = 0, slot = 0; step < order.length; offsets[++step] = slot) {
    const row = rowOfNode[waves.order[step]];
    for (let at = columns.offsets[row]; at < columns.offsets[row + 1]; at++, slot++) {
      indices[slot] = ordering.place[columns.indices[at]];
      values[slot] = columns.values[at];
    }
  }
  const later = { offsets, indices, values };
  return { ...waves, ...ordering, later, earlier: transpose(later, order.length) };
}

/** That of a symmetric matrix itself, which off its diagonal is −W − Wᵀ. */
export function ownTriangle(matrix: SparseRows): Triangle {
  const order = new Int32Array(rowCount(matrix));
  const offsets = new Int32Array(order.length + 1);
  const indices = new Int32Array(matrix.indices.length >> 1);
  const values = new Float64Array(indices.length);
  for (let node = 0, slot = 0; node < order.length; offsets[++node] = slot) {
    order[node] = node;
    for (let at = matrix.offsets[node]; at < matrix.offsets[node + 1]; at++) {
      if (matrix.indices[at] < node) continue;
      indices[slot] = matrix.indices[at];
      values[slot++] = -matrix.values[at];
    }
  }
  return triangleOf(order, { offsets, indices, values });
}

/** Each node goes as early as it can. Row k of `waiting` lists the nodes that must come after `order[k]`. */
function cutWaves(order: Int32Array, waiting: Pattern): Waves {
  const depths = new Int32Array(order.length);
  let count = 0;
  for (let step = 0; step < order.length; step++) {
    const next = depths[order[step]] + 1;
    count = Math.max(count, next);
    for (let at = waiting.offsets[step]; at < waiting.offsets[step + 1]; at++) {
      depths[waiting.indices[at]] = Math.max(depths[waiting.indices[at]], next);
    }
  }
  const starts = bucketOffsets(depths, count);
  const free = starts.slice();
  const byDepth = new Int32Array(order.length);
  for (let node = 0; node < order.length; node++) byDepth[free[depths[node]]++] = node;

  const [taskStarts, waveStarts, waveEnds]: number[][] = [[], [], []];
  const tasksAt = (depth: number): number => Math.ceil((starts[depth + 1] - starts[depth]) / STEPS_PER_TASK);
  for (let depth = 0; depth < count; depth++) {
    const [first, tasks] = [taskStarts.length, tasksAt(depth)];
    // A run of depths too small to share is one task.
    if (tasks === 1 && depth > 0 && tasksAt(depth - 1) === 1) continue;
    for (let task = 0; task < tasks; task++) {
      taskStarts.push(starts[depth] + Math.floor(((starts[depth + 1] - starts[depth]) * task) / tasks));
      waveStarts.push(first);
      waveEnds.push(first + tasks);
    }
  }
  return {
    order: byDepth,
    taskStarts: Int32Array.from([...taskStarts, order.length]),
    waveStarts: Int32Array.from(waveStarts),
    waveEnds: Int32Array.from(waveEnds),
  };
}

export function inOrder(values: Float64Array, order: Int32Array): Float64Array {
  const ordered = new Float64Array(order.length);
  for (let step = 0; step < order.length; step++) ordered[step] = values[order[step]];
  return ordered;
}
