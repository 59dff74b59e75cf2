import type { ClassAnalysis } from '../../inference/class-analysis';
import { discountedField } from '../../inference/class-field';
import { typicalSize } from '../../inference/class-votes';
import type { Model } from '../../model/model';
import type { Doubts } from './doubt';
import { prospectsOf, type Explorer, type Prospects } from './explorer';
import { Influences } from './influence';
import { raiseCover, type Offer } from '../cover/greedy';
import { RollingCover } from '../cover/plan';

/** The size of a typical surprise, in standard deviations of the field. */
const SURPRISE = 2.5;
/** No lead counts as less than this share of the median one, or the nodes on a border would take every pick. */
const LEAST_LEAD = 0.05;
/** Nodes put right for a unit of reach from a node that is certainly wrong. */
const REACH_WORTH = 0.041;
/** Each awaited answer takes a row beside the pool's, so only the latest are allowed for beyond their neighbours. */
const MOST_AWAITED = 1000;

const influenceCache = (model: Model): Influences => new Influences(model.cached(discountedField));

/**
 * The node whose answer could overturn the largest region. A surprise at v moves the scores at i in proportion to
 * s = (PΣe_v)_i / √(σ² + Σ_vv), and v's reach there is log(1 + (surprise · s / lead)²), the lead being that of i's best
 * class. It is free of the scale of the scores, which differs widely between the core of a graph and its branches.
 */
export function overturningNodes(
  explorer: Explorer,
  { leads, votes, numbered }: ClassAnalysis,
  { doubts, awaited }: { doubts: Doubts; awaited: readonly number[] },
): Prospects {
  const { context, cache, open, targets } = explorer;
  const { model, costs, monitor } = context;
  const leastLead = LEAST_LEAD * typicalSize(votes, leads);
  const sensitivities = Float64Array.from(targets.nodes, (node) =>
    votes.choices[node] > 0 && leastLead > 0 ? SURPRISE ** 2 / (leads[node] ** 2 + leastLead ** 2) : 0,
  );
  const covered = new Float32Array(targets.nodes.length);

  const offers = (): Offer[] => {
    const latest = awaited.slice(-MOST_AWAITED);
    const nodes = [...latest, ...explorer.pool((node) => votes.choices[node] > 0)];
    const influences = model.cached(influenceCache).of(nodes, numbered.nodes, targets, monitor);
    const all = influences.map(({ shifts, variance }, at) => ({
      node: nodes[at],
      worth: Math.sqrt(doubts.of[nodes[at]]) / (costs?.[nodes[at]] ?? 1),
      reach: reachOf(shifts, sensitivities, 1 / (cache.field.noiseVariance + variance)),
    }));
    for (const { reach } of all.splice(0, latest.length)) raiseCover(covered, reach);
    return all;
  };
  return prospectsOf(new RollingCover({ targets, covered, offers }, open), REACH_WORTH);
}

/** Solves for a share of the pool ahead of need, so that no single answer has to wait for all of it. */
export function prepareOverturning(explorer: Explorer, labelled: readonly number[], share: number): void {
  const { model, monitor } = explorer.context;
  const pool = explorer.pool();
  model.cached(influenceCache).of(pool.slice(0, share * pool.length), labelled, explorer.targets, monitor);
}

function reachOf(shifts: Float64Array, sensitivities: Float64Array, precision: number): Float32Array {
  const reach = new Float32Array(shifts.length);
  for (let at = 0; at < reach.length; at++) {
    const towards = (shifts[at] + Math.abs(shifts[at])) / 2;
    const ratio = towards * towards * precision * sensitivities[at];
    // Most ratios are small, and there Padé's fraction is the logarithm to three digits, for far less work.
    reach[at] = ratio < 0.3 ? (ratio * (6 + ratio)) / (6 + 4 * ratio) : Math.log(1 + ratio);
  }
  return reach;
}
