import { evenSample } from '../linalg/principal-components';
import { clip, mean, median, variance } from '../linalg/statistics';
import { sum } from '../linalg/vectors';
import { weightsFromLogs } from './calibration';

const logistic = (logit: number): number => 1 / (1 + Math.exp(-logit));
const logit = (chance: number): number => Math.log(chance / (1 - chance));
const steps = (first: number, last: number, count: number): Float64Array =>
  new Float64Array(count).map((_, at) => first + ((last - first) * at) / (count - 1));

/** Normal priors: on the logit of the positives' share of all nodes, and on the logarithm of the slope. */
const SHARE = { median: 0.015, deviation: 1.1 };
const SLOPE = { median: 2.2, deviation: 0.5 };
const INTERCEPTS = steps(-14, 4, 55);
const LOG_SLOPES = steps(-4, 2.5, 14);
/** Past this many standard deviations a score counts by its logarithm: beside a positive, the field has a spike. */
const KNEE = 1.5;
/**
 * A search's answers vouch for each other, so they do better than other nodes of their score. They count as higher by
 * this share of their lead over the typical node, which for a random sample is none.
 */
const SELECTION = 0.03;
const SUREST = 0.99;
const SAMPLED_NODES = 5000;
const STRATA = 250;
const TABLE_SIZE = 96;

/**
 * Platt scaling, averaged over its posterior: the chance is logistic(intercept + slope · standard score). The held-out
 * outcomes say what high scores are worth. A search seldom visits the bulk of the nodes, so a prior on the positives'
 * share speaks for those.
 */
export function plattScaling(
  all: Float64Array,
  scores: Float64Array,
  outcomes: readonly number[],
): (score: number) => number {
  const sample = Float64Array.from(evenSample(all.length, SAMPLED_NODES), (node) => all[node]).sort();
  const [centre, spread] = [median(sample), Math.sqrt(variance(sample)) || 1];
  const bent = (score: number): number => Math.asinh((score - centre) / spread / KNEE);
  const unit = Math.sqrt(variance(sample.map(bent))) || 1;
  const standard = (score: number): number => bent(score) / unit;
  const population = steps(0.5, STRATA - 0.5, STRATA).map((place) =>
    standard(sample[Math.floor((place * sample.length) / STRATA)]),
  );
  const lead = SELECTION * Math.max(0, mean(scores.map(standard)) || 0);
  const tested = scores.map((score) => standard(score) + lead);

  const curves = [...LOG_SLOPES].flatMap((z) => {
    const slope = SLOPE.median * Math.exp(SLOPE.deviation * z);
    const [ofAll, ofTested] = [population, tested].map((xs) => xs.map((x) => Math.exp(-slope * x)));
    return Array.from(INTERCEPTS, (intercept) => {
      const oddsAgainst = Math.exp(-intercept);
      let [share, rise, logDensity] = [0, 0, -(z ** 2) / 2];
      for (let at = 0; at < STRATA; at++) {
        const chance = 1 / (1 + oddsAgainst * ofAll[at]);
        share += chance / STRATA;
        rise += (chance * (1 - chance)) / STRATA;
      }
      for (let at = 0; at < tested.length; at++) {
        const chance = SUREST / (1 + oddsAgainst * ofTested[at]);
        logDensity += Math.log(outcomes[at] ? chance : 1 - chance);
      }
      // The grid is even in the intercept, and the prior is on the share's logit: hence the derivative of that.
      logDensity +=
        Math.log(rise / (share * (1 - share))) - ((logit(share) - logit(SHARE.median)) / SHARE.deviation) ** 2 / 2;
      return { intercept, slope, logDensity };
    });
  });
  const weights = weightsFromLogs(curves.map(({ logDensity }) => logDensity));
  const likely = curves.map((curve, at) => ({ ...curve, weight: weights[at] })).filter(({ weight }) => weight > 1e-5);

  // The mean curve is tabulated as logits, in which it is nearly straight. Beyond the table it goes on so.
  const [first, last] = [-4, 8];
  const table = steps(first, last, TABLE_SIZE).map((x) => {
    const side = (sign: number): number =>
      sum(likely.map(({ intercept, slope, weight }) => weight * logistic(sign * (intercept + slope * x))));
    return Math.log(side(1) / side(-1));
  });
  return (score) => {
    const place = ((standard(score) - first) / (last - first)) * (TABLE_SIZE - 1);
    const below = clip(Math.floor(place), 0, TABLE_SIZE - 2);
    return SUREST * logistic(table[below] + (place - below) * (table[below + 1] - table[below]));
  };
}
