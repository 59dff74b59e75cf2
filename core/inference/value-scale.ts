import { median } from '../linalg/statistics';
import { extent } from 'd3-array';

/** A scale on which the readings may be closer to Gaussian. */
export interface ValueScale {
  readonly logarithmic: boolean;
  /** Of log(value + shift). */
  readonly shift?: number;
  forward(value: number): number;
  back(latent: number): number;
  /** The mean of a value whose latent one is normal. */
  expected(mean: number, variance: number): number;
  /** log of the derivative of `back` at this value. */
  logSlope(value: number): number;
}

export const plainScale: ValueScale = {
  logarithmic: false,
  forward: (value) => value,
  back: (latent) => latent,
  expected: (mean) => mean,
  logSlope: () => 0,
};

/** The shifts of log(value + shift) that are tried, as shares of the median reading. */
const SHIFTS = [0, 0.3];
/** Over a narrower range the logarithm is as good as a straight line. */
const LEAST_RATIO = 2;
/** A lognormal mean hangs on its far tail, of which the readings say little past this variance. */
const MOST_LOG_VARIANCE = 3;

/** The plain scale and, for readings that are never negative, logarithms. The median is that of the `sample`. */
export function scalesFor(values: Float64Array, sample: Float64Array): ValueScale[] {
  const [least, most] = extent(values) as [number, number];
  const positive = (sample.some((value) => value > 0) ? sample : values).filter((value) => value > 0);
  const shifts = least < 0 || most <= LEAST_RATIO * least ? [] : SHIFTS.map((share) => share * median(positive));
  return [plainScale, ...shifts.filter((shift) => least + shift > 0).map(logScale)];
}

function logScale(shift: number): ValueScale {
  const forward = (value: number): number => (value + shift > 0 ? Math.log(value + shift) : -Infinity);
  const back = (latent: number): number => Math.max(0, Math.min(Number.MAX_VALUE, Math.exp(latent)) - shift);
  const expected = (mean: number, variance: number): number => back(mean + Math.min(variance, MOST_LOG_VARIANCE) / 2);
  return { logarithmic: true, shift, forward, back, expected, logSlope: forward };
}
