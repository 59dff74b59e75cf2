import { drawSample } from '../../../core/audit/draw';
import { sum } from '../../../core/linalg/vectors';

/** One audit of a population with these values, of which the model expects those. */
export function sampleOf(values, expected, size, random, odds = new Float64Array(values.length).fill(1)) {
  const places = drawSample(odds, size, random);
  return {
    places,
    draws: places.map((at) => ({ value: values[at], expected: expected[at], odds: odds[at] })),
    population: values.length,
    expected: { total: sum(expected), highest: Math.max(...expected) },
    known: 0,
  };
}

/** The share of intervals that hold the total, and their mean width over that of a plain sample's normal interval. */
export function tryOut(values, size, estimate, runs = 400) {
  const [total, count] = [sum(values), values.length];
  const deviation = Math.sqrt(sum(values.map((value) => (value - total / count) ** 2)) / (count - 1));
  const plain = 2 * 1.96 * deviation * count * Math.sqrt((1 - size / count) / size);
  const intervals = Array.from({ length: runs }, estimate);
  return {
    coverage: intervals.filter(({ lower, upper }) => lower <= total && total <= upper).length / runs,
    width: sum(intervals.map(({ lower, upper }) => upper - lower)) / runs / plain,
    bias: (sum(intervals.map((interval) => interval.estimate)) / runs - total) / plain,
  };
}
