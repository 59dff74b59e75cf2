import { sum } from '../linalg/vectors';
import type { Random } from '../random';

/** The part of a node's odds of being drawn that is the same for all, so that no model can hide a node from an audit. */
const EVEN_SHARE = 0.2;

/**
 * Each node's odds of being drawn, with a mean of 1. They follow the standard deviation of its estimate, as Neyman's
 * allocation does: a few large values carry a skewed sum, and an even sample mostly misses them.
 */
export function oddsFrom(deviations: Float64Array): Float64Array {
  const mean = sum(deviations) / deviations.length;
  const usable = mean > 0 && Number.isFinite(mean);
  return deviations.map((deviation) => (usable ? EVEN_SHARE + ((1 - EVEN_SHARE) * deviation) / mean : 1));
}

/**
 * Pareto sampling without replacement: the places of the `size` least keys u / (1 − u) / odds, least first. Any first
 * few are such a sample too, so an audit may stop early. Equal odds give a simple random sample.
 */
export function drawSample(odds: Float64Array, size: number, random: Random): number[] {
  const keys = odds.map((own) => (1 / (1 - random()) - 1) / own);
  const highest = keys.toSorted()[Math.min(size, keys.length) - 1];
  const drawn: number[] = [];
  keys.forEach((key, place) => key <= highest && drawn.push(place));
  return drawn.sort((one, other) => keys[one] - keys[other]).slice(0, size);
}
