import { condense, type CondensedFit } from './value-features';
import { SondeError } from '../errors';
import { skewness } from '../features/columns';
import { normalQuantile, studentQuantile, studentTail } from '../linalg/distributions';
import type { Model } from '../model/model';
import { priorUnit } from '../model/prior';
import { DEFAULT_SIGMA } from '../model/settings';
import type { Reliance } from '../model/views/views';
import { unmonitored, type Monitor } from '../monitor';
import { summarise, type ValueCheck } from './checks';
import { answersBearingOn } from './evidence';
import { checkValues } from './value-check';
import { fitValues, isOfNode, keyOfReadings, type Reading, type ValueFit } from './value-fit';
import { solveValues, type ValueSolution } from './value-solution';

export type { Reading };

export interface ValueEstimates {
  /** The posterior median, which on the plain scale is the mean. Unless σ is given, a measured node has its measurement. */
  readonly mean: Float64Array;
  /** The posterior mean, which is what adds up to a total. */
  readonly expected: Float64Array;
  /** The standard deviation of a normal distribution with as wide a 90% interval. */
  readonly deviation: Float64Array;
  /** The ends of the central 90% interval. */
  readonly lower: Float64Array;
  readonly upper: Float64Array;
  /** The chance that the value exceeds the limit, if one was given. */
  readonly chanceAbove?: Float64Array;
  /** 0 where no measurement bears on the node. Its estimate is then only the overall level. */
  readonly evidence: Uint8Array;
  readonly level: number;
  /** On the model's scale. */
  readonly strength: number;
  readonly sigma: number;
  /** The model is one of the values' logarithms. */
  readonly logarithmic: boolean;
  /** False while the readings show no spread to learn from: the deviations then only compare nodes with each other. */
  readonly scaleKnown: boolean;
  /** False when only differences were measured: the estimates are then relative to zero. */
  readonly levelKnown: boolean;
  readonly exact: boolean;
  readonly restsOn: readonly Reliance[];
  readonly check: ValueCheck;
}

export function nodeReading(node: number, value: number, noise?: number): Reading {
  return { row: { indices: [node], values: [1] }, value, noise };
}

const MOST_FEATURE_NUMBERS = 4e6;
const LEAST_RANK = 8;

const condensed = new WeakMap<ValueFit, CondensedFit>();

export function analyseValues(
  model: Model,
  readings: readonly Reading[],
  monitor: Monitor,
): { fit: ValueFit; solution: ValueSolution } {
  return model.latest(analyseValues, keyOfReadings(readings), () => {
    checkReadings(model, readings);
    monitor.progress('Fitting the model to the readings', 0);
    const whole = fitValues(model, readings, monitor);
    const rank = Math.max(LEAST_RANK, Math.floor(MOST_FEATURE_NUMBERS / model.size));
    if (!condensed.has(whole)) condensed.set(whole, condense(model.engine, whole, rank));
    const fit = condensed.get(whole)!;
    return { fit, solution: solveValues(model, fit, readings, monitor) };
  });
}

/** Weights that were learnt from s readings fit those better than they fit the rest, by about this many over s. */
const OPTIMISM = 1;
/** Readings with this much skewness, and none below zero, are of something that cannot be negative. */
const SKEW_OF_AMOUNTS = 0.5;

