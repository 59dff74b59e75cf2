import type { ClassField } from '../inference/class-field';
import type { Monitor } from '../monitor';
import { GreedyCover, type Offer } from './cover-greedy';
import { PoolOrders, type PoolSize, type Targets } from './cover-pool';
import { Reaches } from './cover-reach';
import type { SamplingContext } from './sampler';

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
  private readonly open: Uint8Array;

  constructor(private readonly context: SamplingContext) {
    this.open = context.candidates.slice();
    this.taken = context.checked.map(({ node }) => node);
  }

  readonly has = (node: number): boolean => this.open[node] > 0 && (this.context.affordable?.(node) ?? true);

  take(node: number): void {
    this.open[node] = 0;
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

/** Covers by prior reach, starting from the nodes that are taken. `pool` is asked again for each new pool. */
export function coverByReach(
  { reaches }: CoverCache,
  { open, targets, pool }: { open: OpenNodes; targets: Targets; pool: () => number[] },
  { costs, monitor }: { costs?: Float64Array; monitor: Monitor },
): RollingCover {
  const offers = (): Offer[] => {
    const nodes = pool();
    return reaches
      .of(nodes, targets, monitor)
      .map((reach, at) => ({ node: nodes[at], reach, worth: 1 / (costs?.[nodes[at]] ?? 1) }));
  };
  return new RollingCover({ targets, covered: reaches.coveredBy(open.taken, targets, monitor), offers }, open);
}
