import { indicesOfLargest } from '../linalg/largest';
import { pooledFloats } from './pool';

/** The whole numbers from `start` up to, but without, `end`. */
export function range(start: number, end: number): Int32Array {
  const numbers = new Int32Array(end - start);
  for (let k = 0; k < numbers.length; k++) numbers[k] = start + k;
  return numbers;
}

export function pick(values: Float64Array, positions: ArrayLike<number>): Float64Array {
  const picked = pooledFloats(positions.length);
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

/** How much of each buffer that `appended` made is in use. */
const filledLengths = new WeakMap<ArrayBufferLike, number>();

/** A longer array, in amortised constant time. It may share memory with `values`, so neither may be written to. */
export function appended(values: Float64Array, ...more: number[]): Float64Array {
  const length = values.length + more.length;
  const isWhole = values.byteOffset === 0 && filledLengths.get(values.buffer) === values.length;
  const hasRoom = isWhole && values.buffer.byteLength >= length * values.BYTES_PER_ELEMENT;
  const longer = new Float64Array(hasRoom ? values.buffer : new Float64Array(2 * length).buffer, 0, length);
  if (!hasRoom) longer.set(values);
  longer.set(more, values.length);
  filledLengths.set(longer.buffer, length);
  return longer;
}

/** The positions of the `count` largest positive scores, largest first. */
export function largestPositions(scores: Float64Array, count: number): number[] {
  return indicesOfLargest(scores, count).filter((position) => scores[position] > 0);
}

export function remembered<Key, Value>(compute: (key: Key) => Value): (key: Key) => Value {
  const known = new Map<Key, Value>();
  return (key) => {
    let value = known.get(key);
    if (value === undefined) known.set(key, (value = compute(key)));
    return value;
  };
}
