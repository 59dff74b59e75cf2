import { rowCount, rowLength, type SparseRows, type SparseVector } from '../../linalg/sparse';
import { solveFactored } from '../../linalg/dense-cholesky';
import { dot, sum } from '../../linalg/vectors';
import type { Monitor } from '../../monitor';
import { pick, range } from '../arrays';
import { less, mean } from '../../linalg/statistics';
import { penalisedFactor } from '../ridge';
import { entryRows } from '../rows';
import type { Points } from '../../graph/kd-tree';
import { pooledFloats, pooledIntegers, pooledLess, withScratch } from '../pool';

// Each is a number of imagined ratings or items that say "nothing special". Validation rescales what they shrink.
const USER_PRIOR = 3;
const ITEM_PRIOR = 4;
const APPEAL_PRIOR = 5;
const TASTE_PRIOR = 25;
const SENSITIVITY_PRIOR = 5;
const NOISE_PRIOR = 10;
const VERDICT_PRIOR = 5;
const SWEEPS = 4;

/** A linear function of an item's attributes. */
export interface Slopes {
  readonly slopes: Float64Array;
  readonly offset: number;
}

/** To one item's attributes, or to a row of many items' attributes. */
export function applySlopes({ slopes, offset }: Slopes, point: Float64Array, row = 0): number {
  let total = offset;
  for (let k = 0; k < slopes.length; k++) total += slopes[k] * point[row * slopes.length + k];
  return total;
}

/** Regresses `y` on the items' centred attributes. The function is 0 at their mean. */
export function fitSlopes(points: Points, items: Int32Array, y: Float64Array, penalty: number): Slopes {
  const width = points.dimensions;
  const slopes = pooledFloats(width);
  return withScratch(() => {
    // Most attributes are tags that an item lacks, so products are summed over the others and centred afterwards.
    const { gram, totals } = addProducts(points, items, y, slopes);
    const [count, totalY] = [Math.max(1, items.length), sum(y)];
    for (let i = 0; i < width; i++) {
      for (let j = 0; j <= i; j++) gram[i * width + j] -= (totals[i] * totals[j]) / count;
      slopes[i] -= (totals[i] * totalY) / count;
    }
    solveFactored(penalisedFactor({ gram, penalty }), slopes);
    return { slopes, offset: -dot(slopes, totals) / count };
  });
}

/** The lower triangle of FᵀF and the column sums, for the items' attributes F. Adds Fᵀy to the `moments`. */
function addProducts(
  { dimensions: width, values }: Points,
  items: Int32Array,
  y: Float64Array,
  moments: Float64Array,
): { gram: Float64Array; totals: Float64Array } {
  const sums = { gram: pooledFloats(width * width), totals: pooledFloats(width) };
  const { gram, totals } = sums;
  const present = pooledIntegers(width);
  for (let at = 0; at < items.length; at++) {
    const row = items[at] * width;
    for (let i = 0, count = 0; i < width; i++) {
      const entry = values[row + i];
      if (entry === 0) continue;
      totals[i] += entry;
      moments[i] += entry * y[at];
      present[count++] = i;
      for (let k = 0; k < count; k++) gram[i * width + present[k]] += entry * values[row + present[k]];
    }
  }
  return sums;
}

export interface UserTaste {
  /** What the user gives an item of level 0. */
  readonly usual: number;
  /** What an item's attributes add for this user, beyond what they add for everyone. */
  readonly liking: Slopes;
  /** How much more than others the user follows items' levels. */
  readonly sensitivity: number;
  /** The mean level of the items that the user chose to rate. */
  readonly company: number;
  /** The logarithm of their number, less its mean over all ratings. */
  readonly activity: number;
  /** The mean square of what all this leaves unexplained, shrunk toward everyone's. */
  readonly noise: number;
}

/** What an item's attributes and first raters say about it, whoever is to rate it. */
export interface ItemStanding {
  /** The level of items with such attributes. */
  readonly appeal: number;
  /** How far the raters put it above that, allowing for their own habits and tastes. */
  readonly verdict: number;
  /** Who rates an item tells something too: the raters' mean company and activity. */
  readonly company: number;
  readonly activity: number;
}

