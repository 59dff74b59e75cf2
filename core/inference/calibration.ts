import { sum } from '../linalg/vectors';
import type { NumberedLabels, Scores } from './class-scores';
import { TopClasses } from './ranking';
import { scramble } from './rows';

/**
 * From votes to probabilities. A node's class is one not yet seen, or is drawn by the classes' shares without regard
 * to the graph, or follows the graph with odds share^bias · exp(sharpness · vote).
 */
export interface Calibration {
  readonly sharpness: number;
  /** Taking out the level treats all classes as equally large. The bias puts back as much of their sizes as helps. */
  readonly bias: number;
  /** The chance that a node ignores the graph. */
  readonly independence: number;
  /** The chance of a class that no label has. */
  readonly unseen: number;
  readonly shares: Float64Array;
  readonly commonest: number;
}

/** The share of a component's nodes that have its class, where only one class has been seen in it. */
const LONE_CLASS = 0.8;
/** Each value that is tried, with the logarithm of its prior. Sharpness goes by its logarithm, from the usual one. */
const SHARPNESS_STEPS = [-3, -2, -1, 0, 1, 2, 3, 4].map((step) => ({ value: 0.3 * step, logPrior: -(step ** 2) / 2 }));
const BIASES = [0, 0.4, 0.8, 1.2].map((value) => ({ value, logPrior: -2 * value }));
/** Either most nodes follow the graph, or hardly any. */
const INDEPENDENCES = [
  { value: 0.01, logPrior: 0 },
  { value: 0.05, logPrior: 0 },
  { value: 0.15, logPrior: -0.5 },
  { value: 0.3, logPrior: -1.5 },
  { value: 0.97, logPrior: -4 },
];
/** Good and Turing's estimate of the unseen is damped, because the picks go looking for new classes. */
const UNSEEN_DAMPING = 0.4;
const MOST_LABELS = 400;

/** What the sharpness tends to be. The more rivals a class has, the more it takes for its lead to count the same. */
export function sharpnessFor(classes: number): number {
  return 2.3 + 1.5 * Math.log(classes);
}

/**
 * Writes softmax(sharpness · votes), each term times the odds of its class, into `out` for the row's listed classes, and
 * returns the chance of each unlisted one. The row has at least one class.
 */
export function followGraph(
  { top, choices }: Scores,
  row: number,
  { sharpness, odds }: { readonly sharpness: number; readonly odds?: Float64Array },
  out: Float64Array,
): number {
  if (choices[row] === 1) {
    out[0] = LONE_CLASS;
    return 0;
  }
  const first = row * top.width;
  const length = top.length(row);
  const unlisted = choices[row] > length ? Math.exp(-sharpness * top.scores[first]) : 0;
  let total = unlisted * (choices[row] - length);
  for (let place = 0; place < length; place++) {
    const following = place === 0 ? 1 : Math.exp(sharpness * (top.scores[first + place] - top.scores[first]));
    total += out[place] = odds ? odds[top.classes[first + place]] * following : following;
  }
  for (let place = 0; place < length; place++) out[place] /= total;
  return unlisted / total;
}

/** 1 for a class of average size. */
function oddsOf(shares: Float64Array, bias: number): Float64Array {
  return shares.map((share) => (share * shares.length) ** bias);
}

/**
 * The posterior means of the parameters, given how well the left-out votes foretell the labels. The priors carry the
 * first few dozen labels. With `equalShares`, the order of a node's classes stays that of its votes.
 */
