import { rowCount, rowLength, rowOf, type SparseRows, type SparseVector } from '../../linalg/sparse';
import { sum } from '../../linalg/vectors';
import type { Monitor } from '../../monitor';
import { mean, median } from '../../linalg/statistics';
import { shifts } from '../filter';
import { KernelAttachment } from '../kernel-attachment';
import { entryRows } from '../rows';
import { gatherPoints, type Points } from '../../graph/kd-tree';
import { linkItems, linkRows, type ItemLinks } from './item-links';
import { TasteModel } from './taste';
import { pooledIntegers, pooledLess, withScratch } from '../pool';

/** The imagined ratings, each exactly as usual, that an item's level starts from. */
const LEVEL_PRIOR = 4;

/** One user's graph, whose nodes are the items that they rated and whose values are those ratings. */
export interface Profile {
  readonly items: Int32Array;
  readonly x: Float64Array;
  readonly mean: number;
  readonly median: number;
  /** The mean level of the items, by their other raters. */
  readonly level: number;
  /** Over the columns of B and, last, the taste model's residuals. Absent without attributes. */
  readonly kernel?: KernelAttachment;
}

export interface Shape {
  readonly points: Points;
  readonly items: number;
  readonly taps: number;
}

/** Every user's graph on the ratings `nodes`. The ratings `seen`, which include them, say how alike items are. */
export class Histories {
  readonly taste: TasteModel;
  private readonly usual: Float64Array;
  private readonly links: ItemLinks;
  /** Each item's summed deviations, and their number. */
  private readonly totals: Float64Array;
  private readonly counts: Int32Array;

  constructor(
    readonly nodes: SparseRows,
    private readonly seen: SparseRows,
    readonly shape: Shape,
    monitor: Monitor,
  ) {
    this.usual = usualRatings(seen);
    const deviations = deviationsFrom(this.usual, seen);
    this.totals = new Float64Array(shape.items);
    this.counts = new Int32Array(shape.items);
    seen.indices.forEach((item, entry) => {
      this.totals[item] += deviations.values[entry];
      this.counts[item]++;
    });
    this.links = linkItems(deviations, deviationsFrom(this.usual, nodes), shape.items, monitor);
    this.taste = new TasteModel(nodes, shape.points, shape.items, monitor);
  }

  /** q = Σ d / (k + 4), over an item's k known ratings. */
  levelOf({ indices, values }: SparseVector): number {
    let total = 0;
    for (let at = 0; at < indices.length; at++) total += values[at] - this.usual[indices[at]];
    return total / (indices.length + LEVEL_PRIOR);
  }

  /** The links from some of a user's seen items, which are ascending, to the nodes of their graph. */
  linksOf(user: number, items: ArrayLike<number>): SparseRows {
    const entries = pooledIntegers(items.length);
    for (let k = 0, entry = this.seen.offsets[user]; k < items.length; entry++) {
      if (this.seen.indices[entry] === items[k]) entries[k++] = entry;
    }
    return linkRows(this.links, entries);
  }

  /** For a profile that is not kept. */
  readonly withProfile = (user: number, use: (profile: Profile) => void): void =>
    withScratch(() => use(this.profile(user)));

  profile(user: number): Profile {
    const [first, last] = [this.nodes.offsets[user], this.nodes.offsets[user + 1]];
    const [items, x] = [this.nodes.indices.subarray(first, last), this.nodes.values.subarray(first, last)];
    let levels = 0;
    for (let at = 0; at < x.length; at++) {
      const others = this.totals[items[at]] - (x[at] - this.usual[user]);
      levels += others / (this.counts[items[at]] - 1 + LEVEL_PRIOR);
    }
    const profile = { items, x, mean: mean(x), median: median(x), level: levels / x.length };
    const { points, taps } = this.shape;
    if (points.dimensions === 0) return profile;
    const own = gatherPoints(points, items);
    const basis = shifts(this.linksOf(user, items), pooledLess(x, profile.mean), taps);
    return { ...profile, kernel: new KernelAttachment(own, [...basis, this.taste.residuals.subarray(first, last)]) };
  }
}

/** Each user's mean rating, counting one more at the mean of everyone's. */
export function usualRatings(ratings: SparseRows): Float64Array {
  const overall = mean(ratings.values);
  return Float64Array.from({ length: rowCount(ratings) }, (_, user) => {
    return (sum(rowOf(ratings, user).values) + overall) / (rowLength(ratings, user) + 1);
  });
}

export function deviationsFrom(usual: Float64Array, ratings: SparseRows): SparseRows {
  const users = entryRows(ratings);
  return { ...ratings, values: ratings.values.map((rating, entry) => rating - usual[users[entry]]) };
}
