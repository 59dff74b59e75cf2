import { addProduct, addScaled, at, intAt, numberAt } from './memory';

/** Sizes and addresses, in the order in which ../recurrence.ts writes them. */
@unmanaged
class Step {
  rows: i32;
  rowsPerTask: i32;
  width: i32;
  offsets: usize;
  indices: usize;
  values: usize;
  /** Where the multiple of z is. */
  share: usize;
  /** Or 0. */
  diagonal: usize;
}

/** One task's rows of out = Sx + share · z, for compressed sparse rows S and row-major blocks. z may be 0. */
export function runRecurrence(task: i32, structure: usize, x: usize, z: usize, out: usize): void {
  const step = changetype<Step>(structure);
  const width = step.width;
  const indices = step.indices;
  const values = step.values;
  const diagonal = step.diagonal;
  const start = task * step.rowsPerTask;
  const rows = min(step.rowsPerTask, step.rows - start);
  memory.fill(at(out, start * width), 0, at(0, rows * width));
  for (let row = start; row < start + rows; row++) {
    const own = at(out, row * width);
    const end = intAt(step.offsets, row + 1);
    let entry = intAt(step.offsets, row);
    for (; entry + 4 <= end; entry += 4)
      inline.always(addFourRows(own, at(values, entry), indices + ((entry as usize) << 2), x, width));
    for (; entry < end; entry++)
      inline.always(addScaled(own, numberAt(values, entry), at(x, intAt(indices, entry) * width), width));
    if (diagonal) inline.always(addScaled(own, numberAt(diagonal, row), at(x, row * width), width));
  }
  if (z) addScaled(at(out, start * width), numberAt(step.share, 0), at(z, start * width), rows * width);
}

/** Rows of x lie far apart. Each is read once from end to end, which the processor foresees, and four overlap their waits. */
function addFourRows(out: usize, factors: usize, rows: usize, x: usize, width: i32): void {
  const a = at(x, intAt(rows, 0) * width);
  const b = at(x, intAt(rows, 1) * width);
  const c = at(x, intAt(rows, 2) * width);
  const d = at(x, intAt(rows, 3) * width);
  const ofA = v128.load64_splat(factors);
  const ofB = v128.load64_splat(factors, 8);
  const ofC = v128.load64_splat(factors, 16);
  const ofD = v128.load64_splat(factors, 24);
  const last = at(0, width - 1);
  let i: usize = 0;
  do {
    const half = addProduct(addProduct(v128.load(out + i), ofA, v128.load(a + i)), ofB, v128.load(b + i));
    const total = addProduct(addProduct(half, ofC, v128.load(c + i)), ofD, v128.load(d + i));
    if (i < last) v128.store(out + i, total);
    else v128.store64_lane(out + i, total, 0);
    i += 16;
  } while (i <= last);
}