export function calibrate(
  leftOut: Scores,
  { nodes, classOf, members }: NumberedLabels,
  equalShares: boolean,
): Calibration {
  const { top, choices } = leftOut;
  const shareOf = (count: number): number =>
    equalShares ? 1 / members.length : (count + 1) / (nodes.length + members.length);
  const shares = Float64Array.from(members, ({ length }) => shareOf(length));
  const testable = [...nodes.keys()].filter((at) => choices[at] > 1 && members[classOf[at]].length > 1);
  const sample = testable
    .filter((at) => scramble(nodes[at]) * testable.length < MOST_LABELS)
    .map((at) => ({
      at,
      label: classOf[at],
      place: top.classes.subarray(at * top.width, (at + 1) * top.width).indexOf(classOf[at]),
      share: shareOf(members[classOf[at]].length - 1),
    }));

  const usualSharpness = sharpnessFor(members.length);
  const chances = new Float64Array(top.width);
  const sampleShares = Float64Array.from(sample, ({ share }) => share);
  const followed = new Float64Array(sample.length);
  const grid = BIASES.flatMap((bias) => {
    const odds = oddsOf(shares, bias.value);
    // A label that is left out does not count towards its class's share either.
    const lowered = sampleShares.map((share) => (share * members.length) ** bias.value);
    return SHARPNESS_STEPS.flatMap((step) => {
      const rule = { sharpness: usualSharpness * Math.exp(step.value), odds };
      for (let k = 0; k < sample.length; k++) {
        const { at, label, place } = sample[k];
        const own = odds[label];
        odds[label] = lowered[k];
        const unlisted = followGraph(leftOut, at, rule, chances);
        odds[label] = own;
        followed[k] = place < 0 ? unlisted : chances[place];
      }
      return INDEPENDENCES.map((independence) => {
        const logPrior = bias.logPrior + step.logPrior + independence.logPrior;
        const logDensity = logPrior + logLikelihood(followed, sampleShares, independence.value);
        return { bias: bias.value, step: step.value, independence: independence.value, logDensity };
      });
    });
  });

  const peak = Math.max(...grid.map(({ logDensity }) => logDensity));
  const densities = grid.map(({ logDensity }) => Math.exp(logDensity - peak));
  const meanOf = (key: 'bias' | 'step' | 'independence'): number =>
    sum(grid.map((point, at) => point[key] * densities[at])) / sum(densities);
  return {
    sharpness: usualSharpness * Math.exp(meanOf('step')),
    bias: meanOf('bias'),
    independence: meanOf('independence'),
    unseen: (UNSEEN_DAMPING * members.filter(({ length }) => length === 1).length) / (nodes.length + 4),
    shares,
    commonest: members.reduce((best, { length }, label) => (length > members[best].length ? label : best), 0),
  };
}

/** Σ log of each label's chance. A logarithm is dear, so one is taken only before the product could underflow. */
function logLikelihood(followed: Float64Array, shares: Float64Array, independence: number): number {
  let total = 0;
  let product = 1;
  for (let k = 0; k < followed.length; k++) {
    product *= followed[k] + independence * (shares[k] - followed[k]);
    if (product > 1e-200) continue;
    total += Math.log(product);
    product = 1;
  }
  return total + Math.log(product);
}

/** Each row's likeliest classes. A row without votes has only the commonest class, at its share. */
export function probabilitiesOf(votes: Scores, calibration: Calibration): TopClasses {
  const { sharpness, bias, independence, unseen, shares, commonest } = calibration;
  const { top, choices } = votes;
  const rule = { sharpness, odds: oddsOf(shares, bias) };
  const byGraph = (1 - unseen) * (1 - independence);
  const probabilities = new TopClasses(top.rows, top.width);
  const chances = new Float64Array(top.width);
  for (let row = 0; row < top.rows; row++) {
    if (choices[row] > 0) followGraph(votes, row, rule, chances);
    const byShare = 1 - unseen - byGraph * (choices[row] > 1 ? 1 : choices[row] * LONE_CLASS);
    let offeredCommonest = false;
    for (let place = 0, length = top.length(row); place < length; place++) {
      const label = top.classes[row * top.width + place];
      probabilities.offer(row, label, byGraph * chances[place] + byShare * shares[label]);
      offeredCommonest ||= label === commonest;
    }
    if (!offeredCommonest) probabilities.offer(row, commonest, byShare * shares[commonest]);
  }
  return probabilities;
}
