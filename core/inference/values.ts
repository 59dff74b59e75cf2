import { SondeError } from '../errors';
import { normalQuantile, studentQuantile } from '../linalg/distributions';
import type { SparseVector } from '../linalg/sparse';
import { dot, sum } from '../linalg/vectors';
import type { Model } from '../model/model';
import { priorUnit } from '../model/prior';
import { DEFAULT_SIGMA } from '../model/settings';
import { unmonitored, type Monitor } from '../monitor';
import { summarise, type ValueCheck } from './checks';
import { checkValues } from './value-check';
import { fitRatio, type Fixed } from './value-fit';
import { observationsAt, solveValues, type ValueData, type ValueSolution } from './value-solution';

/** The result of measuring one row of C: a node, an average over a group, a difference along an edge. */
export interface Reading {
  readonly row: SparseVector;
  readonly value: number;
  /** This reading's own standard deviation, in the data's unit, in place of σ. */
  readonly noise?: number;
}

export interface ValueEstimates {
  readonly mean: Float64Array;
  /**
   * The posterior standard deviation. A fitted σ cannot tell an instrument's noise from what is peculiar to a node,
   * so it counts as part of each node that was not measured itself; a given σ does not.
   */
  readonly deviation: Float64Array;
  /** The ends of the central 90% interval. */
  readonly lower: Float64Array;
  readonly upper: Float64Array;
  /** 0 where nothing was measured in the node's component. Its mean is then only the overall level. */
  readonly evidence: Uint8Array;
  readonly level: number;
  readonly strength: number;
  readonly sigma: number;
  /** False while the readings show no spread to learn from: the deviations then only compare nodes with each other. */
  readonly scaleKnown: boolean;
  /** False when only differences were measured: the estimates are then relative to zero. */
  readonly levelKnown: boolean;
  readonly exact: boolean;
  readonly check: ValueCheck;
}

export function nodeReading(node: number, value: number, noise?: number): Reading {
  return { row: { indices: [node], values: [1] }, value, noise };
}

/**
 * The posterior of a signal with an unknown level, for the model's strength and σ where they are set and for fitted
 * ones where not. The model keeps the work warm, so a further reading costs a few solves.
 */
