import { SondeError } from '../../errors';
import { BLOCK } from '../../linalg/kernels/constants';
import { argmax, indicesOfLargest } from '../../linalg/largest';
import { sum } from '../../linalg/vectors';
import { DRIFT, Tracker } from '../../model/tracker';
import { posteriorOf, type Problem, type Query } from '../problem';
import { firstObjectives, isLevelFree } from './free-level';
import { informedNodes, informedByLevel } from './informs';
import { ownErrors } from './own-errors';
import { Shortlist } from './shortlist';

/** The error of a tracked number, as a share of the largest that it has been. */
const ROUNDING = 2e-15;
/** A preference for typical nodes claims no optimum, so near ties are not worth computing all gains again. */
const TYPICAL_DRIFT = 1e-5;
/** Enough to fill a block, although many of them have been solved for before. */
const RUNNERS_UP = 5 * BLOCK;
/** A block costs about as much as this many single columns. */
const WORTH_A_BLOCK = 3;

export const CHOOSING = 'Choosing nodes';

/** A plan for the goal *values* while it grows: its objective, and what each further observation would gain. */
export class Design implements Disposable {
  private readonly observed: number[];
  private readonly totalImportance: number;
  private readonly scores: Float64Array;
  /** The candidates whose gains `scores` holds, since the bound and the next pick both ask for them. */
  private scored?: Uint8Array;
  private falls?: Float64Array;
  /** Absent while the level is free. */
  private tracker?: Tracker;
  /** Present where the tracked gains are estimates. */
  private shortlist?: Shortlist;
  private peaks = { d: 0, q: 0, objective: 0 };
  private isFresh = true;
  private readonly batching = { served: 0, noted: [] as number[] };

  constructor(private readonly problem: Problem) {
    this.observed = problem.checked.map(({ node }) => node);
    this.totalImportance = problem.importances ? sum(problem.importances) : problem.model.size;
    this.scores = new Float64Array(problem.variances.length);
    this.startTracking();
  }

  /** tr WΣ */
  get objective(): number {
    const { tracker, problem } = this;
    if (!tracker) return Infinity;
    return Math.max(0, tracker.objective + ownErrors(problem, this.totalImportance, this.observed, tracker.d));
  }

  get exact(): boolean {
    return this.tracker?.solver.exact ?? true;
  }

  /** q / (variance + d) for the eligible candidates and −∞ for the others, valid until the next call of any method. */
  gains(eligible: Uint8Array): Float64Array {
    const { scores, peaks } = this;
    if (this.scored === eligible) return scores;
    const { d, q, objective } = this.tracker!;
    const { variances } = this.problem;
    let best = 0;
    let smallestSpread = Infinity;
    for (let candidate = 0; candidate < scores.length; candidate++) {
      if (!eligible[candidate]) {
        scores[candidate] = -Infinity;
        continue;
      }
      const spread = variances[candidate] + d[candidate];
      const gain = q[candidate] > 0 ? q[candidate] / spread : 0;
      scores[candidate] = gain;
      if (gain > best) best = gain;
      if (spread < smallestSpread) smallestSpread = spread;
    }
    // Where nothing is left to gain, the order of the last picks is not worth a recomputation each.
    const worth = Math.max(best, DRIFT * objective);
    if (this.isFresh || this.shortlist || ROUNDING * (peaks.q + worth * peaks.d) <= DRIFT * worth * smallestSpread) {
      this.scored = eligible;
      return scores;
    }
    this.refresh();
    return this.gains(eligible);
  }

  /** The eligible candidate of the largest gain, or gain over cost; −1 if there is none. */
  best(eligible: Uint8Array, costs?: Float64Array): number {
    if (!this.tracker) return this.bestFirst(eligible);
    const score = (): Float64Array => {
      const scores = this.gains(eligible);
      this.scored = undefined;
      if (this.problem.prefersTypical) this.discountUnusual(scores);
      if (costs) for (let candidate = 0; candidate < scores.length; candidate++) scores[candidate] /= costs[candidate];
      return scores;
    };
    if (this.shortlist) return this.shortlist.choose(score);
    const scores = score();
    const best = argmax(scores, { objective: costs || this.problem.prefersTypical ? Infinity : this.objective });
    if (best < 0) return best;
    if (!this.tracker.columns.has(best)) this.prepare(best, this.likelyNext(best, scores));
    this.batching.served++;
    const drift = this.problem.prefersTypical ? TYPICAL_DRIFT : DRIFT;
    if (this.isFresh || !this.tracker.hasDrifted(best, this.problem.variances[best], drift)) return best;
    this.refresh();
    return this.best(eligible, costs);
  }

