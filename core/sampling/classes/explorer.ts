import { neighboursOf } from '../../graph/graph';
import { discountedField, type ClassField } from '../../inference/class-field';
import { sum } from '../../linalg/vectors';
import type { Model } from '../../model/model';
import { MOST_INFORMED_SHOWN } from '../cover/greedy';
import { CoverCache, coverByReach, OpenNodes, poolSizeFor, type RollingCover } from '../cover/plan';
import { drawTargets, type PoolSize, type Targets } from '../cover/pool';
import type { Query } from '../problem';
import type { SamplingContext } from '../sequential';

/** The best pick of one kind. Scores of all kinds are in one unit: nodes put right, over the cost. */
export interface Prospect {
  readonly node: number;
  readonly score: number;
  /** Makes the pick, so that later prospects of this kind allow for it. */
  take(): Query['informs'];
}

export type Prospects = () => Prospect | undefined;

export interface Exploration {
  readonly pool: PoolSize;
  /** See `coverByReach`. */
  readonly saturation?: number;
}

const MOST_TARGETS = 2500;
/** A smaller component is served by its first label and by its doubtful nodes, and needs no place in the pool. */
const LEAST_POOLED_COMPONENT = 30;
/** Nodes put right by the first label in a component: for the node itself, and for each other one. */
const ENTRY_WORTH = { own: 0.35, others: 0.55 };
/** Nodes put right for a unit of cover, where a node's variance given its neighbours is 1. */
const COVER_WORTH = 0.3;

const coverCache = (model: Model): CoverCache => new CoverCache(model.cached(discountedField));

/** The picks that need no answers: covering the large components, and entering those that have no check yet. */
export class Explorer {
  readonly cache: CoverCache;
  readonly open: OpenNodes;
  readonly targets: Targets;
  /** The first check in a component, which gives evidence to all of it. */
  readonly entering: Prospects;
  /** False once the solves behind the picks are known to be iterative. */
  exact = true;
  private covering?: Prospects;

  constructor(
    readonly context: SamplingContext,
    private readonly exploration: Exploration,
  ) {
    this.cache = context.model.cached(coverCache);
    this.open = new OpenNodes(context);
    this.targets = drawTargets(this.cache.orders.spread, context.importances, MOST_TARGETS);
    this.entering = this.uncheckedComponents();
  }

  /** Undefined only when no candidate is left. */
  best(): Prospect | undefined {
    const covering = (this.covering ??= this.cover())();
    const entry = this.entering();
    // Covering enters a pooled component at a better place than its largest hub.
    const best = bestOf([covering, covering && entry && this.isPooled(entry.node) ? undefined : entry]);
    if (best) return best;
    const node = this.cache.orders.byDegree.find(this.open.has);
    return node === undefined ? undefined : { node, score: 0, take: () => around(this.cache.field, node) };
  }

  pool(isWanted: (node: number) => boolean = () => true): number[] {
    const isOpen = (node: number): boolean => this.open.has(node) && this.isPooled(node) && isWanted(node);
    return this.cache.orders.pool(isOpen, poolSizeFor(this.exploration.pool, this.exact), this.context);
  }

  private isPooled(node: number): boolean {
    const { of, sizes } = this.context.model.components;
    return sizes[of[node]] >= Math.min(LEAST_POOLED_COMPONENT, Math.max(2, of.length / 20));
  }

  private cover(): Prospects {
    const { cache, context, open, targets } = this;
    const { saturation } = this.exploration;
    this.exact = cache.reaches.isExact(context.monitor);
    const plan = coverByReach(cache, { open, targets, saturation, pool: () => this.pool() }, context);
    if (saturation) return prospectsOf(plan, ENTRY_WORTH.others);
    // Reach goes with the fourth root of the prior's variance.
    const { precision, size } = cache.field.model;
    return prospectsOf(plan, COVER_WORTH * (sum(precision.diagonal) / size) ** 0.25);
  }

  private uncheckedComponents(): Prospects {
    const { cache, open } = this;
    const { model, importances, costs } = this.context;
    const { of, sizes } = model.components;
    const masses = new Float64Array(sizes.length);
    for (let node = 0; node < of.length; node++) masses[of[node]] += importances?.[node] ?? 1;
    const score = (hub: number): number => {
      const own = importances?.[hub] ?? 1;
      return (ENTRY_WORTH.own * own + ENTRY_WORTH.others * (masses[of[hub]] - own)) / (costs?.[hub] ?? 1);
    };
    const hubs = cache.orders.componentHubs(open.has, costs);
    const queue = cache.orders.spread.filter((node) => hubs[of[node]] === node).sort((a, b) => score(b) - score(a));
    const entered = new Uint8Array(sizes.length);
    let [head, noted] = [0, 0];
    return () => {
      while (noted < open.taken.length) entered[of[open.taken[noted++]]] = 1;
      while (head < queue.length && (entered[of[queue[head]]] || !open.has(queue[head]))) head++;
      if (head === queue.length) return undefined;
      const node = queue[head];
      return { node, score: score(node), take: () => ({ ...around(cache.field, node), count: sizes[of[node]] }) };
    };
  }
}

export function bestOf(prospects: readonly (Prospect | undefined)[]): Prospect | undefined {
  return prospects.reduce((best, next) => (next && (!best || next.score > best.score) ? next : best), undefined);
}

/** The leaders of a cover, with `worth` nodes put right for each unit of its gain. */
export function prospectsOf(plan: RollingCover, worth: number): Prospects {
  return () => {
    const leader = plan.leader();
    if (!leader) return undefined;
    return { node: leader.offer.node, score: worth * leader.score, take: () => plan.take(leader.offer).informs };
  };
}

export function around({ model }: ClassField, node: number): NonNullable<Query['informs']> {
  const neighbours = neighboursOf(model.graph, node);
  return { count: neighbours.length + 1, nodes: [node, ...neighbours.subarray(0, MOST_INFORMED_SHOWN - 1)] };
}
