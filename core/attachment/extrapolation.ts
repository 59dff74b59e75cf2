// Nothing in the data says what happens beyond them: the value may level off, go on at any slope that it has within
// them, or do something new. An interval for a newcomer out there allows for all three.
import { mean, quantile } from '../linalg/statistics';
import { addScaled } from '../linalg/vectors';
import { remembered } from './arrays';
import type { Row } from './encoding';
import type { AttributeRanges, Excess } from './ranges';

/** At how many training arrivals the slopes are measured. */
export const SLOPE_SAMPLE = 200;

/**
 * In standard deviations of the attributes, how soon the value forgets what it was at the edge of the data. Chosen on
 * four sets, so that the worst end of any attribute is covered about 80% of the time; slopes alone give that on average.
 */
const CORRELATION_LENGTH = 0.5;

export interface Extrapolation {
  /** What the value would gain on the way out, at each of the measured slopes. */
  readonly gains: Float64Array;
  /** √(2 − 2 exp(−distance / correlation length)): how far an Ornstein–Uhlenbeck process of variance 1 moves on the way. */
  readonly novelty: number;
}

/** Gives nothing without an excess. */
export type Extrapolate = (excesses: readonly Excess[]) => Extrapolation | undefined;

/** Slopes are finite differences of `predict` at the `sample`, over a standard deviation toward the mean. */
export function extrapolator(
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
    const distance = Math.hypot(...excesses.map(({ deviations }) => deviations));
    return { gains, novelty: Math.sqrt(2 - 2 * Math.exp(-distance / CORRELATION_LENGTH)) };
  };
}

/**
 * How far the interval must reach down and up, from the half-widths within the data and of the plain mean. Those two
 * and the spread of the gains add in squares.
 */
export function reachOf(
  { gains, novelty }: Extrapolation,
  halfWidths: { within: number; plain: number },
  level: number,
): [number, number] {
  const halfWidth = Math.hypot(halfWidths.within, novelty * halfWidths.plain);
  const sorted = gains.toSorted();
  const [low, middle, high] = [(1 - level) / 2, 0.5, (1 + level) / 2].map((share) => quantile(sorted, share));
  return [
    Math.max(halfWidth, Math.hypot(halfWidth, middle - low) - middle),
    Math.max(halfWidth, Math.hypot(halfWidth, high - middle) + middle),
  ];
}
