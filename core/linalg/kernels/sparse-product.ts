import { addProduct, addScaled, at, clear, intAt, numberAt } from './memory';

/** C = SB, for compressed sparse rows S and a row-major B of `width` columns. Eight sums at a time stay in registers. */
export function multiplySparse(
  rows: i32,
  offsets: usize,
  indices: usize,
  values: usize,
  b: usize,
  width: i32,
  c: usize,
): void {
  const blocked = width & ~7;
  for (let row = 0; row < rows; row++) {
    const start = intAt(offsets, row);
    const end = intAt(offsets, row + 1);
    const out = at(c, row * width);
    for (let column = 0; column < blocked; column += 8) {
      let first = f64x2.splat(0);
      let second = first;
      let third = first;
      let fourth = first;
      for (let entry = start; entry < end; entry++) {
        const factor = v128.load64_splat(at(values, entry));
        const from = at(b, intAt(indices, entry) * width + column);
        first = addProduct(first, factor, v128.load(from));
        second = addProduct(second, factor, v128.load(from, 16));
        third = addProduct(third, factor, v128.load(from, 32));
        fourth = addProduct(fourth, factor, v128.load(from, 48));
      }
      v128.store(at(out, column), first);
      v128.store(at(out, column), second, 16);
      v128.store(at(out, column), third, 32);
      v128.store(at(out, column), fourth, 48);
    }
    if (blocked == width) continue;
    clear(at(out, blocked), width - blocked);
    for (let entry = start; entry < end; entry++) {
      const from = at(b, intAt(indices, entry) * width + blocked);
      addScaled(at(out, blocked), numberAt(values, entry), from, width - blocked);
    }
  }
}

/** Sizes and addresses, in the order in which ../recurrence.ts writes them. */
@unmanaged
class Recurrence {
  rows: i32;
  rowsPerTask: i32;
  width: i32;
  offsets: usize;
  indices: usize;
  values: usize;
  diagonal: usize;
  /** Where the multiple of z is. */
  share: usize;
}

/** One task's rows of out = Sx + share · z. */
export function runRecurrence(task: i32, structure: usize, x: usize, z: usize, out: usize): void {
  const step = changetype<Recurrence>(structure);
  const width = step.width;
  const start = task * step.rowsPerTask;
  const rows = min(step.rowsPerTask, step.rows - start);
  const offsets = step.offsets + ((start as usize) << 2);
  multiplySparse(rows, offsets, step.indices, step.values, x, width, at(out, start * width));
  for (let row = start; row < start + rows; row++)
    addScaled(at(out, row * width), numberAt(step.diagonal, row), at(x, row * width), width);
  addScaled(at(out, start * width), numberAt(step.share, 0), at(z, start * width), rows * width);
}
