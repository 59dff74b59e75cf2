import { bisectRight } from 'd3-array';
import { linkCount, type Graph } from '../graph/graph';
import { mean } from '../linalg/statistics';
import { copyOf, fromRows, rowAt, takeRows, type Dense } from '../linalg/dense';
import { evenSample } from '../linalg/principal-components';
import { dot, scale, sum } from '../linalg/vectors';
import type { ClassAnalysis } from './class-analysis';
import type { NumberedLabels } from './label-fit';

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

/** The weights, which sum to 1, that have these logarithms up to a constant. */
export function weightsFromLogs(logs: readonly number[]): Float64Array {
  const weights = fromRows([logs]);
  softmax(weights);
  return weights.values;
}

/** What the inverse temperature tends to be. The more classes there are, the more it takes for a lead to count the same. */
function usualInverseTemperature(classes: number): number {
  return 0.3 + 1.6 * Math.log(classes);
}

/** The share of nodes whose class has nothing to do with their votes. */
const SLIP = 0.01;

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

const TEMPERATURE_FACTORS = [0, 0.15, 0.3, 0.42, 0.56, 0.75, 1, 1.3, 1.7, 2.2, 2.9, 3.7, 4.8];
const PRIOR_POWERS = [0, 0.4, 0.8, 1.2];
const MOST_LABELS = 400;
/** The spread of the factor's logarithm, the density of a factor below 1 besides, and how fast a power's prior falls. */
const PRIOR = { spread: 0.7, weak: 0.6, decay: 6 };

/**
 * Temperature scaling (Guo and others, 2017) with a prior: the posterior means over a grid, given how well the held-out
 * votes foretell the labels. Without `weighsSizes`, the order of a node's classes stays that of its votes.
 */
export function calibrate(graph: Graph, analysis: ClassAnalysis, weighsSizes: boolean): Calibration {
  const { heldOut, numbered } = analysis;
  const { classOf, counts } = numbered;
  // Components without a label have no say in the others' chances.
  const reached = new Int32Array(analysis.votes.rows)
    .map((_, node) => node)
    .filter((node) => analysis.bearing(node) > 0);
  const { weights, sizes } = representativeness(graph, numbered, reached);
  const added = pseudoCount(sizes);
  const logShares = sizes.map((size) => Math.log(size + added));
  // Nothing could foretell the only label of a class.
  const testable = [...heldOut.positions.keys()]
    .filter((row) => counts[classOf[heldOut.positions[row]]] > 1)
    .slice(0, MOST_LABELS);
  const votes = takeRows(heldOut.scores, testable);
  const usual = usualInverseTemperature(counts.length);

  const grid = TEMPERATURE_FACTORS.flatMap((factor) =>
    (weighsSizes ? PRIOR_POWERS : [0]).map((priorPower) => {
      const point = { inverseTemperature: factor * usual, priorPower, logShares, unseen: 0 };
      const chances = probabilitiesOf(votes, point);
      let logDensity = logPrior(factor, priorPower);
      testable.forEach((place, row) => {
        const [label, weight] = [classOf[heldOut.positions[place]], weights[heldOut.positions[place]]];
        // A label that is held out does not count towards its class's size either.
        const [chance, lowered] = [
          chances.values[row * counts.length + label],
          (1 - weight / (sizes[label] + added)) ** priorPower,
        ];
        logDensity += Math.log((chance * lowered) / (1 - chance + chance * lowered));
      });
      return { ...point, logDensity };
    }),
  );
  const densities = weightsFromLogs(grid.map(({ logDensity }) => logDensity));
  const meanOf = (key: 'inverseTemperature' | 'priorPower'): number =>
    sum(grid.map((point, at) => point[key] * densities[at]));
  const ranks = strengthRanks(analysis, reached);
  // Labels with weaker votes than most nodes lie in the gaps between the others, and understate what votes are worth.
  const sharpening = Math.exp(USUAL_RANK - (sum(ranks) + 1.5) / (ranks.length + 3));
  // Good and Turing's estimate counts the classes with one label, and Laplace's rule adds to it. Picks seek out the nodes
  // that no label speaks for, so a class that was found there hardly suggests more among the rest.
  const singletons = ranks.map((rank, row) =>
    counts[classOf[heldOut.positions[row]]] === 1 ? Math.min(1, 2 * rank) : 0,
  );
  const unseen = (classOf.length * (mean(singletons) || 0) + 2 / counts.length) / (classOf.length + 3);
  return {
    inverseTemperature: sharpening * meanOf('inverseTemperature'),
    priorPower: meanOf('priorPower'),
    logShares,
    unseen,
  };
}

