import { addScaled, at, clear, dot, numberAt, scale, setNumber } from './memory';

/** Replaces the lower triangle by its Cholesky factor. Returns the first column with no positive pivot, or −1. */
export function factorSquare(square: usize, width: i32): i32 {
  let failed = -1;
  for (let j = 0; j < width; j++) {
    const pivotRow = at(square, j * width);
    let pivot = numberAt(pivotRow, j) - dot(pivotRow, pivotRow, j);
    if (!(pivot > 0)) {
      // Carry on, so that the threads that wait for this panel finish.
      if (failed < 0) failed = j;
      pivot = 1;
    }
    const root = sqrt(pivot);
    setNumber(pivotRow, j, root);
    for (let i = j + 1; i < width; i++) {
      const row = at(square, i * width);
      setNumber(row, j, (numberAt(row, j) - dot(row, pivotRow, j)) / root);
    }
  }
  return failed;
}

/** T = L⁻¹ for the lower triangle L, with zeros above. */
export function invertTriangle(triangle: usize, width: i32, inverse: usize): void {
  for (let i = 0; i < width; i++) {
    const row = at(inverse, i * width);
    clear(row, width);
    setNumber(row, i, 1);
    for (let j = 0; j < i; j++) addScaled(row, -numberAt(triangle, i * width + j), at(inverse, j * width), j + 1);
    scale(row, 1 / numberAt(triangle, i * width + i), i + 1);
  }
}

export function transpose(block: usize, rows: i32, columns: i32, out: usize): void {
  for (let j = 0; j < columns; j++) {
    for (let i = 0; i < rows; i++) setNumber(out, j * rows + i, numberAt(block, i * columns + j));
  }
}

export function copy(from: usize, count: i32, to: usize): void {
  let i = 0;
  for (; i + 2 <= count; i += 2) v128.store(at(to, i), v128.load(at(from, i)));
  if (i < count) setNumber(to, i, numberAt(from, i));
}
