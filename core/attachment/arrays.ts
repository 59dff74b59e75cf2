import { indicesOfLargest } from '../linalg/largest';

/** The whole numbers from `start` up to, but without, `end`. */
export function range(start: number, end: number): Int32Array {
  const numbers = new Int32Array(end - start);
  for (let k = 0; k < numbers.length; k++) numbers[k] = start + k;
  return numbers;
}

export function pick(values: Float64Array, positions: ArrayLike<number>): Float64Array {
  const picked = new Float64Array(positions.length);
  for (let k = 0; k < picked.length; k++) picked[k] = values[positions[k]];
  return picked;
}

export function concatenate(parts: readonly ArrayLike<number>[]): Float64Array {
  const whole = new Float64Array(parts.reduce((total, part) => total + part.length, 0));
  let filled = 0;
  for (const part of parts) {
    whole.set(part, filled);
    filled += part.length;
  }
  return whole;
}

/** The positions of the `count` largest positive scores, largest first. */
export function largestPositions(scores: Float64Array, count: number): number[] {
  return indicesOfLargest(scores, count).filter((position) => scores[position] > 0);
}
