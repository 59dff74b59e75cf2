import { BLOCK } from '../../linalg/kernels/constants';
import { evenSample } from '../../linalg/principal-components';
import { Ranking } from '../../linalg/ranking';
import { clip } from '../../linalg/statistics';
import type { Tracker } from '../../model/tracker';

/** A candidate whose columns are at hand is taken if no other promises this share more. Most are picked anyway. */
const SLACK = 0.04;
/** Typical candidates are many and nearly alike, so the very best is not worth further solves. */
const TYPICAL_SLACK = 0.3;
/**
 * Under the views the leaders are alike in their features, and all fall with the first of them. So this many places of a
 * block go to an even sample of those within the slack, which halves the solves.
 */
const VARIED = { places: 5, sample: 4096 };
/** The most blocks that are solved for before one pick. */
const MOST_ROUNDS = 3;
/**
 * A sketch's errors stay while the gains shrink, which on a mesh they do many times over. It is made again once the
 * leaders' estimates are off by this share, but not within a few picks, whose solves cost as much.
 */
const STALE = { error: 0.4, picks: 5 };
/** What a pick may leave wrong in the tracked gains, as a share of the slack times the mean variance, which few gains fall below. */
const TRACKING_ERROR = 0.25;

/**
 * Where d and q are sketched, picks come only from candidates whose own have been computed by a solve. The tracker's
 * updates are nearly exact, so a candidate stays verified. Where they are exact, it only lets picks share their solves.
 */
export class Shortlist {
  private readonly verified = new Set<number>();
  /** The best of many noisy estimates is too high. This is what the last leaders proved worth, as a share of it. */
  private trust = 1;
  private picksOnSketch = 0;

  constructor(
    private readonly tracker: Tracker,
    private readonly variances: Float64Array,
    private readonly totalImportance: number,
    private readonly prefersTypical = false,
  ) {}

  /** A candidate with nearly the highest score, whose columns are prepared; −1 if all scores are −∞. */
  choose(score: () => Float64Array): number {
    const { verified, tracker, slack } = this;
    this.picksOnSketch++;
    let scores = score();
    for (let round = 0; ; round++) {
      const held = [...verified].filter((candidate) => tracker.columns.has(candidate) && scores[candidate] > -Infinity);
      const best = held.reduce((a, b) => (scores[b] > scores[a] ? b : a), held[0] ?? -1);
      const bestScore = scores[best] ?? -Infinity;
      // Dividing the few verified scores ranks as multiplying all the others would.
      for (const candidate of verified) scores[candidate] /= this.trust;
      for (const candidate of held) scores[candidate] = -Infinity;
      let leaders = new Ranking(tracker.solver.engine, scores).indicesOfLargest(BLOCK);
      if (leaders.length === 0) return best;
      if (best >= 0 && (round >= MOST_ROUNDS || bestScore >= (1 - slack) * this.trust * scores[leaders[0]]))
        return best;
      if (this.prefersTypical) leaders = varied(leaders, scores);
      const fresh = leaders.filter((candidate) => !verified.has(candidate));
      const promised = scores[fresh[0]];
      if (this.verify(leaders) > STALE.error && this.picksOnSketch > STALE.picks) {
        this.sketchAgain();
        round = -1;
      }
      scores = score();
      const proved = Math.max(...fresh.map((candidate) => scores[candidate]));
      if (promised > 0 && round >= 0) this.trust = clip(proved / promised, 0.1, 1);
    }
  }

  forget(): void {
    this.verified.clear();
    this.trust = 1;
  }

  private get slack(): number {
    return this.prefersTypical ? TYPICAL_SLACK : SLACK;
  }

  private sketchAgain(): void {
    const { tracker } = this;
    // The objective goes on falling by exactly the gains.
    const { objective } = tracker;
    tracker.refresh();
    tracker.objective = objective;
    this.forget();
    this.picksOnSketch = 0;
  }

  /** Returns how far the estimates of q were off, as a share of the true ones. */
  private verify(candidates: readonly number[]): number {
    const { columns, d, q, objective } = this.tracker;
    const gain = Math.max(...candidates.map((candidate) => q[candidate] / (this.variances[candidate] + d[candidate])));
    const tolerance = clip((TRACKING_ERROR * this.slack * objective) / this.totalImportance / gain || 0, 1e-10, 1e-3);
    columns.prepare(
      candidates.filter((candidate) => !columns.has(candidate)),
      tolerance,
    );
    let [error, total] = [0, 0];
    for (const candidate of candidates.filter((candidate) => columns.has(candidate))) {
      const own = columns.measure(candidate);
      error += Math.abs(q[candidate] - own.q);
      total += own.q;
      d[candidate] = own.d;
      q[candidate] = own.q;
      this.verified.add(candidate);
    }
    return error / total;
  }
}

function varied(leaders: readonly number[], scores: Float64Array): number[] {
  const bar = (1 - TYPICAL_SLACK) * scores[leaders[0]];
  const near = evenSample(scores.length, VARIED.sample).filter((candidate) => scores[candidate] >= bar);
  const sample = Array.from(evenSample(near.length, VARIED.places), (at) => near[at]);
  return [...new Set([leaders[0], ...sample, ...leaders])].slice(0, BLOCK);
}
