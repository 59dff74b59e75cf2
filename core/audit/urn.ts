import { sum } from '../linalg/vectors';
import { Z_95, type Interval } from './interval';

/** One sample, as an estimate of the total from each of its draws. */
export interface Urn {
  readonly balls: readonly number[];
  /** The lowest and the highest that a further draw might give. */
  readonly low: number;
  readonly high: number;
  /** That of each ball beside those of other urns; infinite if nothing is left unseen. */
  readonly weight: number;
  /** How many nodes like the drawn ones are left. */
  readonly unseen: number;
}

/** The weight of the extreme ball. At 1, a plain count has Clopper and Pearson's interval; at 0.7, some are covered only 92% of the time. */
const EXTREME_WEIGHT = 0.8;
/** Wilson and Hilferty's cube fails beyond this. */
const MOST_SKEWNESS = 3;

/**
 * The unseen nodes are taken to be drawn from a Pólya urn that holds the sample and, for each bound, one extreme ball
 * on its side. That ball keeps the bound honest when the sample has missed the rare nodes that matter.
 */
export function urnBounds(urns: readonly Urn[]): Interval {
  const census = urns.find(({ weight }) => weight === Infinity);
  if (census) return { estimate: census.balls[0], lower: census.balls[0], upper: census.balls[0] };
  const drawn = sum(urns.map(({ balls }) => balls.length));
  const estimate =
    sum(urns.map(({ balls, weight }) => weight * sum(balls))) /
    sum(urns.map(({ balls, weight }) => weight * balls.length));
  const bound = (side: 'low' | 'high', z: number): number =>
    quantileOfMean(
      urns.flatMap(({ balls, weight, unseen, [side]: extreme }) => {
        const count = (EXTREME_WEIGHT * balls.length) / drawn;
        const inflation = 1 + (balls.length + count) / unseen;
        const drawnBalls = balls.map((value) => ({ value, count: 1, weight, inflation }));
        return [...drawnBalls, { value: extreme, count, weight, inflation }];
      }),
      z,
    );
  return { estimate, lower: Math.min(estimate, bound('low', -Z_95)), upper: Math.max(estimate, bound('high', Z_95)) };
}

interface Ball {
  readonly value: number;
  readonly count: number;
  readonly weight: number;
  /** f = 1 + m / unseen, by which a finite number of further draws varies more than their limit. */
  readonly inflation: number;
}

/**
 * The mean of the draws from an urn of m balls with central moments μ₂ and μ₃ has the cumulants
 *
 *     κ₂ = μ₂ f / (m + 1)        κ₃ = μ₃ f (2f − 1) / ((m + 1)(m + 2))
 *
 * Its quantile is that of the gamma distribution with the same three, by Wilson and Hilferty's cube.
 */
function quantileOfMean(balls: readonly Ball[], z: number): number {
  let [total, weighted, squares] = [0, 0, 0];
  for (const { count, weight, value } of balls) {
    total += count * weight;
    weighted += count * weight * value;
    squares += count * weight * weight;
  }
  const [mean, m] = [weighted / total, (total * total) / squares];
  let [variance, third] = [0, 0];
  for (const { count, weight, value, inflation } of balls) {
    const part = (weight / total) * (value - mean);
    const square = (count * part * part * inflation * m) / (m + 1);
    variance += square;
    third += (square * part * (2 * inflation - 1) * m) / (m + 2);
  }
  const skewness = Math.max(-MOST_SKEWNESS, Math.min(MOST_SKEWNESS, third / variance ** 1.5 || 0));
  // 2 / γ · ((1 + γ h)³ − 1), written so that it holds at γ = 0.
  const h = z / 6 - skewness / 36;
  return mean + Math.sqrt(variance) * 2 * h * (3 + 3 * skewness * h + (skewness * h) ** 2);
}
