import { copyOf, takeRows, type Dense } from '../linalg/dense';
import { sum } from '../linalg/vectors';
import type { NumberedLabels } from './label-fit';
import type { Regressed } from './regression';

/** From votes to probabilities: softmax(inverseTemperature · votes + priorPower · log share), less what is unseen. */
export interface Calibration {
  readonly inverseTemperature: number;
  /** Votes treat all classes as equally large. This puts back as much of their sizes as helps. */
  readonly priorPower: number;
  readonly logShares: Float64Array;
  /** The chance of a class that no label has. */
  readonly unseen: number;
}

/** Overwrites each row of logits with its probabilities. */
export function softmax({ rows, columns, values }: Dense): void {
  for (let first = 0; first < rows * columns; first += columns) {
    const end = first + columns;
    let top = -Infinity;
    let total = 0;
    for (let at = first; at < end; at++) if (values[at] > top) top = values[at];
    for (let at = first; at < end; at++) total += values[at] = Math.exp(values[at] - top);
    for (let at = first; at < end; at++) values[at] /= total;
  }
}

/** What the inverse temperature tends to be. The more rivals a class has, the more it takes for its lead to count the same. */
function usualInverseTemperature(classes: number): number {
  return 3.5 + 1.5 * Math.log(classes);
}

/** The share of nodes whose class has nothing to do with their votes. */
const SLIP = 0.03;

export function probabilitiesOf(
  votes: Dense,
  { inverseTemperature, priorPower, logShares, unseen }: Calibration,
): Dense {
  const chances = copyOf(votes);
  const { rows, columns, values } = chances;
  for (let row = 0; row < rows; row++) {
    for (let k = 0, at = row * columns; k < columns; k++, at++)
      values[at] = inverseTemperature * values[at] + priorPower * logShares[k];
  }
  softmax(chances);
  for (let at = 0; at < values.length; at++) values[at] = (1 - unseen) * ((1 - SLIP) * values[at] + SLIP / columns);
  return chances;
}

const TEMPERATURE_FACTORS = [0, 0.12, 0.25, 0.4, 0.55, 0.75, 1, 1.3, 1.7, 2.3, 3];
const PRIOR_POWERS = [0, 0.4, 0.8, 1.2];
const MOST_LABELS = 400;
const UNSEEN_DAMPING = 0.3;
/** The spread of the factor's logarithm, the density of a factor below 1 besides, and how fast a power's prior falls. */
const PRIOR = { spread: 0.35, weak: 0.03, decay: 3 };

/**
 * Temperature scaling (Guo and others, 2017) with a prior: the posterior means over a grid, given how well the held-out
 * votes foretell the labels. Without `weighsSizes`, the order of a node's classes stays that of its votes.
 */
export function calibrate(
  heldOut: Regressed['heldOut'],
  { classOf, counts }: NumberedLabels,
  weighsSizes: boolean,
): Calibration {
  const logShares = Float64Array.from(counts, (count) => Math.log(count + 1));
  // Nothing could foretell the only label of a class.
  const testable = [...heldOut.positions.keys()]
    .filter((row) => counts[classOf[heldOut.positions[row]]] > 1)
    .slice(0, MOST_LABELS);
  const labels = testable.map((row) => classOf[heldOut.positions[row]]);
  const votes = takeRows(heldOut.scores, testable);
  const usual = usualInverseTemperature(counts.length);

  const grid = TEMPERATURE_FACTORS.flatMap((factor) =>
    (weighsSizes ? PRIOR_POWERS : [0]).map((priorPower) => {
      const point = { inverseTemperature: factor * usual, priorPower, logShares, unseen: 0 };
      const chances = probabilitiesOf(votes, point);
      let logDensity = logPrior(factor, priorPower);
      labels.forEach((label, row) => {
        // A label that is held out does not count towards its class's size either.
        const [chance, lowered] = [
          chances.values[row * counts.length + label],
          (counts[label] / (counts[label] + 1)) ** priorPower,
        ];
        logDensity += Math.log((chance * lowered) / (1 - chance + chance * lowered));
      });
      return { ...point, logDensity };
    }),
  );
  const peak = Math.max(...grid.map(({ logDensity }) => logDensity));
  const densities = grid.map(({ logDensity }) => Math.exp(logDensity - peak));
  const meanOf = (key: 'inverseTemperature' | 'priorPower'): number =>
    sum(grid.map((point, at) => point[key] * densities[at])) / sum(densities);
  // Good and Turing's estimate, damped because the picks go looking for new classes, with Laplace's rule for a start.
  const singletons = counts.filter((count) => count === 1).length;
  const unseen = (UNSEEN_DAMPING * singletons + 1 / counts.length) / (classOf.length + 2);
  return { inverseTemperature: meanOf('inverseTemperature'), priorPower: meanOf('priorPower'), logShares, unseen };
}

/** The votes are mostly about as good as usual, and now and then worth little. Then the classes' sizes count in full. */
function logPrior(factor: number, priorPower: number): number {
  const likely = factor > 0 ? Math.exp(-((Math.log(factor) / PRIOR.spread) ** 2) / 2) : 0;
  const worthless = Math.max(0, 1 - factor);
  const density = likely + (factor < 1 ? PRIOR.weak : 0);
  const weights = PRIOR_POWERS.map((power) => -PRIOR.decay * Math.abs(power - worthless));
  return Math.log(density) - PRIOR.decay * Math.abs(priorPower - worthless) - Math.log(sum(weights.map(Math.exp)));
}