  /** Observes a candidate. Those known to follow it can share its solves. */
  take(candidate: number, following: readonly number[] = []): Query {
    const { tracker, problem } = this;
    const before = this.objective;
    this.observed.push(candidate);
    this.scored = undefined;
    if (!tracker) {
      this.startTracking();
      if (!this.tracker) return { node: candidate };
      return { node: candidate, objective: this.objective, informs: informedByLevel(problem), ...this.marks };
    }
    if (!tracker.columns.has(candidate)) this.prepare(candidate, following);
    const { x, weight, gain } = tracker.observe(candidate, problem.variances[candidate]);
    this.isFresh = false;
    if (ROUNDING * this.peaks.objective > 0.01 * DRIFT * tracker.objective) this.refresh();
    const informs = informedNodes(
      x,
      problem.importances,
      before / this.totalImportance / weight,
      (this.falls ??= new Float64Array(x.length)),
    );
    const { objective } = this;
    return { node: candidate, gain: problem.floor ? before - objective : gain, objective, informs, ...this.marks };
  }

  [Symbol.dispose](): void {
    this.tracker?.[Symbol.dispose]();
  }

  private get marks(): { estimated?: true } {
    return this.exact ? {} : { estimated: true };
  }

  /** Divides by the variance of each candidate's reading, to the power ⅝. */
  private discountUnusual(scores: Float64Array): void {
    const { variances } = this.problem;
    const { d } = this.tracker!;
    for (let candidate = 0; candidate < scores.length; candidate++) {
      const root = Math.sqrt(variances[candidate] + d[candidate]);
      scores[candidate] /= root * Math.sqrt(Math.sqrt(root));
    }
  }

  private startTracking(): void {
    const { problem, observed } = this;
    if (isLevelFree(problem, observed)) return;
    const solver = posteriorOf(problem, observed);
    const { stages, pick } = solver.forecast;
    problem.monitor.expect?.([...stages, [CHOOSING, pick * Math.min(problem.budget, this.scores.length)]]);
    this.tracker = new Tracker(solver, problem);
    if (!this.exact)
      this.shortlist = new Shortlist(this.tracker, problem.variances, this.totalImportance, problem.prefersTypical);
    this.notePeaks();
  }

  /** Solves for the candidate, and fills its block with the first of the others that still need a solve. */
  private prepare(candidate: number, others: readonly number[]): void {
    const { columns } = this.tracker!;
    columns.prepare([...new Set([candidate, ...others])].filter((row) => !columns.has(row)).slice(0, BLOCK));
  }

  private refresh(): void {
    this.tracker!.refresh();
    this.shortlist?.forget();
    this.notePeaks();
  }

  private notePeaks(): void {
    const { d, q, objective } = this.tracker!;
    this.peaks = { d: d[argmax(d)], q: q[argmax(q)], objective };
    this.isFresh = true;
  }

  private bestFirst(eligible: Uint8Array): number {
    if (!eligible.includes(1)) return -1;
    const objectives = firstObjectives(this.problem, this.observed);
    const best = argmax(objectives.map((objective, candidate) => (eligible[candidate] ? -objective : -Infinity)));
    if (best >= 0) return best;
    throw new SondeError(
      'ill-posed',
      'The prior leaves the overall level free, and none of these measurements can fix it. Set an anchor above 0.',
    );
  }

  /**
   * The runners-up, while solving for them pays. On social graphs they are the next picks. On meshes they are the
   * leader's neighbours and fall with it, so they are only noted until a list of them has served enough picks.
   */
  private likelyNext(best: number, scores: Float64Array): number[] {
    const { batching } = this;
    const isNoted = batching.noted.includes(best);
    const pays = batching.served + Number(isNoted) >= WORTH_A_BLOCK;
    if (isNoted && !pays) return [];
    batching.served = 0;
    batching.noted = pays ? [] : indicesOfLargest(scores, BLOCK);
    return pays ? indicesOfLargest(scores, RUNNERS_UP) : [];
  }
}
