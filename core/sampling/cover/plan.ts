import type { ClassField } from '../../inference/class-field';
import type { Monitor } from '../../monitor';
import type { SamplingContext } from '../sequential';
import { GreedyCover, raiseCover, type Offer } from './greedy';
import { PoolOrders, type PoolSize, type Targets } from './pool';
import { Reaches } from './reach';

/** What the covering samplers keep warm for one field. */
export class CoverCache implements Disposable {
  readonly orders: PoolOrders;
  readonly reaches: Reaches;

  constructor(readonly field: ClassField) {
    this.orders = new PoolOrders(field);
    this.reaches = new Reaches(field);
  }

  [Symbol.dispose](): void {
    this.reaches[Symbol.dispose]();
  }
}

/** The candidates that are left as picks are made. */
export class OpenNodes {
  /** Checked before, or picked since. */
  readonly taken: number[];

  constructor(private readonly context: SamplingContext) {
    this.taken = context.checked.map(({ node }) => node);
  }

  readonly has = (node: number): boolean => this.context.pool.has(node) && node !== this.taken.at(-1);

  take(node: number): void {
    this.taken.push(node);
  }
}

/** Each node of a pool costs a solve, and an iterative one is dear. */
export function poolSizeFor(size: PoolSize, exact: boolean): PoolSize {
  return exact ? size : { hubs: Math.min(size.hubs, 96), spread: Math.min(size.spread, 96) };
}

export interface PoolSource {
  readonly targets: Targets;
  /** The cover before the first pick. */
  readonly covered: Float32Array;
  /** A pool of open nodes. */
  offers(): Offer[];
}

/** A pool is drawn again once this share of it is used, so that any budget has a choice. */
const SHARE_USED = 0.3;

/** Greedy cover from a pool that is topped up as it runs low. */
export class RollingCover {
  private greedy: GreedyCover;
  private picksLeft = 0;

  constructor(
    private readonly source: PoolSource,
    private readonly open: OpenNodes,
  ) {
    this.greedy = new GreedyCover([], source.targets, source.covered);
  }

  leader(): { offer: Offer; score: number } | undefined {
    const leader = this.picksLeft > 0 ? this.greedy.leader(this.open.has) : undefined;
    if (leader) return leader;
    const offers = this.source.offers();
    this.greedy = new GreedyCover(offers, this.source.targets, this.greedy.covered);
    this.picksLeft = Math.ceil(SHARE_USED * offers.length);
    return this.greedy.leader(this.open.has);
  }

  take({ reach }: Offer): ReturnType<GreedyCover['take']> & { objective: number } {
    this.picksLeft--;
    return { ...this.greedy.take(reach), objective: this.greedy.total() };
  }
}

export interface CoverRequest {
  readonly open: OpenNodes;

  readonly targets: Targets;
  /** Asked again for each new pool. */
  pool(): number[];
  /** With it, a target counts 1 in full once it is reached at this share of the best that the pool offers it. */
  readonly saturation?: number;
}

/** Covers by prior reach, starting from the nodes that are taken. */
export function coverByReach(
  { reaches }: CoverCache,
  { open, targets, pool, saturation }: CoverRequest,
  { costs, monitor }: { costs?: Float64Array; monitor: Monitor },
): RollingCover {
  const rescale = saturation ? saturating(reaches.of(pool(), targets, monitor), saturation) : undefined;
  const offers = (): Offer[] => {
    const nodes = pool();
    return reaches.of(nodes, targets, monitor).map((reach, at) => ({
      node: nodes[at],
      reach: rescale?.(reach) ?? reach,
      worth: 1 / (costs?.[nodes[at]] ?? 1),
    }));
  };
  const covered = reaches.coveredBy(open.taken, targets, monitor);
  return new RollingCover({ targets, covered: rescale?.(covered) ?? covered, offers }, open);
}

/** Squared, so that being reached from the next community counts for little. */
function saturating(pool: readonly Float32Array[], saturation: number): (reach: Float32Array) => Float32Array {
  const best = new Float32Array(pool[0]?.length ?? 0);
  for (const reach of pool) raiseCover(best, reach);
  return (reach) => {
    const scaled = new Float32Array(reach.length);
    for (let at = 0; at < best.length; at++)
      if (best[at] > 0) scaled[at] = Math.min(1, reach[at] / (saturation * best[at])) ** 2;
    return scaled;
  };
}
