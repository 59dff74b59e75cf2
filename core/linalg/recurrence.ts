import type { Monitor } from '../monitor';
import type { Dense } from './dense';
import type { Engine } from './engine';
import { RECUR } from './kernels/constants';
import { ResidentVectors } from './resident-vectors';
import type { SparseRows } from './sparse';

/** A task's rows of the result stay in the first-level cache. */
const NUMBERS_PER_TASK = 4096;

export interface Recurrence {
  /** S, with its diagonal apart. */
  readonly matrix: SparseRows & { readonly diagonal: Float64Array };
  readonly steps: number;
  /** Z is X₀ in every step, or the X before the last. */
  readonly from: 'start' | 'before';
  readonly share: number;
}

/** Steps of X ← SX + share · Z, on all threads and without leaving the kernels' memory. */
export function recur(
  engine: Engine,
  start: Dense,
  { matrix, steps, from, share }: Recurrence,
  monitor: Monitor,
): Dense {
  const { rows, columns, values } = start;
  if (values.length === 0) return start;
  using memory = new ResidentVectors(engine);
  const rowsPerTask = Math.ceil(NUMBERS_PER_TASK / columns);
  const arrays = [
    ...[matrix.offsets, matrix.indices].map((integers) => memory.integersOf(integers)),
    ...[matrix.values, matrix.diagonal, Float64Array.of(share)].map((numbers) => memory.copyOf(numbers)),
  ];
  const words = memory.integersOf(
    Int32Array.of(rows, rowsPerTask, columns, ...arrays.map(({ byteOffset }) => byteOffset)),
  );
  const blocks = [memory.copyOf(values), memory.create(values.length), memory.create(values.length)];
  const job = {
    kind: RECUR,
    taskCount: Math.ceil(rows / rowsPerTask),
    scratchBytes: 0,
    nanoseconds: (matrix.indices.length + 4 * rows) * columns,
  };
  let [x, z] = [blocks[0], blocks[0]];
  for (let step = 0; step < steps; step++) {
    const out = blocks.find((block) => block !== x && block !== z)!;
    engine.run({ ...job, operands: [words.byteOffset, x.byteOffset, z.byteOffset, out.byteOffset, 0] }, monitor);
    [x, z] = [out, from === 'before' ? x : z];
  }
  return { rows, columns, values: new Float64Array(x) };
}
