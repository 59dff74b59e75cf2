import { neighboursOf } from '../graph/graph';
import type { ClassAnalysis } from '../inference/class-analysis';
import { typicalSize } from '../inference/class-votes';
import type { ClassField } from '../inference/class-field';
import { followGraph } from '../inference/calibration';
import { T } from '../inference/tune';
import type { Offer } from './cover-greedy';
import { RollingCover, type CoverCache, type OpenNodes } from './cover-plan';
import type { Targets } from './cover-pool';
import type { Influences } from './classes-influence';
import type { Pick, SamplingContext } from './sampler';

/** One kind of pick at its best. Scores of all kinds are in one unit: nodes put right, over the cost. */
export interface Prospect {
  readonly node: number;
  readonly score: number;
  /** Makes the pick, so that later prospects of this kind allow for it. */
  take(): Pick['informs'];
}

export type Prospects = () => Prospect | undefined;

export interface Situation {
  readonly context: SamplingContext;
  readonly cache: CoverCache;
  readonly open: OpenNodes;
}

const MOST_SHOWN = 100;

/** The first label in a component, which gives evidence to all of it. Largest first. */
export function unlabelledComponents({ context, cache, open }: Situation): Prospects {
  const { model, importances, costs } = context;
  const { of, sizes } = model.components;
  const masses = new Float64Array(sizes.length);
  of.forEach((component, node) => (masses[component] += importances?.[node] ?? 1));
  const hubs = cache.orders.componentHubs(open.has, costs);
  const score = (hub: number): number => {
    const own = importances?.[hub] ?? 1;
    return (T.iso * own + T.cg * (masses[of[hub]] - own)) / (costs?.[hub] ?? 1);
  };
  const queue = cache.orders.scrambled.filter((node) => hubs[of[node]] === node).sort((a, b) => score(b) - score(a));
  const reached = new Uint8Array(sizes.length);
  let head = 0;
  let seen = 0;
  return () => {
    while (seen < open.taken.length) reached[of[open.taken[seen++]]] = 1;
    while (head < queue.length && (reached[of[queue[head]]] || !open.has(queue[head]))) head++;
    if (head === queue.length) return undefined;
    const node = queue[head];
    return { node, score: score(node), take: () => ({ ...around(cache.field, node), count: sizes[of[node]] }) };
  };
}

/** Each node's chance of being wrong; 0 for those taken, and for those without evidence. */
export function doubtsOf({ votes, mixture }: ClassAnalysis, taken: readonly number[]): Float64Array {
  const chances = new Float64Array(votes.top.width);
  const doubts = new Float64Array(votes.top.rows);
  for (let node = 0; node < doubts.length; node++) {
    if (votes.choices[node] === 0) continue;
    followGraph(votes, node, T.beta || mixture.sharpness, chances);
    doubts[node] = 1 - chances[0] * (1 - mixture.unseen) * 0.95;
  }
  for (const node of taken) doubts[node] = 0;
  return doubts;
}

/** A doubtful node, which puts itself right and takes along the doubtful neighbours that lean on it. */
export function doubtfulNodes({ context, cache, open }: Situation, doubts: Float64Array): Prospects {
  const { importances, costs } = context;
  const { model, degrees } = cache.field;
  const { offsets, indices, values } = model.graph;
  const scoreOf = (node: number): number => {
    if (!open.has(node)) return -1;
    let followers = 0;
    for (let at = offsets[node]; at < offsets[node + 1]; at++) {
      const neighbour = indices[at];
      followers += ((importances?.[neighbour] ?? 1) * doubts[neighbour] * values[at]) / degrees[neighbour];
    }
    return (T.lw * doubts[node] * ((importances?.[node] ?? 1) + T.loc * followers)) / (costs?.[node] ?? 1);
  };
  // Doubts only fall, so old scores are upper bounds.
  const bounds = new Float64Array(doubts.length);
  for (let node = 0; node < bounds.length; node++) bounds[node] = scoreOf(node);
  return () => {
    for (;;) {
      let node = 0;
      for (let other = 1; other < bounds.length; other++) if (bounds[other] > bounds[node] * (1 + 1e-9)) node = other;
      if (bounds[node] < 0) return undefined;
      const score = scoreOf(node);
      if (score === bounds[node]) return { node, score, take: () => around(cache.field, node) };
      bounds[node] = score;
    }
  };
}

