import { clip } from '../linalg/statistics';

const MOST_GRID_POINTS = 101;

/** The values that a prediction may take. */
export interface ValueScale {
  readonly low: number;
  readonly high: number;
  /** Present when the values are `origin` plus multiples of `step`. */
  readonly grid?: { readonly origin: number; readonly step: number };
}

/** Ratings are `bounded` by the least and greatest that were given. Any values may lie on a grid. */
export function findScale(values: Float64Array, bounded: boolean): ValueScale {
  const distinct = Float64Array.from(new Set(values)).sort();
  const [origin, last] = [distinct[0], distinct[distinct.length - 1]];
  const bounds = bounded ? { low: origin, high: last } : { low: -Infinity, high: Infinity };
  // A few values lie on some grid by chance; repeats show that the grid is real.
  if (distinct.length < 2 || distinct.length > values.length / 2) return bounds;
  const step = distinct.subarray(1).reduce((least, value, k) => Math.min(least, value - distinct[k]), Infinity);
  const grid = { origin, step };
  const onGrid = distinct.every((value) => Math.abs(roundTo(grid, value) - value) < 1e-6 * step);
  return onGrid && (last - origin) / step < MOST_GRID_POINTS ? { ...bounds, grid } : bounds;
}

function roundTo({ origin, step }: NonNullable<ValueScale['grid']>, value: number): number {
  return origin + step * Math.floor((value - origin) / step + 0.5);
}

export function onScale({ low, high, grid }: ValueScale, value: number, rounded = false): number {
  return clip(rounded && grid ? roundTo(grid, value) : value, low, high);
}