/** rating ≈ user's usual + item's level + user's liking for its attributes, fitted to the ratings of the known items. */
export class TasteModel {
  readonly users: readonly UserTaste[];
  /** Each rating less its user's usual and its item's level. */
  readonly residuals: Float64Array;
  private readonly appeal: Slopes;
  readonly meanNoise: number;

  constructor(ratings: SparseRows, points: Points, items: number, monitor: Monitor) {
    const { indices, offsets, values } = ratings;
    const owners = entryRows(ratings);
    const overall = mean(values);
    const biases = new Float64Array(rowCount(ratings));
    const levels = new Float64Array(items);
    this.residuals = less(values, overall);
    for (let sweep = 0; sweep < SWEEPS; sweep++) {
      refitEffects(biases, owners, this.residuals, USER_PRIOR);
      refitEffects(levels, indices, this.residuals, ITEM_PRIOR);
      monitor.checkpoint();
    }
    const rated = range(0, items).filter((item) => levels[item] !== 0);
    const ratedLevels = pick(levels, rated);
    const appeal = fitSlopes(points, rated, ratedLevels, APPEAL_PRIOR);
    this.appeal = { ...appeal, offset: appeal.offset + sum(ratedLevels) / Math.max(1, rated.length) };

    const meanActivity =
      sum(biases.map((_, user) => rowLength(ratings, user) * Math.log1p(rowLength(ratings, user)))) / values.length;
    const meanSquare = dot(this.residuals, this.residuals) / values.length || 1;
    this.users = Array.from(biases, (bias, user) => {
      monitor.checkpoint();
      const own = indices.subarray(offsets[user], offsets[user + 1]);
      const residuals = this.residuals.subarray(offsets[user], offsets[user + 1]);
      const liking = fitSlopes(points, own, residuals, TASTE_PRIOR);
      let unexplained = 0;
      for (let at = 0; at < own.length; at++)
        unexplained += (residuals[at] - applySlopes(liking, points.values, own[at])) ** 2;
      const ownLevels = pick(levels, own);
      const centred = pooledLess(ownLevels, mean(ownLevels));
      return {
        usual: overall + bias,
        liking,
        sensitivity: dot(centred, residuals) / (dot(centred, centred) + SENSITIVITY_PRIOR * meanSquare),
        company: sum(ownLevels) / (own.length + APPEAL_PRIOR),
        activity: (Math.log1p(own.length) - meanActivity) * Math.sqrt(meanSquare),
        noise: (unexplained + NOISE_PRIOR * meanSquare) / (own.length + NOISE_PRIOR),
      };
    });
    this.meanNoise = mean(this.users.map(({ noise }) => noise));
  }

  standing(point: Float64Array | undefined, { indices, values }: SparseVector): ItemStanding {
    const appeal = point ? applySlopes(this.appeal, point) : 0;
    let [surprise, trust, company, activity] = [0, VERDICT_PRIOR, 0, 0];
    for (let at = 0; at < indices.length; at++) {
      const rater = this.users[indices[at]];
      const expected = rater.usual + (1 + rater.sensitivity) * appeal + (point ? applySlopes(rater.liking, point) : 0);
      const weight = this.meanNoise / rater.noise;
      const loading = Math.max(0, 1 + rater.sensitivity);
      surprise += weight * loading * (values[at] - expected);
      trust += weight * loading ** 2;
      company += rater.company / indices.length;
      activity += rater.activity / indices.length;
    }
    return { appeal, verdict: surprise / trust, company, activity };
  }
}

/** Sets each group's effect to the shrunk mean of what the other effects leave, and keeps `residuals` in step. */
function refitEffects(effects: Float64Array, groups: Int32Array, residuals: Float64Array, prior: number): void {
  const sums = new Float64Array(effects.length);
  const sizes = new Float64Array(effects.length).fill(prior);
  for (let at = 0; at < residuals.length; at++) {
    sums[groups[at]] += residuals[at] += effects[groups[at]];
    sizes[groups[at]]++;
  }
  for (let group = 0; group < effects.length; group++) effects[group] = sums[group] / sizes[group];
  for (let at = 0; at < residuals.length; at++) residuals[at] -= effects[groups[at]];
}
