import { solveEach } from '../../linalg/columns';
import { BLOCK } from '../../linalg/kernels/constants';
import { argmax, indicesOfLargest } from '../../linalg/largest';
import { addSparse, sparseDot } from '../../linalg/sparse';
import { weightedDot } from '../../linalg/vectors';
import { measurementRow } from '../../model/measurements';
import type { Tracker } from '../../model/tracker';
import type { Problem } from '../problem';

/** How many candidates may be verified: at the start, for each further pick, and at most before one pick. */
const ALLOWANCE = { initial: 96, perPick: 3, atOnce: 48 };
/**
 * A sketch's errors stay while the gains shrink, which on a mesh they do many times over. It is made again once the
 * leaders' estimates are off by this share, but not within a few picks, whose solves cost as much.
 */
const STALE = { error: 0.4, picks: 5 };

/**
 * Where d and q are sketched, picks come only from candidates whose own have been computed by a solve. The tracker's
 * updates are exact, so a candidate stays verified.
 */
export class Shortlist {
  private readonly verified: Uint8Array;
  private allowance = ALLOWANCE.initial;
  private picksOnSketch = 0;

  constructor(
    private readonly problem: Problem,
    private readonly tracker: Tracker,
  ) {
    this.verified = new Uint8Array(problem.variances.length);
  }

  /** Verifies the leaders while an estimate beats every verified score. Unverified candidates end as −∞. */
  verifiedScores(score: () => Float64Array): Float64Array {
    this.allowance += ALLOWANCE.perPick;
    this.picksOnSketch++;
    for (let spent = 0; ; spent += BLOCK) {
      const scores = score();
      const estimates = scores.map((value, candidate) => (this.verified[candidate] ? -Infinity : value));
      const leaders = indicesOfLargest(estimates, BLOCK);
      scores.forEach((_, candidate) => this.verified[candidate] || (scores[candidate] = -Infinity));
      const best = scores[argmax(scores)] ?? -Infinity;
      const mayGoOn = best === -Infinity || (this.allowance >= BLOCK && spent < ALLOWANCE.atOnce);
      if (!mayGoOn || !(estimates[leaders[0]] > best)) return scores;
      if (this.verify(leaders) > STALE.error && this.picksOnSketch > STALE.picks) this.sketchAgain();
    }
  }

  forget(): void {
    this.verified.fill(0);
  }

  private sketchAgain(): void {
    const { tracker } = this;
    // The objective goes on falling by exactly the gains.
    const { objective } = tracker;
    tracker.refresh();
    tracker.objective = objective;
    this.forget();
    this.allowance = Math.max(this.allowance, ALLOWANCE.atOnce);
    this.picksOnSketch = 0;
  }

  /** Returns how far the estimates of q were off, as a share of the true ones. */
  private verify(candidates: readonly number[]): number {
    let [error, total] = [0, 0];
    const { measurements, importances, monitor } = this.problem;
    const { tracker } = this;
    const fill = (column: Float64Array, candidate: number): void =>
      addSparse(column, 1, measurementRow(measurements, candidate));
    const use = (column: Float64Array, candidate: number): void => {
      const q = weightedDot(column, column, importances);
      error += Math.abs(tracker.q[candidate] - q);
      total += q;
      tracker.d[candidate] = sparseDot(measurementRow(measurements, candidate), column);
      tracker.q[candidate] = q;
      this.verified[candidate] = 1;
    };
    solveEach(tracker.solver, candidates, { fill, use }, monitor);
    this.allowance -= BLOCK;
    return error / total;
  }
}
