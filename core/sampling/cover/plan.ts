import { scramble } from '../../model/measurements';
import type { Query } from '../problem';
import type { SamplingContext } from '../sequential';
import { GreedyCover, raiseCover } from './greedy';
import type { Targets } from './pool';
import type { Reach } from './reach';

export interface CoverProblem {
  readonly targets: Targets;
  readonly reach: Reach;
  /** The nodes that have been checked or picked. Each may cost a solve, so at most `mostTaken` stand for them. */
  readonly taken: readonly number[];
  readonly mostTaken: number;
  /** Open nodes to choose among. It is asked again as they are used up. */
  candidates(): number[];
  /** What a unit of a node's gain is worth, its cost aside. */
  worth?(node: number): number;
}

/** Candidates are drawn again once this share of them is used, so that any budget has a choice. */
const SHARE_USED = 0.3;
const TAKEN_AT_ONCE = 256;

/** Greedy facility location: each pick most raises the sum, over the targets, of their best reach from any pick. */
export function* coverPicks(
  { targets, reach, taken, mostTaken, candidates, worth }: CoverProblem,
  { pool, costs }: SamplingContext,
): Generator<Query, void> {
  // A half stands for all, then a quarter, and so on, so that the sample seldom changes.
  const share = 2 ** -Math.max(0, Math.ceil(Math.log2(taken.length / mostTaken)));
  const sample = taken.filter((node) => scramble(node) < share);
  const covered = new Float32Array(targets.nodes.length);
  for (let first = 0; first < sample.length; first += TAKEN_AT_ONCE) {
    for (const row of reach(sample.slice(first, first + TAKEN_AT_ONCE))) raiseCover(covered, row);
  }
  for (let nodes = candidates(); nodes.length > 0; nodes = candidates()) {
    const offers = reach(nodes).map((row, at) => ({
      node: nodes[at],
      reach: row,
      worth: (worth?.(nodes[at]) ?? 1) / (costs?.[nodes[at]] ?? 1),
    }));
    const greedy = new GreedyCover(offers, targets, covered);
    for (let left = Math.ceil(SHARE_USED * nodes.length); left > 0; left--) {
      const offer = greedy.leader(pool.has);
      if (!offer) break;
      yield { node: offer.node, ...greedy.take(offer.reach), objective: greedy.total() };
    }
  }
}
