import { quantileSorted, quickselect } from 'd3-array';
import { maximum } from './largest';
import { dot, sum } from './vectors';

export function mean(values: ArrayLike<number>): number {
  return sum(values) / values.length;
}

export function meanSquare(values: Float64Array): number {
  return dot(values, values) / values.length;
}

/** With the number of values as divisor. */
export function variance(values: Float64Array): number {
  return meanSquare(less(values, mean(values)));
}

/** The z-score by these values' mean and standard deviation. Values that are all alike are only centred. */
export function zScoreBy(values: Float64Array): (value: number) => number {
  const [centre, deviation] = [mean(values), Math.sqrt(variance(values)) || 1];
  return (value) => (value - centre) / deviation;
}

export function less(values: Float64Array, centre: number): Float64Array {
  const centred = new Float64Array(values.length);
  for (let i = 0; i < values.length; i++) centred[i] = values[i] - centre;
  return centred;
}

/** Interpolates between ascending values. */
export function quantile(sorted: Float64Array, share: number): number {
  return quantileSorted(sorted as unknown as number[], share) ?? NaN;
}

/** Beyond this, selecting the middle is quicker than sorting. */
const MOST_SORTED = 1000;

export function median(values: Float64Array): number {
  if (values.length <= MOST_SORTED) return quantile(values.toSorted(), 0.5);
  const upper = values.length >> 1;
  const parted = values.slice();
  quickselect(parted as unknown as number[], upper);
  return quantile(Float64Array.of(maximum(parted.subarray(0, values.length - upper)), parted[upper]), 0.5);
}

export function clip(value: number, low: number, high: number): number {
  return value < low ? low : value > high ? high : value;
}
