import { bucketOffsets, type Pattern } from '../sparse';

const STEPS_PER_TASK = 256;

/** Steps of a triangular sweep in tasks. Those of one wave need only earlier waves, so threads can share them. */
export interface Waves {
  /** Each step's node. */
  readonly order: Int32Array;
  /** One more entry than there are tasks. */
  readonly taskStarts: Int32Array;
  /** For each task, the first of its wave and the one after its last. */
  readonly waveStarts: Int32Array;
  readonly waveEnds: Int32Array;
}

/** Each node goes as early as it can. Row k of `waiting` lists the nodes that must come after `order[k]`. */
export function cutWaves(order: Int32Array, waiting: Pattern): Waves {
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
