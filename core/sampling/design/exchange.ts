import { BLOCK } from '../../linalg/kernels/constants';
import type { Solver } from '../../linalg/solver';
import { Tracker } from '../../model/tracker';
import { isLevelFree } from './free-level';
import { gainsOf } from './gains';
import type { Limits } from '../limits';
import { observationsOf, posteriorOf, type Problem } from '../problem';

/** An exchange must gain this share more than it loses, so rounding cannot make a plan worse or the search cycle. */
const MARGIN = 1e-6;
const MOST_ROUNDS = 5;
const RUN = 12;

/**
 * Fedorov's exchange: replaces picks, one at a time and in place, by the best candidate once they are gone, until all
 * have been tried since the last change. Yields after each change.
 */
export function* exchangePicks(problem: Problem, limits: Limits, picks: number[]): Generator<void> {
  const { variances, monitor } = problem;
  const checked = problem.checked.map(({ node }) => node);
  const without = (position: number): number[] => [...checked, ...picks.toSpliced(position, 1)];
  if (isLevelFree(problem, without(picks.length))) return;
  const [first, free] = [limits.required.length, picks.length - limits.required.length];
  using posteriors = new LeaveOneOut(problem, picks);
  let tracker = new Tracker(posteriorOf(problem, without(picks.length)), problem);
  /** Solves for these candidates, in one block with the picks that are tried next. */
  const prepare = (candidates: readonly number[], position: number): void =>
    tracker.columns.prepare(
      [...candidates, ...picks.slice(position + 1, position + BLOCK)]
        .filter((candidate) => !tracker.columns.has(candidate))
        .slice(0, BLOCK),
    );
  try {
    for (let turn = 0, lastChange = -1; turn <= lastChange + free && turn < MOST_ROUNDS * free; turn++) {
      const [round, position] = [Math.floor(turn / free), first + (turn % free)];
      monitor.progress(`Trying exchanges, round ${round + 1}`, position / picks.length);
      monitor.checkpoint();
      if (round > 0 && position === first) tracker.refresh();
      const leaving = picks[position];
      if (isLevelFree(problem, without(position))) continue;
      if (!tracker.columns.has(leaving)) prepare([leaving], position);
      const released = tracker.without(leaving, variances[leaving]);
      const gains = gainsOf(tracker, variances, replacements(limits, picks, leaving), released).ranking;
      const entering = gains.argmax();
      const loss = released.q[leaving] / (variances[leaving] + released.d[leaving]);
      if (entering < 0 || !(gains.values[entering] > loss * (1 + MARGIN))) continue;
      // The decision rests on solves with a new factor, not on the tracked numbers.
      const previous = tracker;
      tracker = new Tracker(posteriors.without(position), problem, released);
      previous[Symbol.dispose]();
      prepare([leaving, entering], position);
      const gainOf = (row: number, own = tracker.columns.measure(row)): number => own.q / (variances[row] + own.d);
      const stays = gainOf(leaving) * (1 + MARGIN) >= gainOf(entering);
      picks[position] = stays ? leaving : entering;
      tracker.observe(picks[position], variances[picks[position]]);
      if (stays) continue;
      lastChange = turn;
      yield;
    }
  } finally {
    tracker[Symbol.dispose]();
  }
}

/**
 * The posterior without one pick. An observation cannot safely be taken out of a factor, so one is made without a run of
 * picks, and the others of that run are put back into a copy.
 */
class LeaveOneOut implements Disposable {
  private kept?: { readonly others: string; readonly solver: Solver };

  constructor(
    private readonly problem: Problem,
    private readonly picks: readonly number[],
  ) {}

  without(position: number): Solver {
    const { problem, picks } = this;
    const othersThan = (start: number, count: number): number[] => [
      ...problem.checked.map(({ node }) => node),
      ...picks.toSpliced(start, count),
    ];
    const start = position - (position % RUN);
    const others = othersThan(start, RUN);
    if (isLevelFree(problem, others)) return posteriorOf(problem, othersThan(position, 1));
    if (this.kept?.others !== others.join()) {
      this[Symbol.dispose]();
      this.kept = { others: others.join(), solver: posteriorOf(problem, others) };
    }
    const solver = this.kept.solver.fork();
    const run = picks.slice(start, start + RUN).toSpliced(position - start, 1);
    for (const { row, variance } of observationsOf(problem, run)) solver.addOuterProduct(row, 1 / variance);
    return solver;
  }

  [Symbol.dispose](): void {
    this.kept?.solver[Symbol.dispose]();
    this.kept = undefined;
  }
}

/** The open candidates that the money would cover if one pick left. */
function replacements(limits: Limits, picks: readonly number[], leaving: number): Uint8Array {
  const { open, costs } = limits;
  const room = picks.reduce((left, pick) => left - limits.costOf(pick), limits.cap + limits.costOf(leaving));
  const eligible = open.slice();
  if (costs)
    for (let candidate = 0; candidate < open.length; candidate++) if (costs[candidate] > room) eligible[candidate] = 0;
  for (const pick of picks) eligible[pick] = 0;
  return eligible;
}
