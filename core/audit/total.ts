import { studentQuantile } from '../linalg/distributions';
import { sum } from '../linalg/vectors';
import { Z_95, type Interval } from './interval';
import { urnBounds, type Urn } from './urn';

/** A drawn node: its answer as a number, what the model expected before the draw, and its odds of being drawn. */
export interface Draw {
  readonly value: number;
  readonly expected: number;
  readonly odds: number;
}

/** The answered draws of one audit, and the nodes that it drew from, whose odds have a mean of 1. */
export interface Sample {
  readonly draws: readonly Draw[];
  readonly population: number;
  /** The sum and the greatest of what the model expected over the population. */
  readonly expected: { readonly total: number; readonly highest: number };
  /** The total over the nodes that were answered before the draw. */
  readonly known: number;
}

/** How far the model is followed, from not at all to fully. */
const SLOPES = [0, 0.25, 0.5, 0.75, 1];
/**
 * An unseen value may lie beyond the sample's extreme by this share of its distance for each unit of skewness, and
 * may miss its prediction by `SURPRISE` of the widest deviation that there is without a model. Both were chosen on
 * the seven public sets of values: without the first `twitch-views` is covered 90% of the time, and without the
 * second `water`, where two nodes in 959 defy a good model, 64%.
 */
const STRETCH = 0.4;
const SURPRISE = 0.8;
const FEWEST_VALUES = 5;
/** How many draws' worth of trust the estimate has in the model's slope. */
const PRIOR_DRAWS = 3;

/** How many nodes have a property, from values of 0 and 1 and the model's chances. */
export function estimateCount(samples: readonly Sample[]): Interval {
  return narrowest(samples, (slope) =>
    samples.map((sample) => {
      const { ballOf, ...urn } = regress(sample, slope);
      const odds = Math.min(...sample.draws.map((draw) => draw.odds));
      const low = ballOf({ value: 0, expected: sample.expected.highest, odds });
      return { ...urn, low, high: ballOf({ value: 1, expected: 0, odds }) };
    }),
  );
}

/** The sum of a quantity without known limits. Too few values, or ones that are all alike, say nothing of their spread. */
export function estimateSum(samples: readonly Sample[]): Interval | undefined {
  const values = samples.flatMap(({ draws }) => draws.map(({ value }) => value));
  const isCensus = samples.some(({ draws, population }) => draws.length === population);
  if (!isCensus && (values.length < FEWEST_VALUES || values.every((value) => value === values[0]))) return undefined;
  const { estimate, lower, upper } = narrowest(samples, (slope) =>
    samples.map((sample) => {
      const plain = shapeOf(regress(sample, 0).balls);
      const surprise = SURPRISE * Math.max(plain.below, plain.above);
      const urn = regress(sample, slope);
      const { mean, below, above, skewness } = shapeOf(urn.balls);
      const low = mean - Math.max(surprise, below * (1 + STRETCH * Math.max(0, -skewness)));
      return { ...urn, low, high: mean + Math.max(surprise, above * (1 + STRETCH * Math.max(0, skewness))) };
    }),
  );
  const widening = studentQuantile(0.975, Math.max(1, values.length - 1)) / Z_95;
  return { estimate, lower: estimate - widening * (estimate - lower), upper: estimate + widening * (upper - estimate) };
}

/** The mean over the population, as the draws alone tell it. */
export function meanOf({ draws }: Pick<Sample, 'draws'>): number {
  return sum(draws.map(({ value, odds }) => value / odds)) / sum(draws.map(({ odds }) => 1 / odds));
}

/**
 * A slope of 0 is the plain sample, so no model makes an interval wider. But a small sample that misses a class has its
 * narrowest interval there, however good the model, so the estimate within it takes the slope that fits best.
 */
function narrowest(samples: readonly Sample[], urnsAt: (slope: number) => Urn[]): Interval {
  const bounds = SLOPES.map((slope) => urnBounds(urnsAt(slope)));
  const { lower, upper } = bounds.reduce((best, next) =>
    next.upper - next.lower < best.upper - best.lower ? next : best,
  );
  const { estimate } = bounds[Math.round(fittedSlope(samples) * (SLOPES.length - 1))];
  return { estimate: Math.min(upper, Math.max(lower, estimate)), lower, upper };
}

/** Least squares from 0 to 1, drawn towards 1. */
function fittedSlope(samples: readonly Sample[]): number {
  let [covariance, variance] = [0, 0];
  for (const { draws, expected, population } of samples) {
    const over = (term: (draw: Draw) => number): number => sum(draws.map((draw) => term(draw) / draw.odds ** 2));
    const [value, centre] = [over((draw) => draw.value), over((draw) => draw.expected)].map(
      (total) => total / over(() => 1),
    );
    const prior = (PRIOR_DRAWS * over((draw) => (draw.expected - expected.total / population) ** 2)) / draws.length;
    covariance += prior + over((draw) => (draw.value - value) * (draw.expected - centre));
    variance += prior + over((draw) => (draw.expected - centre) ** 2);
  }
  return Math.min(1, Math.max(0, covariance / variance || 0));
}

/**
 * The regression estimator, as one estimate of the total from each draw. With the fit f = level + slope · expected,
 *
 *     ball = Σ answers + Σ_unseen f + (value − f) / odds · Σ_unseen odds
 */
function regress(
  { draws, population, expected, known }: Sample,
  slope: number,
): Omit<Urn, 'low' | 'high'> & { ballOf(draw: Draw): number } {
  const over = (term: (draw: Draw) => number): number => draws.reduce((total, draw) => total + term(draw), 0);
  const unseen = population - draws.length;
  const drawnOdds = over(({ odds }) => odds);
  const unseenOdds = population - drawnOdds;
  const level =
    over((draw) => (draw.value - slope * draw.expected) / draw.odds ** 2) / over(({ odds }) => 1 / odds ** 2);
  const fitted = level * unseen + slope * (expected.total - over((draw) => draw.expected));
  const answered = known + over(({ value }) => value);
  const ballOf = (draw: Draw): number =>
    unseen === 0
      ? answered
      : answered + fitted + (unseenOdds * (draw.value - level - slope * draw.expected)) / draw.odds;
  return {
    ballOf,
    balls: draws.map(ballOf),
    // The inverse of a ball's variance, as far as the sizes tell it.
    weight: 1 / (population * unseen),
    unseen: (unseenOdds * draws.length) / drawnOdds,
  };
}

function shapeOf(balls: readonly number[]): { mean: number; below: number; above: number; skewness: number } {
  const mean = sum(balls) / balls.length;
  const moment = (power: number): number => sum(balls.map((ball) => (ball - mean) ** power)) / balls.length;
  const skewness = moment(3) / moment(2) ** 1.5 || 0;
  return { mean, below: mean - Math.min(...balls), above: Math.max(...balls) - mean, skewness };
}
