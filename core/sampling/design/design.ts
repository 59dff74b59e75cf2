import { SondeError } from '../../errors';
import { forecastOf } from '../../linalg/factorize';
import { BLOCK } from '../../linalg/kernels/constants';
import { argmax, maximum } from '../../linalg/largest';
import { Ranking } from '../../linalg/ranking';
import type { Forecast } from '../../linalg/timing';
import { sum } from '../../linalg/vectors';
import { DRIFT, Tracker } from '../../model/tracker';
import { posteriorOf, type Problem, type Query } from '../problem';
import { firstObjectives, isLevelFree } from './free-level';
import { discountUnusual, gainsOf } from './gains';
import { informedNodes, informedByLevel } from './informs';
import { NextPicks } from './next-picks';
import { ownErrors } from './own-errors';
import { Shortlist } from './shortlist';

/** The error of a tracked number, as a share of the largest that it has been. */
const ROUNDING = 2e-15;
/** A preference for typical nodes claims no optimum, so near ties are not worth computing all gains again. */
const TYPICAL_DRIFT = 1e-5;
/** Nor are they worth solves this long for each pick, where a shortlist's serve several. */
const DEAR_PICK_SECONDS = 0.025;

export const CHOOSING = 'Choosing nodes';

/** A plan for the goal *values* while it grows: its objective, and what each further observation would gain. */
export class Design implements Disposable {
  private readonly observed: number[];
  private readonly totalImportance: number;
  /** The latest gains with their candidates, since the bound and the next pick both ask for them. */
  private scored?: { readonly eligible: Uint8Array; readonly gains: Ranking };
  /** Absent while the level is free. */
  private tracker?: Tracker;
  /** Present where the tracked gains are estimates, or near ties are to share their solves. */
  private shortlist?: Shortlist;
  private peaks = { d: 0, q: 0, objective: 0 };
  private isFresh = true;
  private nextPicks?: NextPicks;

  constructor(private readonly problem: Problem) {
    this.observed = problem.checked.map(({ node }) => node);
    this.totalImportance = problem.importances ? sum(problem.importances) : problem.model.size;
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
  gains(eligible: Uint8Array): Ranking {
    const { peaks } = this;
    if (this.scored?.eligible === eligible) return this.scored.gains;
    const { objective } = this.tracker!;
    const { ranking, smallestSpread } = gainsOf(this.tracker!, this.problem.variances, eligible);
    // Where nothing is left to gain, the order of the last picks is not worth a recomputation each.
    const worth = Math.max(ranking.maximum, 0, DRIFT * objective);
    if (this.isFresh || this.shortlist || ROUNDING * (peaks.q + worth * peaks.d) <= DRIFT * worth * smallestSpread) {
      this.scored = { eligible, gains: ranking };
      return ranking;
    }
    this.refresh();
    return this.gains(eligible);
  }

  /** The eligible candidate of the largest gain, or gain over cost; −1 if there is none. */
  best(eligible: Uint8Array, costs?: Float64Array): number {
    if (!this.tracker) return this.bestFirst(eligible);
    const { tracker } = this;
    const { model, variances, prefersTypical } = this.problem;
    const score = (): Ranking => {
      const gains = this.gains(eligible);
      const scores = gains.values;
      this.scored = undefined;
      if (prefersTypical) discountUnusual(tracker, variances, scores);
      if (costs) for (let candidate = 0; candidate < scores.length; candidate++) scores[candidate] /= costs[candidate];
      return costs || prefersTypical ? new Ranking(model.engine, scores) : gains;
    };
    if (this.shortlist) return this.shortlist.choose(() => score().values);
    const scores = score();
    const best = scores.argmax({ objective: costs || prefersTypical ? Infinity : this.objective });
    if (best < 0) return best;
    const next = this.nextPicks!.after(best, scores, (candidate) => tracker.columns.has(candidate));
    if (!tracker.columns.has(best)) this.prepare(best, next);
    const drift = prefersTypical ? TYPICAL_DRIFT : DRIFT;
    if (this.isFresh || !tracker.hasDrifted(best, variances[best], drift)) return best;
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
    const informs = informedNodes(tracker.vectors, x, problem.importances, before / this.totalImportance / weight);
    if (ROUNDING * this.peaks.objective > 0.01 * DRIFT * tracker.objective) this.refresh();
    const { objective } = this;
    return { node: candidate, gain: problem.floor ? before - objective : gain, objective, informs, ...this.marks };
  }

  [Symbol.dispose](): void {
    this.tracker?.[Symbol.dispose]();
  }

  private get marks(): { estimated?: true } {
    return this.exact ? {} : { estimated: true };
  }

  private startTracking(): void {
    const { problem, observed } = this;
    if (isLevelFree(problem, observed)) return;
    const announce = ({ stages, pick }: Forecast): void =>
      problem.monitor.expect?.([...stages, [CHOOSING, pick * Math.min(problem.budget, problem.variances.length)]]);
    const { model, monitor, patience } = problem;
    const beforeFactoring = forecastOf(model.engine, model.precision, monitor, patience);
    if (beforeFactoring) announce(beforeFactoring);
    const solver = posteriorOf(problem, observed);
    announce(solver.forecast);
    this.tracker = new Tracker(solver, problem);
    if (!this.exact || (problem.prefersTypical && solver.forecast.pick > DEAR_PICK_SECONDS))
      this.shortlist = new Shortlist(this.tracker, problem.variances, this.totalImportance, problem.prefersTypical);
    this.nextPicks = new NextPicks(solver, problem.measurements ? undefined : problem.model.precision);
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
    this.peaks = { d: maximum(d), q: maximum(q), objective };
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
}
