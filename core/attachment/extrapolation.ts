// Nothing in the data says what happens beyond them: the value may level off, or go on at any slope that it has within
// them. An interval for a newcomer out there holds both.
import { mean, quantile } from '../linalg/statistics';
import { addScaled } from '../linalg/vectors';
import { remembered } from './arrays';
import type { Row } from './encoding';
import type { AttributeRanges, Excess } from './ranges';

/** At how many training arrivals the slopes are measured. */
export const SLOPE_SAMPLE = 200;

/** What the value would gain over some excesses at each of the measured slopes. Absent without any. */
export type Extrapolate = (excesses: readonly Excess[]) => Float64Array | undefined;

/** Slopes are finite differences of `predict` at the `sample`, over a standard deviation toward the mean. */
export function extrapolation(
  sample: readonly Row[],
  ranges: AttributeRanges,
  predict: (rows: readonly Row[]) => Float64Array,
): Extrapolate {
  let unmoved: Float64Array | undefined;
  const slopesOf = remembered((attribute: number) => {
    const cells = sample.map((row) => row[attribute] as number);
    const [middle, deviation] = [mean(cells.filter(Number.isFinite)), ranges.deviationOf(attribute)];
    const steps = cells.map((cell) => (cell > middle ? -deviation : deviation));
    const moved = predict(sample.map((row, at) => row.with(attribute, cells[at] + steps[at])));
    const start = (unmoved ??= predict(sample));
    return moved.map((value, at) => (value - start[at]) / (steps[at] || 1));
  });
  return (excesses) => {
    if (excesses.length === 0) return undefined;
    const gains = new Float64Array(sample.length);
    for (const { attribute, given, nearest } of excesses) addScaled(gains, given - nearest, slopesOf(attribute));
    return gains;
  };
}

/** How far an interval of that half-width must reach down and up. The gains' spread and the error add in squares. */
export function reachWith(gains: Float64Array, halfWidth: number, level: number): [number, number] {
  const sorted = gains.toSorted();
  const [low, middle, high] = [(1 - level) / 2, 0.5, (1 + level) / 2].map((share) => quantile(sorted, share));
  return [
    Math.max(halfWidth, Math.hypot(halfWidth, middle - low) - middle),
    Math.max(halfWidth, Math.hypot(halfWidth, high - middle) + middle),
  ];
}
