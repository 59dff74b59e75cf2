import { measurementRow, type Observation } from '../../model/measurements';
import type { Problem } from '../problem';

export function observationsOf({ measurements, variances }: Problem, candidates: readonly number[]): Observation[] {
  return candidates.map((candidate) => ({
    row: measurementRow(measurements, candidate),
    variance: variances[candidate],
  }));
}

/** Scores that differ by less than this share are equal. */
const TIE = 1e-9;

/**
 * The first candidate whose score equals the highest, or −1 if all are −∞. Where scores are falls in an `objective`,
 * and the best takes nearly all of it, ties are judged by what is left.
 */
export function firstBest(scores: Float64Array, objective: number = Infinity): number {
  let best = -Infinity;
  for (let candidate = 0; candidate < scores.length; candidate++)
    if (scores[candidate] > best) best = scores[candidate];
  if (best === -Infinity) return -1;
  const enough = best - TIE * Math.min(Math.abs(best), Math.abs(objective - best));
  let candidate = 0;
  while (!(scores[candidate] >= enough)) candidate++;
  return candidate;
}
