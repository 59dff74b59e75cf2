import type { NumberedLabels, Scores } from './class-scores';
import { scramble } from './rows';

/**
 * From votes to probabilities. A node's class is one not yet seen, or is drawn by the classes' shares without regard
 * to the graph, or follows softmax(sharpness · votes).
 */
export interface Calibration {
  readonly sharpness: number;
  /** The chance that a node ignores the graph. */
  readonly independence: number;
  /** The chance of a class that no label has. */
  readonly unseen: number;
}

/** The share of a component's nodes that have its class, where only one class has been seen in it. */
const LONE_CLASS = 0.8;
const SHARPNESS_STEPS = [-3, -2, -1, 0, 1, 2, 3, 4].map((step) => step * 0.4);
const INDEPENDENCE_GRID = [0.005, 0.02, 0.05, 0.1, 0.2, 0.35, 0.5, 0.7, 0.85, 0.98];
/** The priors: normal for the logarithm of the sharpness, and exponential over the grid for the independence. */
const SHARPNESS_SPREAD = 0.3;
const INDEPENDENCE_SCALE = 0.2;
const UNSEEN_DAMPING = 0.4;
const MOST_LABELS = 1000;

/** What the sharpness tends to be. The more rivals a class has, the more it takes for its lead to count the same. */
export function sharpnessFor(classes: number): number {
  return 2.3 + 1.5 * Math.log(classes);
}

/**
 * Writes softmax(sharpness · votes) for the row's listed classes into `out`, and returns the chance of each unlisted
 * one. The row has at least one class.
 */
export function followGraph({ top, choices }: Scores, row: number, sharpness: number, out: Float64Array): number {
  if (choices[row] === 1) {
    out[0] = LONE_CLASS;
    return 0;
  }
  const first = row * top.width;
  const length = top.length(row);
  const unlisted = choices[row] > length ? Math.exp(-sharpness * top.scores[first]) : 0;
  let total = unlisted * (choices[row] - length);
  for (let place = 0; place < length; place++) {
    total += out[place] = Math.exp(sharpness * (top.scores[first + place] - top.scores[first]));
  }
  for (let place = 0; place < length; place++) out[place] /= total;
  return unlisted / total;
}

/**
 * The posterior mean of the sharpness (in logarithm) and the independence, given how well the left-out votes foretell
 * the labels. The priors carry the first few dozen labels.
 */
export function calibrate(leftOut: Scores, { nodes, classOf, members }: NumberedLabels): Calibration {
  const { top, choices } = leftOut;
  const testable = [...nodes.keys()].filter((at) => choices[at] > 1 && members[classOf[at]].length > 1);
  const sample = testable.filter((at) => scramble(nodes[at]) * testable.length < MOST_LABELS);
  const shares = sample.map((at) => (members[classOf[at]].length - 1) / (nodes.length - 1));
  const usualSharpness = sharpnessFor(members.length);

  const chances = new Float64Array(top.width);
  const grid = SHARPNESS_STEPS.flatMap((step) => {
    const followed = sample.map((at) => {
      const unlisted = followGraph(leftOut, at, usualSharpness * Math.exp(step), chances);
      const place = top.classes.subarray(at * top.width, (at + 1) * top.width).indexOf(classOf[at]);
      return place < 0 ? unlisted : chances[place];
    });
    return INDEPENDENCE_GRID.map((independence) => {
      let logDensity = -0.5 * (step / SHARPNESS_SPREAD) ** 2 - independence / INDEPENDENCE_SCALE;
      followed.forEach((chance, k) => (logDensity += Math.log(chance + independence * (shares[k] - chance))));
      return { step, independence, logDensity };
    });
  });

  const peak = Math.max(...grid.map(({ logDensity }) => logDensity));
  const total = (of: (point: (typeof grid)[number]) => number): number =>
    grid.reduce((sum, point) => sum + of(point) * Math.exp(point.logDensity - peak), 0);
  const mass = total(() => 1);
  // Good and Turing's estimate, damped because the picks go looking for new classes.
  const seenOnce = members.filter((positions) => positions.length === 1).length;
  return {
    sharpness: usualSharpness * Math.exp(total(({ step }) => step) / mass),
    independence: total(({ independence }) => independence) / mass,
    unseen: (UNSEEN_DAMPING * seenOnce) / (nodes.length + 4),
  };
}

export interface Mixture extends Calibration {
  /** Each class's chance for a node that ignores the graph. */
  readonly shares: Float64Array;
  readonly commonest: number;
}

/** Offers the probability of each class that could be the row's likeliest. */
export function offerProbabilities(
  votes: Scores,
  row: number,
  { sharpness, independence, unseen, shares, commonest }: Mixture,
  scratch: Float64Array,
  into: { offer(row: number, label: number, probability: number): void },
): void {
  const { top, choices } = votes;
  if (choices[row] > 0) followGraph(votes, row, sharpness, scratch);
  const explained = choices[row] > 1 ? 1 : choices[row] * LONE_CLASS;
  const byGraph = (1 - unseen) * (1 - independence);
  const byShare = 1 - unseen - byGraph * explained;
  let offeredCommonest = false;
  for (let place = 0, length = top.length(row); place < length; place++) {
    const label = top.classes[row * top.width + place];
    into.offer(row, label, byGraph * scratch[place] + byShare * shares[label]);
    offeredCommonest ||= label === commonest;
  }
  if (!offeredCommonest) into.offer(row, commonest, byShare * shares[commonest]);
}
