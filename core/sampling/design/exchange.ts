import { argmax } from '../../linalg/largest';
import type { Diagonals } from '../../linalg/solver';
import { multiply, sparseDot, toDense } from '../../linalg/sparse';
import { scale, weighted, weightedDot } from '../../linalg/vectors';
import { measurementRow } from '../../model/measurements';
import { Tracker } from '../../model/tracker';
import { isLevelFree } from './free-level';
import type { Limits } from '../limits';
import { posteriorOf, type Problem } from '../problem';

/** An exchange must gain this share more than it loses, so rounding cannot make a plan worse or the search cycle. */
const MARGIN = 1e-6;
const MOST_ROUNDS = 5;

/** Replaces picks, one at a time and in place, by the best candidate once they are gone. Yields after each change. */
export function* exchangePicks(problem: Problem, limits: Limits, picks: number[]): Generator<void> {
  const { variances, monitor } = problem;
  const checked = problem.checked.map(({ node }) => node);
  const without = (position: number): number[] => [...checked, ...picks.toSpliced(position, 1)];
  const track = (observed: number[], known?: Diagonals): Tracker =>
    new Tracker(posteriorOf(problem, observed), problem, known);
  if (isLevelFree(problem, without(picks.length))) return;
  let tracker = track(without(picks.length));
  try {
    for (let round = 0, changed = true; changed && round < MOST_ROUNDS; round++) {
      changed = false;
      if (round > 0) tracker.refresh();
      for (let position = limits.required.length; position < picks.length; position++) {
        monitor.progress(`Trying exchanges, round ${round + 1}`, position / picks.length);
        monitor.checkpoint();
        const leaving = picks[position];
        if (isLevelFree(problem, without(position))) continue;
        const released = release(problem, tracker, leaving);
        const gains = released.q.map((q, candidate) => q / (variances[candidate] + released.d[candidate]));
        const loss = gains[leaving];
        const room = picks.reduce((left, pick) => left - limits.costOf(pick), limits.cap + limits.costOf(leaving));
        for (let candidate = 0; candidate < gains.length; candidate++) {
          if (!limits.open[candidate] || limits.costOf(candidate) > room) gains[candidate] = -Infinity;
        }
        for (const pick of picks) gains[pick] = -Infinity;
        const entering = argmax(gains);
        if (entering < 0 || !(gains[entering] > loss * (1 + MARGIN))) continue;
        // The decision rests on solves with a new factor, not on the tracked numbers.
        const previous = tracker;
        tracker = track(without(position), released);
        previous[Symbol.dispose]();
        const gainOf = (row: number, { d, q } = tracker.columns.measure(row)): number => q / (variances[row] + d);
        const stays = gainOf(leaving) * (1 + MARGIN) >= gainOf(entering);
        picks[position] = stays ? leaving : entering;
        tracker.observe(picks[position], variances[picks[position]]);
        if (stays) continue;
        changed = true;
        yield;
      }
    }
  } finally {
    tracker[Symbol.dispose]();
  }
}

/** Undoing the observation of a row v adds ccᵀ to Σ, with c = Σvᵀ / √(variance − vΣvᵀ). */
function release(
  { measurements, importances, variances, monitor }: Problem,
  tracker: Tracker,
  candidate: number,
): Diagonals {
  const row = measurementRow(measurements, candidate);
  const c = toDense(row, tracker.solver.size);
  tracker.solver.solve([c], monitor);
  scale(c, 1 / Math.sqrt(variances[candidate] - sparseDot(row, c)));
  const z = weighted(c, importances);
  tracker.solver.solve([z], monitor);
  const loss = weightedDot(c, c, importances);
  const [seen, pulled] = [c, z].map((vector) => (measurements ? multiply(measurements, vector) : vector));
  return {
    d: tracker.d.map((d, i) => d + seen[i] ** 2),
    q: tracker.q.map((q, i) => q + seen[i] * (seen[i] * loss + 2 * pulled[i])),
    trace: tracker.objective + loss,
  };
}
