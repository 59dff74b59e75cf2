import { asColumn, copyOf, fromRows, rowAt, rowsOf, transposed, zeros, type Dense } from '../../linalg/dense';
import { inverseOf, whitening } from '../../linalg/dense-cholesky';
import type { Engine } from '../../linalg/engine';
import { times } from '../../linalg/products';
import { addScaled, dot } from '../../linalg/vectors';
import type { Monitor } from '../../monitor';

/** Answers Y = level · h + e, where each column of e has the covariance V = fixed + Σ wⱼBⱼ. */
export interface VarianceComponents {
  readonly blocks: readonly Dense[];
  readonly usualWeights: readonly number[];
  /** The prior on the weights' logarithms: how far each strays from the rest. Ten answers then move it a little, and a hundred a lot. */
  readonly spread: number;
  readonly fixed: Dense;
  readonly answers: Dense;
  /** How many of the answers' columns are free: those of classes sum to 1. */
  readonly freeColumns: number;
  /** h: how much of the level each answer sees. */
  readonly design: Float64Array;
}

export interface FittedWeights {
  readonly weights: Float64Array;
  /** −2 log of the posterior density, up to a constant. */
  readonly deviance: number;
  /** The posterior variance of each weight's logarithm, by Laplace's approximation. */
  readonly logVariances: Float64Array;
  /** By generalised least squares, for the first column. */
  readonly level: number;
}

/** How far the weights' logarithms move together. */
const COMMON_SPREAD = 5;
const MOST_STEPS = 12;
const LONGEST_STEP = 2.5;
/** A step that promises a smaller fall in deviance is not taken. */
const SETTLED = 0.05;

interface Point {
  readonly logs: Float64Array;
  readonly deviance: number;
  readonly level: number;
  /** P = V⁻¹ less its part along h, and PY. */
  readonly projector: Dense;
  readonly dual: Dense;
}

/**
 * The weights of greatest posterior density under the restricted likelihood, by Newton's method with the average
 * information matrix (Gilmour, Thompson and Cullis, 1995). The answers have a variance of about 1.
 */
export function fitWeights(engine: Engine, problem: VarianceComponents, monitor: Monitor): FittedWeights {
  const { usualWeights } = problem;
  const count = usualWeights.length;
  const centres = Float64Array.from(usualWeights, Math.log);
  const own = problem.spread ** -2;
  const shared = (COMMON_SPREAD ** -2 / count - own) / count;
  const priorPrecision = Array.from(centres, (_, j) => centres.map((__, k) => shared + (j === k ? own : 0)));
  const priorPull = (logs: Float64Array): Float64Array => {
    const away = logs.map((log, j) => log - centres[j]);
    return away.map((_, j) => dot(priorPrecision[j], away));
  };
  const evaluate = (logs: Float64Array): Point | undefined => {
    monitor.checkpoint();
    const point = likelihood(engine, problem, logs);
    const penalty = dot(
      priorPull(logs),
      logs.map((log, j) => log - centres[j]),
    );
    return point && { ...point, deviance: point.deviance + penalty };
  };

  let point = evaluate(centres);
  let logVariances: Float64Array = new Float64Array(count);
  if (!point) return { weights: Float64Array.from(usualWeights), deviance: Infinity, logVariances, level: 0 };
  for (let steps = 0; count > 0 && steps < MOST_STEPS; steps++) {
    const from: Point = point;
    const { slope, information } = derivatives(engine, problem, from);
    addScaled(slope, 1, priorPull(from.logs));
    rowsOf(information).forEach((row, j) => addScaled(row, 1, priorPrecision[j]));
    const factor = whitening(engine, information);
    if (!factor) break;
    const covariance = rowsOf(inverseOf(engine, factor));
    logVariances = slope.map((_, j) => covariance[j][j]);
    const step = slope.map((_, j) => -dot(covariance[j], slope));
    if (-dot(step, slope) < SETTLED) break;
    let length = Math.min(1, LONGEST_STEP / Math.max(...step.map(Math.abs)));
    for (let halvings = 0; point === from && halvings < 4; halvings++, length /= 2) {
      const tried = evaluate(from.logs.map((log, j) => log + length * step[j]));
      if (tried && tried.deviance < from.deviance) point = tried;
    }
    if (point === from) break;
  }
  return { weights: point.logs.map(Math.exp), deviance: point.deviance, logVariances, level: point.level };
}

/** The deviance is f · (log det V + log hᵀV⁻¹h) + tr YᵀPY, for f free columns. Nothing where rounding spoils V. */
function likelihood(
  engine: Engine,
  { blocks, fixed, answers, freeColumns, design }: VarianceComponents,
  logs: Float64Array,
): Point | undefined {
  const covariance = copyOf(fixed);
  blocks.forEach((block, j) => addScaled(covariance.values, Math.exp(logs[j]), block.values));
  const factor = whitening(engine, covariance);
  if (!factor) return undefined;
  const projector = inverseOf(engine, factor);
  const pulled = times(engine, projector, asColumn(design)).values;
  const precision = dot(pulled, design) || 1;
  if (!(precision > 0)) return undefined;
  rowsOf(projector).forEach((row, i) => addScaled(row, -pulled[i] / precision, pulled));
  const dual = times(engine, projector, answers);
  const deviance = freeColumns * (factor.logDeterminant + Math.log(precision)) + dot(answers.values, dual.values);
  return { logs, deviance, projector, dual, level: dot(pulled, rowAt(transposed(answers), 0)) / precision };
}

/** Of half the deviance, with A = PY: the slopes wⱼ (f tr PBⱼ − tr AᵀBⱼA) / 2 and the information wⱼwₖ tr AᵀBⱼPBₖA / 2. */
function derivatives(
  engine: Engine,
  { blocks, freeColumns }: VarianceComponents,
  { logs, projector, dual }: Point,
): { slope: Float64Array; information: Dense } {
  const weights = logs.map(Math.exp);
  const images = blocks.map((block) => times(engine, block, dual));
  const projected = images.map((image) => times(engine, projector, image).values);
  const slope = weights.map(
    (weight, j) =>
      (weight * (freeColumns * dot(projector.values, blocks[j].values) - dot(dual.values, images[j].values))) / 2,
  );
  const information = images.map((image, j) =>
    weights.map((weight, k) => (weights[j] * weight * dot(image.values, projected[k])) / 2),
  );
  return { slope, information: fromRows(information) };
}

export function diagonalBlock(diagonal: readonly number[]): Dense {
  return withDiagonal(zeros(diagonal.length, diagonal.length), diagonal);
}

/** A copy of the block, with this added to its diagonal. */
export function withDiagonal(block: Dense, added: readonly number[]): Dense {
  const sum = copyOf(block);
  added.forEach((value, at) => (sum.values[at * block.columns + at] += value));
  return sum;
}
