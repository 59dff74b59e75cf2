import type { SparseRows } from '../../linalg/sparse';
import { measurementRow, type Observation } from '../../model/measurements';
import type { Model } from '../../model/model';
import type { Monitor } from '../../monitor';

/** Which rows of C to observe so that tr WΣ is least. */
export interface Problem {
  readonly model: Model;
  /** C. Absent, the candidates are the nodes. */
  readonly rows?: SparseRows;
  /** The diagonal of W. */
  readonly importances?: Float64Array;
  /** Each candidate's noise variance. */
  readonly variances: Float64Array;
  /** The candidates that were observed before the first pick. */
  readonly observed: readonly number[];
  readonly monitor: Monitor;
}

export function observationsOf({ rows, variances }: Problem, candidates: readonly number[]): Observation[] {
  return candidates.map((candidate) => ({ row: measurementRow(rows, candidate), variance: variances[candidate] }));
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
