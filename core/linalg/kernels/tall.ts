import { addScaled, at, dot, numberAt, setNumber } from './memory';

// A tall row-major G against one vector x with a number for each row, and a short one s with a number for each column.

/** s += Gᵀx */
export function projectOnTall(g: usize, rows: i32, width: i32, x: usize, s: usize): void {
  for (let i = 0; i < rows; i++) {
    const factor = numberAt(x, i);
    if (factor != 0) inline.always(addScaled(s, factor, at(g, i * width), width));
  }
}

/** x += Gs */
export function expandFromTall(g: usize, rows: i32, width: i32, x: usize, s: usize): void {
  for (let i = 0; i < rows; i++) setNumber(x, i, numberAt(x, i) + inline.always(dot(at(g, i * width), s, width)));
}

/** G −= (ofX · x + ofOwn · Gs) sᵀ */
export function shearTall(g: usize, rows: i32, width: i32, x: usize, s: usize, ofX: f64, ofOwn: f64): void {
  for (let i = 0; i < rows; i++) {
    const row = at(g, i * width);
    const pull = ofX * numberAt(x, i) + ofOwn * inline.always(dot(row, s, width));
    inline.always(addScaled(row, -pull, s, width));
  }
}
