import { toOrdering, type Ordering } from '../cholesky/elimination-tree';
import { bucketOffsets, transpose, type Pattern, type SparseRows } from '../sparse';

/** In links. A step costs as much as a few more. */
const WORK = { ofTask: 3000, ofStep: 6 };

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

/** That of a symmetric matrix itself, which off its diagonal is −W − Wᵀ. Its nodes go by colour, for few and wide waves. */
export function ownTriangle(matrix: SparseRows): Triangle {
  const colours = greedyColours(matrix);
  const { order } = byKey(colours);
  const offsets = new Int32Array(order.length + 1);
  const indices = new Int32Array(matrix.indices.length >> 1);
  const values = new Float64Array(indices.length);
  for (let step = 0, slot = 0; step < order.length; offsets[++step] = slot) {
    const node = order[step];
    for (let at = matrix.offsets[node]; at < matrix.offsets[node + 1]; at++) {
      if (colours[matrix.indices[at]] < colours[node]) continue;
      indices[slot] = matrix.indices[at];
      values[slot++] = -matrix.values[at];
    }
  }
  return triangleOf(order, { offsets, indices, values });
}

/** Each node takes the lowest number that no neighbour has. */
function greedyColours({ offsets, indices }: Pattern): Int32Array {
  const colours = new Int32Array(offsets.length - 1);
  const lastSeenBy = new Int32Array(offsets.length).fill(-1);
  for (let node = 0; node < colours.length; node++) {
    for (let at = offsets[node]; at < offsets[node + 1]; at++)
      if (indices[at] < node) lastSeenBy[colours[indices[at]]] = node;
    while (lastSeenBy[colours[node]] === node) colours[node]++;
  }
  return colours;
}

/** The nodes by rising key, and where each key starts among them. */
function byKey(keys: Int32Array): { order: Int32Array; starts: Int32Array } {
  const starts = bucketOffsets(keys, 1 + keys.reduce((most, key) => Math.max(most, key), 0));
  const free = starts.slice();
  const order = new Int32Array(keys.length);
  for (let node = 0; node < keys.length; node++) order[free[keys[node]]++] = node;
  return { order, starts };
}

/** Each node goes as early as it can. Row k of `waiting` lists the nodes that must come after `order[k]`. */
function cutWaves(order: Int32Array, { offsets, indices }: Pattern): Waves {
  const depths = new Int32Array(order.length);
  const work = new Int32Array(order.length).fill(WORK.ofStep);
  for (let step = 0; step < order.length; step++) {
    const next = depths[order[step]] + 1;
    work[order[step]] += offsets[step + 1] - offsets[step];
    for (let at = offsets[step]; at < offsets[step + 1]; at++) {
      depths[indices[at]] = Math.max(depths[indices[at]], next);
      work[indices[at]]++;
    }
  }
  const { order: byDepth, starts } = byKey(depths);

  const [taskStarts, waveStarts, waveEnds]: number[][] = [[], [], []];
  for (let depth = 0, wasAlone = false; depth < starts.length - 1; depth++) {
    const cuts = [starts[depth]];
    for (let step = starts[depth], done = 0; step < starts[depth + 1]; done += work[byDepth[step++]]) {
      if (done < WORK.ofTask) continue;
      cuts.push(step);
      done = 0;
    }
    // A run of depths too small to share is one task.
    if (wasAlone && cuts.length === 1) continue;
    wasAlone = cuts.length === 1;
    const first = taskStarts.length;
    for (const cut of cuts) {
      taskStarts.push(cut);
      waveStarts.push(first);
      waveEnds.push(first + cuts.length);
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
