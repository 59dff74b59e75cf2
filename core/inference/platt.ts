import { evenSample } from '../linalg/principal-components';
import { median, variance } from '../linalg/statistics';

const logistic = (logit: number): number => 1 / (1 + Math.exp(-logit));

/** Normal priors, in logits: on how far the median node lies below the base rate, and on a standard deviation's worth. */
const INTERCEPT = { mean: -0.5, deviation: 1 };
const SLOPE = { mean: 1, deviation: 0.6, least: 0.05 };
/** Past this many standard deviations a score counts by its logarithm: beside a positive, the field has a spike. */
const KNEE = 2;
const MOST_STEPS = 30;

/**
 * Platt scaling with a prior: a logistic regression of the held-out outcomes on their scores. A search's answers are
 * mostly positive, but its scores chose them, so given the score they are like any other node. The prior speaks for the
 * bulk of the nodes, which a search does not visit.
 */
export function plattScaling(
  all: Float64Array,
  scores: Float64Array,
  outcomes: readonly number[],
  baseRate: number,
): (score: number) => number {
  const sample = Float64Array.from(evenSample(all.length, 5000), (node) => all[node]);
  const [centre, spread] = [median(sample), Math.sqrt(variance(sample)) || 1];
  const standard = (score: number): number => KNEE * Math.asinh((score - centre) / spread / KNEE);
  const usual = Math.log(baseRate / (1 - baseRate)) + INTERCEPT.mean;
  const xs = scores.map(standard);
  let [intercept, slope] = [usual, SLOPE.mean];
  for (let step = 0; step < MOST_STEPS; step++) {
    // Newton's method, with the gradient g and the Hessian h of the negative log posterior.
    let [h00, h01, h11] = [INTERCEPT.deviation ** -2, 0, SLOPE.deviation ** -2];
    let [g0, g1] = [h00 * (intercept - usual), h11 * (slope - SLOPE.mean)];
    xs.forEach((x, at) => {
      const chance = logistic(intercept + slope * x);
      const [error, curvature] = [chance - outcomes[at], chance * (1 - chance)];
      [g0, g1, h00, h01, h11] = [
        g0 + error,
        g1 + error * x,
        h00 + curvature,
        h01 + curvature * x,
        h11 + curvature * x * x,
      ];
    });
    const determinant = h00 * h11 - h01 * h01;
    const [d0, d1] = [(h11 * g0 - h01 * g1) / determinant, (h00 * g1 - h01 * g0) / determinant];
    const length = Math.max(1, Math.abs(d0), Math.abs(d1));
    [intercept, slope] = [intercept - d0 / length, slope - d1 / length];
    if (Math.abs(d0) + Math.abs(d1) < 1e-9) break;
  }
  return (score) => logistic(intercept + Math.max(SLOPE.least, slope) * standard(score));
}
