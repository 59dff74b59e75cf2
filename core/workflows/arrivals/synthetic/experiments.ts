import { less, mean, meanSquare, variance } from '../../../linalg/statistics';
import { descend, randomAttachment } from '../../../attachment/descent';
import { solveDual } from '../../../attachment/dual-solver';
import {
  convexityBound,
  costOf,
  expectedOutput,
  maskedProblem,
  outputVariance,
  publishedProblem,
  type Attachment,
} from '../../../attachment/problem';
import { summarize, type ArrivalStatistics } from '../../../attachment/statistics';
import { barabasiAlbertGraph, erdosRenyiGraph } from '../../../graph/generators';
import { weightedDegrees } from '../../../graph/graph';
import { rowsFromVectors, sparseDot, type SparseVector } from '../../../linalg/sparse';
import { sum } from '../../../linalg/vectors';
import type { Monitor } from '../../../monitor';
import { createRandom, type Random } from '../../../random';
import { smoothSignal } from './smooth-signal';

const NODES = 100;
const LINKS = 3;
const TRAINING = 800;
const TEST = 200;
const DESCENT = { steps: 1000, rateP: 0.008, rateW: 0.008 };

export const families = ['ER', 'BA'] as const;
export type Family = (typeof families)[number];

const syntheticMethods = ['learned', 'preferential', 'uniform', 'only-p', 'only-w', 'training-mean', 'masked'] as const;
export type SyntheticMethod = (typeof syntheticMethods)[number];

export interface SyntheticScore {
  readonly family: Family;
  readonly method: SyntheticMethod;
  /** The test MSE of a random draw of the links, bias² + S, and its standard deviation over realisations. */
  readonly drawMse: number;
  readonly drawMseDeviation: number;
  /** The test MSE of the expected output. */
  readonly pointMse: number;
}

interface Realisation {
  readonly x: Float64Array;
  readonly uniform: Float64Array;
  readonly preferential: Float64Array;
  readonly truth: Float64Array;
  readonly seen: ArrivalStatistics;
  readonly test: Float64Array;
  readonly random: Random;
}

/** A link of weight 1 to each node with its chance. */
export function drawLinks(chances: Float64Array, random: Random): SparseVector {
  const indices: number[] = [];
  // One draw serves until the next link: the nodes pass while their chance of all failing stays above it.
  for (let node = 0, threshold = random(), survival = 1; node < chances.length; node++) {
    survival *= 1 - chances[node];
    if (survival > threshold) continue;
    indices.push(node);
    threshold = random();
    survival = 1;
  }
  return { indices, values: new Array<number>(indices.length).fill(1) };
}

function realise(family: Family, seed: number): Realisation {
  const random = createRandom(seed);
  const graph = family === 'ER' ? erdosRenyiGraph(NODES, 0.1, random) : barabasiAlbertGraph(NODES, LINKS, random);
  const x = smoothSignal(graph, 30, random);
  const degrees = weightedDegrees(graph);
  const perDegree = LINKS / sum(degrees);
  const uniform = new Float64Array(NODES).fill(LINKS / NODES);
  const preferential = degrees.map((degree) => degree * perDegree);
  const truth = family === 'ER' ? uniform : preferential;
  const links = Array.from({ length: TRAINING + TEST }, () => drawLinks(truth, random));
  const values = new Float64Array(links.map((row) => sparseDot(row, x)));
  const seen = summarize(rowsFromVectors(links.slice(0, TRAINING)), values.subarray(0, TRAINING), NODES);
  return { x, uniform, preferential, truth, seen, test: values.subarray(TRAINING), random };
}

function errorsOf(realisation: Realisation): Record<SyntheticMethod, { point: number; draw: number }> {
  const { x, uniform, preferential, truth, seen, test, random } = realisation;
  const problem = publishedProblem(x, seen);
  const start = randomAttachment(problem, random);
  const w = new Float64Array(NODES).fill(1);
  const score = (attachment: Attachment): { point: number; draw: number } => {
    const point = meanSquare(less(test, expectedOutput(x, attachment)));
    return { point, draw: point + outputVariance(x, attachment) };
  };
  const ofMean = meanSquare(less(test, seen.mean));
  return {
    learned: score(descend(problem, start, DESCENT)),
    preferential: score({ p: preferential, w }),
    uniform: score({ p: uniform, w }),
    'only-p': score(descend(problem, { ...start, w }, { ...DESCENT, rateW: 0 })),
    'only-w': score(descend(problem, { ...start, p: truth }, { ...DESCENT, rateP: 0 })),
    'training-mean': { point: ofMean, draw: ofMean },
    masked: score(solveDual(maskedProblem(x, seen))),
  };
}

/** Das and Isufi's experiment on graphs of one family: arrivals link by a classic rule, and take the sum of their ends. */
export function runSynthetic(family: Family, realisations: number, seed: number, monitor: Monitor): SyntheticScore[] {
  const runs = Array.from({ length: realisations }, (_, run) => {
    monitor.progress(`Simulating ${family} graphs`, run / realisations);
    monitor.checkpoint();
    return errorsOf(realise(family, seed * realisations + run));
  });
  return syntheticMethods.map((method) => {
    const draws = Float64Array.from(runs, (run) => run[method].draw);
    const pointMse = mean(runs.map((run) => run[method].point));
    return { family, method, drawMse: mean(draws), drawMseDeviation: Math.sqrt(variance(draws)), pointMse };
  });
}

export interface ConvergenceRuns {
  readonly family: Family;
  readonly side: 'below' | 'above';
  readonly muP: number;
  readonly bound: number;
  /** Algorithm 1's cost at each step, from several random starts. */
  readonly traces: readonly number[][];
}

/** Above the convexity bound every start ends at one cost; below it they may part. */
export function runConvergence(family: Family, seed: number): ConvergenceRuns[] {
  const { x, seen, random } = realise(family, seed);
  const bound = convexityBound({ z: x, maxWeight: seen.maxWeight });
  return (['below', 'above'] as const).map((side) => {
    const muP = side === 'below' ? bound / 100 : Math.max(1, 2 * bound);
    const problem = publishedProblem(x, seen, { muP });
    const traces = Array.from({ length: 5 }, () => {
      const start = randomAttachment(problem, random);
      const trace = [costOf(problem, start)];
      descend(problem, start, DESCENT, (current) => trace.push(costOf(problem, current)));
      return trace;
    });
    return { family, side, muP, bound, traces };
  });
}
