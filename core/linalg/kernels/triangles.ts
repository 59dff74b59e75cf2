import { at, numberAt, setNumber } from './memory';
import { Into, multiply, multiplyTransposed } from './product';

// Products of a panel's rows in which half of a square is zero, or is the mirror of the other half.

const STRIP = 16;

/** C = A T, for `count` rows and a lower or upper triangle T. */
export function timesTriangle(isLower: bool, count: i32, width: i32, a: usize, t: usize, c: usize): void {
  for (let left = 0; left < width; left += STRIP) {
    const right = min(left + STRIP, width);
    const top = isLower ? left : 0;
    const depth = isLower ? width - left : right;
    multiply(
      Into.Set,
      count,
      right - left,
      depth,
      at(a, top),
      width,
      at(t, top * width + left),
      width,
      at(c, left),
      width,
    );
  }
}

/** C −= AᵀB in C's lower triangle, for `count` rows. What happens above it is for `mirror` to overwrite. */
export function subtractLower(c: usize, a: usize, b: usize, count: i32, width: i32): void {
  for (let top = 0; top < width; top += STRIP) {
    const bottom = min(top + STRIP, width);
    multiplyTransposed(
      Into.Subtract,
      bottom - top,
      bottom,
      count,
      at(a, top),
      width,
      b,
      width,
      at(c, top * width),
      width,
    );
  }
}

export function mirror(square: usize, width: i32): void {
  for (let i = 1; i < width; i++)
    for (let j = 0; j < i; j++) setNumber(square, j * width + i, numberAt(square, i * width + j));
}