/** Lowers the doubt around a node that will be checked, so that the next picks go elsewhere. */
export function anticipate({ model, degrees }: ClassField, doubts: Float64Array, node: number): void {
  const { offsets, indices, values } = model.graph;
  doubts[node] = 0;
  for (let at = offsets[node]; at < offsets[node + 1]; at++) {
    doubts[indices[at]] *= 1 - Math.min(1, 0.25 + values[at] / degrees[indices[at]]);
  }
}

export interface Outlook {
  readonly analysis: ClassAnalysis;
  readonly doubts: Float64Array;
  readonly influences: Influences;
  readonly targets: Targets;
  /** Checked, but not yet answered. */
  readonly pending: readonly number[];
  pool(): number[];
}

/**
 * A node whose answer could overturn a whole region. A typical surprise at v moves the scores at i by
 * s = (PΣe_v)_i / √(σ² + Σ_vv), and its reach is log(1 + s² / lead²), where lead is that of i's best class. It does not
 * depend on the scale of the scores, which differs a hundredfold between the core of a graph and its branches.
 */
export function influentialNodes({ context, cache, open }: Situation, outlook: Outlook): Prospects {
  const { analysis, doubts, influences, targets, pending, pool } = outlook;
  const { leads, votes, numbered } = analysis;
  const leastLead = T.floor * typicalSize(votes, leads);
  const sensitivities = Float64Array.from(targets.nodes, (node) =>
    votes.choices[node] > 0 && leastLead > 0 ? 1 / (T.amp ** 2 * (leads[node] ** 2 + leastLead ** 2)) : 0,
  );
  const offersOf = (nodes: number[]): Offer[] =>
    influences.of(nodes, numbered.nodes, targets, context.monitor).map(({ shifts, variance }, at) => {
      const node = nodes[at];
      const worth = (T.kap * 0.3 * (doubts[node] / 0.3) ** T.doubt) / (context.costs?.[node] ?? 1);
      return { node, worth, reach: reachOf(shifts, sensitivities, 1 / (cache.field.noiseVariance + variance)) };
    });

  const covered = new Float32Array(targets.nodes.length);
  const awaited = pending.slice(-MOST_AWAITED);
  const offers = (): Offer[] => {
    const all = offersOf([...awaited, ...pool()]);
    for (const { reach } of all.splice(0, awaited.length))
      reach.forEach((value, at) => (covered[at] = Math.max(covered[at], value)));
    return all;
  };
  return prospectsOf(new RollingCover({ targets, covered, offers }, open), 1);
}

/** Each awaited answer takes a row of the pool, so only the latest are allowed for beyond their neighbours. */
const MOST_AWAITED = 1000;

function reachOf(shifts: Float64Array, sensitivities: Float64Array, precision: number): Float32Array {
  const reach = new Float32Array(shifts.length);
  for (let at = 0; at < reach.length; at++) {
    const towards = shifts[at] + Math.abs(shifts[at]);
    const ratio = 0.25 * towards * towards * precision * sensitivities[at];
    // Most ratios are small, and there Padé's fraction is the logarithm to four digits at a tenth of its cost.
    reach[at] = ratio < 0.3 ? (ratio * (6 + ratio)) / (6 + 4 * ratio) : Math.log(1 + ratio);
  }
  return reach;
}

/** The leaders of a cover, with `worth` nodes put right for each unit of its gain. */
export function prospectsOf(plan: RollingCover, worth: number): Prospects {
  return () => {
    const leader = plan.leader();
    return (
      leader && { node: leader.offer.node, score: worth * leader.score, take: () => plan.take(leader.offer).informs }
    );
  };
}

export function around({ model }: ClassField, node: number): NonNullable<Pick['informs']> {
  const neighbours = neighboursOf(model.graph, node);
  return { count: neighbours.length + 1, nodes: [node, ...neighbours.subarray(0, MOST_SHOWN - 1)] };
}