const USUAL_RANK = 0.3;
const MOST_RANKED = 1000;

/** For each held-out label, the share of the unlabelled nodes whose best vote is no stronger than its own. */
function strengthRanks({ votes, heldOut, numbered }: ClassAnalysis, reached: Int32Array): number[] {
  const labelled = new Set(numbered.rows.map(({ indices }) => indices[0]));
  const others = evenSample(reached.length, MOST_RANKED + labelled.size)
    .map((at) => reached[at])
    .filter((node) => !labelled.has(node));
  const bestOf = (table: Dense, row: number): number => Math.max(...rowAt(table, row));
  const strengths = Float64Array.from(others, (node) => bestOf(votes, node)).sort();
  return heldOut.positions.map((_, row) => bisectRight(strengths, bestOf(heldOut.scores, row)) / (others.length || 1));
}

/** The votes are mostly about as good as usual, and now and then worth little. Then the classes' sizes count in full. */
function logPrior(factor: number, priorPower: number): number {
  const likely = factor > 0 ? Math.exp(-((Math.log(factor) / PRIOR.spread) ** 2) / 2) : 0;
  const worthless = Math.max(0, 1 - factor);
  const density = likely + (factor < 1 ? PRIOR.weak : 0);
  const weights = PRIOR_POWERS.map((power) => -PRIOR.decay * Math.abs(power - worthless));
  return Math.log(density) - PRIOR.decay * Math.abs(priorPower - worthless) - Math.log(sum(weights.map(Math.exp)));
}

const CONCENTRATIONS = [0.5, 1, 2, 4, 8, 16, 32];

/**
 * What is added to each class's count: the concentration of a Dirichlet prior on the shares, as its posterior geometric
 * mean. Counts that chance explains then leave the classes about equal.
 */
function pseudoCount(sizes: Float64Array): number {
  const counts = sizes.map(Math.round);
  const logRising = (from: number, terms: number): number =>
    sum(Array.from({ length: terms }, (_, at) => Math.log(from + at)));
  const evidence = CONCENTRATIONS.map(
    (alpha) =>
      sum(Array.from(counts, (count) => logRising(alpha, count))) - logRising(alpha * counts.length, sum(counts)),
  );
  return Math.exp(dot(weightsFromLogs(evidence), Float64Array.from(CONCENTRATIONS, Math.log)));
}

/** A node with more than this many times the mean number of links is a hub. */
const HUB_CENTRALITY = 3;

/**
 * How far each label stands for the other nodes, with a mean of 1, and the classes' sizes by that weight. Picks favour
 * hubs, which may all be of a rare class, so a hub counts in inverse proportion to its links.
 */
function representativeness(
  graph: Graph,
  { rows, classOf, counts }: NumberedLabels,
  reached: Int32Array,
): {
  weights: Float64Array;
  sizes: Float64Array;
} {
  const linksOf = (node: number): number => linkCount(graph, node);
  const most = HUB_CENTRALITY * (sum(reached.map(linksOf)) / reached.length || 1);
  const weights = Float64Array.from(rows, ({ indices }) => Math.min(1, most / linksOf(indices[0])));
  scale(weights, 1 / mean(weights));
  const sizes = new Float64Array(counts.length);
  classOf.forEach((label, at) => (sizes[label] += weights[at]));
  return { weights, sizes };
}
