import { range } from 'd3-array';
import type { Monitor } from '../monitor';
import { zeros, type Dense } from './dense';
import type { Engine } from './engine';
import { RECUR } from './kernels/constants';
import { ResidentVectors } from './resident-vectors';
import { rowCount, type SparseRows } from './sparse';

/** A task's rows of the result stay in the first-level cache. */
const NUMBERS_PER_TASK = 4096;

export interface Recurrence {
  /** S, with any diagonal apart. It is square, but for a single step without diagonal or share. */
  readonly matrix: SparseRows & { readonly diagonal?: Float64Array };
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
  const { columns, values } = start;
  const rows = rowCount(matrix);
  if (rows * columns === 0) return zeros(rows, columns);
  using memory = new ResidentVectors(engine);
  const rowsPerTask = Math.ceil(NUMBERS_PER_TASK / columns);
  const arrays = [
    ...[matrix.offsets, matrix.indices].map((integers) => memory.integersOf(integers)),
    ...[matrix.values, Float64Array.of(share), matrix.diagonal].map((numbers) => numbers && memory.copyOf(numbers)),
  ];
  const words = memory.integersOf(
    Int32Array.of(rows, rowsPerTask, columns, ...arrays.map((array) => array?.byteOffset ?? 0)),
  );
  const blocks = [memory.copyOf(values), ...range(Math.min(2, steps)).map(() => memory.create(rows * columns))];
  const job = {
    kind: RECUR,
    taskCount: Math.ceil(rows / rowsPerTask),
    scratchBytes: 0,
    nanoseconds: (matrix.indices.length + 4 * rows) * columns,
  };
  let [x, z] = [blocks[0], blocks[0]];
  for (let step = 0; step < steps; step++) {
    const out = blocks.find((block) => block !== x && block !== z)!;
    engine.run(
      { ...job, operands: [words.byteOffset, x.byteOffset, share ? z.byteOffset : 0, out.byteOffset, 0] },
      monitor,
    );
    [x, z] = [out, from === 'before' ? x : z];
  }
  return { rows, columns, values: new Float64Array(x) };
}