/** Every node's value with its interval and, given a limit, its chance of being `above` it. */
export function inferValues(
  model: Model,
  readings: readonly Reading[],
  monitor: Monitor = unmonitored,
  above?: number,
): ValueEstimates {
  if (readings.length === 0) return withoutReadings(model);
  const { fit, solution } = analyseValues(model, readings, monitor);
  const { scale, unit, sigma, learnt } = fit;
  const { strength } = model.settings;

  // All the readings have a say in the common factor of the variances, and leave it in doubt as Student's t has it.
  const freedom =
    learnt && strength === undefined && solution.degreesOfFreedom > 0 ? solution.degreesOfFreedom : Infinity;
  const isRescaled = freedom < Infinity && sigma === undefined && solution.misfit > 0;
  const factor = isRescaled ? solution.misfit / freedom : 1;
  const widening = fit.views.length > 1 ? 1 + OPTIMISM / freedom : 1;
  const { centres, spreads } = latentValues(fit, solution, readings, factor * widening);
  const reach = studentQuantile(0.95, freedom);

  const values = Float64Array.from(readings, ({ value }) => value);
  const isAmount = !model.followsPaper && values.every((value) => value >= 0) && skewness(values) > SKEW_OF_AMOUNTS;
  const floor = isAmount && readings.every(({ row }) => isOfNode(row)) ? 0 : -Infinity;
  const valueAt = (steps: number): Float64Array =>
    centres.map((centre, node) => Math.max(floor, scale.back(centre + steps * spreads[node])));
  const [mean, lower, upper] = [0, -reach, reach].map(valueAt);
  const expected = centres.map((centre, node) => Math.max(floor, scale.expected(centre, spreads[node] ** 2)));
  const limit = above === undefined || above < floor ? -Infinity : scale.forward(above);
  const chanceAbove =
    above === undefined
      ? undefined
      : centres.map((centre, node) => spreads[node] && studentTail((limit - centre) / spreads[node], freedom));
  for (const { row, value } of readings) {
    const node = row.indices[0];
    if (!isOfNode(row) || spreads[node] > 0) continue;
    mean[node] = expected[node] = lower[node] = upper[node] = value;
    if (chanceAbove) chanceAbove[node] = Number(value > above!);
  }

  const bearing = answersBearingOn(
    model,
    readings.map(({ row }) => row),
  );
  const width = 2 * normalQuantile(0.95);
  return {
    mean,
    expected,
    deviation: scale.logarithmic
      ? upper.map((end, node) => (end - lower[node]) / width)
      : spreads.map((spread) => (2 * reach * spread) / width),
    lower,
    upper,
    chanceAbove,
    evidence: new Uint8Array(model.size).map((_, node) => Math.sign(bearing(node))),
    level: fit.level,
    strength: strength ?? priorStrength(model) / (factor * fit.weights[0] * unit ** 2),
    sigma: sigma ?? unit * Math.sqrt(factor * fit.nugget),
    logarithmic: scale.logarithmic,
    scaleKnown: learnt || strength !== undefined,
    levelKnown: solution.design.some((share) => share !== 0),
    exact: solution.exact,
    restsOn: fit.restsOn,
    check: checkValues(fit, solution, readings, (at) => bearing(readings[at].row.indices[0]) > 1),
  };
}

/**
 * Each node's value on the model's scale, with what it has alone. Of a measured node's residual, the share κ = σ² / (σ² +
 * its own variance) is noise and the rest is the node's: its mean is y − κ · residual, with variance σ²(1 − κ) + κ²v.
 */
function latentValues(
  { offset, unit, own, sigma }: ValueFit,
  { means, variances, scores, residuals, noises }: ValueSolution,
  readings: readonly Reading[],
  factor: number,
): { centres: Float64Array; spreads: Float64Array } {
  const centres = means.map((mean) => offset + unit * mean);
  const spreads = variances.map((variance, node) => unit * Math.sqrt(factor * (variance + own[node])));
  readings.forEach(({ row, noise = sigma ?? 0 }, at) => {
    if (!isOfNode(row)) return;
    const [node, noiseVariance] = [row.indices[0], (noise / unit) ** 2];
    const share = Math.min(1, noiseVariance / noises[at]);
    centres[node] = offset + unit * (scores[at] - share * residuals[at]);
    spreads[node] = unit * Math.sqrt(factor * (share * own[node] + share ** 2 * variances[node]));
  });
  return { centres, spreads };
}

function checkReadings({ size }: Model, readings: readonly Reading[]): void {
  readings.forEach(({ row, value, noise }, at) => {
    const refuse = (problem: string): never => {
      throw new SondeError('invalid-input', `Reading ${at + 1} ${problem}.`);
    };
    if (!Number.isFinite(value)) refuse('is not a finite number');
    if (noise !== undefined && !(noise > 0 && noise < Infinity)) refuse('needs a noise above zero');
    if (!Array.from(row.values).some((weight) => weight !== 0)) refuse('measures no node');
    if (Array.from(row.indices).some((node) => !(node >= 0 && node < size))) refuse('is of a node outside the graph');
  });
}

function priorStrength({ graph, settings }: Model): number {
  return settings.strength ?? 1 / priorUnit(graph, settings);
}

function withoutReadings(model: Model): ValueEstimates {
  const zeros = (): Float64Array => new Float64Array(model.size);
  const summary = summarise('too-few', 'values');
  return {
    mean: zeros(),
    expected: zeros(),
    deviation: zeros(),
    lower: zeros(),
    upper: zeros(),
    evidence: new Uint8Array(model.size),
    level: 0,
    strength: priorStrength(model),
    sigma: model.settings.sigma ?? DEFAULT_SIGMA,
    logarithmic: false,
    scaleKnown: false,
    levelKnown: false,
    exact: true,
    restsOn: [],
    check: { count: 0, error: 0, trivialError: 0, verdict: 'too-few', summary, suspects: [] },
  };
}