export function inferValues(
  model: Model,
  readings: readonly Reading[],
  monitor: Monitor = unmonitored,
): ValueEstimates {
  checkReadings(model, readings);
  if (readings.length === 0) return withoutReadings(model);
  const sigma = model.settings.sigma ?? typicalNoise(readings);
  const fixed: Fixed = { signal: model.settings.strength && 1, noise: sigma && sigma ** 2 };
  const { data, offset, unit } = standardise(readings, sigma, fixed);

  monitor.progress('Fitting the model to the readings', 0);
  const { ratio, posterior } = fitRatio(model, data, fixed, monitor);
  const solver = posterior.update(observationsAt(data, ratio), monitor);
  const solution = solveValues(model, solver, { data, ratio }, monitor);
  const { signal, freedom, scaleKnown } = signalVariance(solution, ratio, fixed);

  monitor.progress('Computing the uncertainty', 0.5);
  const peculiar = new Float64Array(model.size).fill(sigma === undefined ? ratio : 0);
  for (const { indices } of data.rows) if (indices.length === 1) peculiar[indices[0]] = 0;
  const { levelShare, levelPrecision } = solution;
  const scales = posterior.variances(monitor).map((variance, node) => {
    const fromLevel = levelPrecision && levelShare[node] ** 2 / levelPrecision;
    return unit * Math.sqrt(signal * (Math.max(0, variance) + fromLevel + peculiar[node]));
  });
  const halfWidth = studentQuantile(0.95, freedom);
  // Up to two degrees of freedom t has no variance, so quote that of the normal variable with the same interval.
  const deviation = freedom > 2 ? 1 / Math.sqrt(1 - 2 / freedom) : halfWidth / normalQuantile(0.95);
  const mean = solution.mean.map((value) => offset + unit * value);
  return {
    mean,
    deviation: scales.map((scale) => scale * deviation),
    lower: scales.map((scale, node) => mean[node] - scale * halfWidth),
    upper: scales.map((scale, node) => mean[node] + scale * halfWidth),
    evidence: evidenceOf(model, readings),
    level: offset + unit * solution.level,
    strength: priorStrength(model) / (signal * unit ** 2),
    sigma: sigma ?? unit * Math.sqrt(signal * ratio),
    scaleKnown,
    levelKnown: data.exposures.some((exposure) => exposure !== 0),
    exact: solver.exact,
    check: checkValues(model, {
      data,
      solution,
      ratio,
      leverages: posterior.leverages(monitor),
      given: readings,
      unit,
    }),
  };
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

/** The median of the readings' own noises, which also serves those that have none. */
function typicalNoise(readings: readonly Reading[]): number | undefined {
  const given = Float64Array.from(readings.flatMap(({ noise }) => noise ?? [])).sort();
  return given.at(given.length >> 1);
}

/** Takes out the plain level and, unless a fixed figure ties the model to it, the unit. That keeps every digit. */
function standardise(
  readings: readonly Reading[],
  sigma: number | undefined,
  fixed: Fixed,
): { data: ValueData; offset: number; unit: number } {
  const exposures = Float64Array.from(readings, ({ row }) => {
    const total = sum(row.values);
    return Math.abs(total) > 1e-12 * Math.abs(row.values[0]) ? total : 0;
  });
  const raw = Float64Array.from(readings, ({ value }) => value);
  const offset = dot(exposures, raw) / (dot(exposures, exposures) || 1);
  const centred = raw.map((value, at) => value - offset * exposures[at]);
  // What is left of identical values is the rounding of their sum.
  const rounding = 4 * Math.sqrt(raw.length) * Number.EPSILON * largestMagnitude(raw);
  if (largestMagnitude(centred) <= rounding) centred.fill(0);
  const unit = (fixed.signal ?? fixed.noise) ? 1 : largestMagnitude(centred) || 1;
  const data = {
    rows: readings.map(({ row }) => row),
    values: centred.map((value) => value / unit),
    relativeNoise: Float64Array.from(readings, ({ noise }) => (noise && sigma ? (noise / sigma) ** 2 : 1)),
    exposures,
  };
  return { data, offset, unit };
}

function largestMagnitude(values: Float64Array): number {
  return values.reduce((largest, value) => Math.max(largest, Math.abs(value)), 0);
}

/** θ, with the degrees of freedom behind it. */
function signalVariance(
  { misfit, freedom }: ValueSolution,
  ratio: number,
  fixed: Fixed,
): { signal: number; freedom: number; scaleKnown: boolean } {
  if (fixed.signal !== undefined) return { signal: fixed.signal, freedom: Infinity, scaleKnown: true };
  const fitted = freedom > 0 ? misfit / freedom : 0;
  const implied = fixed.noise === undefined ? undefined : fixed.noise / ratio;
  if (fitted === 0) return { signal: implied ?? 1, freedom: Infinity, scaleKnown: false };
  // A σ too small for the search to reach would imply too small a signal.
  return { signal: implied !== undefined && implied > fitted / 100 ? implied : fitted, freedom, scaleKnown: true };
}

function priorStrength({ graph, settings }: Model): number {
  return settings.strength ?? 1 / priorUnit(graph, settings);
}

function evidenceOf({ components }: Model, readings: readonly Reading[]): Uint8Array {
  const measured = new Uint8Array(components.sizes.length);
  for (const { row } of readings) {
    for (let at = 0; at < row.indices.length; at++)
      if (row.values[at] !== 0) measured[components.of[row.indices[at]]] = 1;
  }
  return Uint8Array.from(components.of, (component) => measured[component]);
}

function withoutReadings(model: Model): ValueEstimates {
  const zeros = (): Float64Array => new Float64Array(model.size);
  const summary = summarise('too-few', 'values');
  return {
    mean: zeros(),
    deviation: zeros(),
    lower: zeros(),
    upper: zeros(),
    evidence: new Uint8Array(model.size),
    level: 0,
    strength: priorStrength(model),
    sigma: model.settings.sigma ?? DEFAULT_SIGMA,
    scaleKnown: false,
    levelKnown: false,
    exact: true,
    check: { count: 0, error: 0, trivialError: 0, verdict: 'too-few', summary, suspects: [] },
  };
}
