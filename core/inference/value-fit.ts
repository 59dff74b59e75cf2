import { neighboursOf } from '../graph/graph';
import { sum } from '../linalg/vectors';
import type { Model } from '../model/model';
import type { Monitor } from '../monitor';
import { CovarianceBlock, evidenceFromBlock } from './covariance-block';
import { sampleRows } from './rows';
import { evidenceFromFactor, observationsAt, solveValues, type Evidence, type ValueData } from './value-solution';
import { WarmPosterior } from './warm-posterior';

/** What the analyst has fixed: the signal's variance θ as a multiple of Ω₀⁻¹, and the noise variance σ². */
export interface Fixed {
  readonly signal?: number;
  readonly noise?: number;
}

/**
 * The mean depends only on the ratio σ² / θ, which is searched for in decades of a node's variance given its
 * neighbours. A log-normal prior settles it while the readings say little, and is wide once the analyst's figure sets
 * the unit.
 */
const DECADES = { least: -9, most: 9, usual: 0, spread: 1, spreadIfFixed: 3 };
/**
 * The result is rounded to this part of a decade, so that most answers leave it, and the warm factor, as they are. A few
 * readings place it only roughly, unless a fixed figure makes the scale hang on it.
 */
const RESOLUTION = { rough: 2, fine: 8 };
/** Up to this many readings the likelihood comes from their dense covariance; more where factors are dear or absent. */
const BLOCK_READINGS = { light: 64, heavy: 200, iterative: 64 };
/** Factors above this size are not kept for the ratios that were only tried. */
const HEAVY_BYTES = 64 * 2 ** 20;
const SPARE_POSTERIORS = 7;

/** What the estimates of values keep warm on a model. */
class ValueCache implements Disposable {
  readonly block: CovarianceBlock;
  /** By ratio, the last used last. */
  private readonly posteriors = new Map<number, WarmPosterior>();

  constructor(private readonly model: Model) {
    this.block = new CovarianceBlock(model);
  }

  /** The posterior kept for a ratio, with at most `spare` others left beside it. */
  posteriorAt(ratio: number, spare: number): WarmPosterior {
    const posterior = this.posteriors.get(ratio) ?? new WarmPosterior(this.model);
    this.posteriors.delete(ratio);
    for (const [oldest, stale] of this.posteriors) {
      if (this.posteriors.size <= spare) break;
      stale[Symbol.dispose]();
      this.posteriors.delete(oldest);
    }
    this.posteriors.set(ratio, posterior);
    return posterior;
  }

  [Symbol.dispose](): void {
    this.block[Symbol.dispose]();
    for (const posterior of this.posteriors.values()) posterior[Symbol.dispose]();
  }
}

const valueCache = (model: Model): ValueCache => new ValueCache(model);

/** The ratio σ² / θ of greatest posterior density under the restricted likelihood, and the warm posterior for it. */
export function fitRatio(
  model: Model,
  data: ValueData,
  fixed: Fixed,
  monitor: Monitor,
): { ratio: number; posterior: WarmPosterior } {
  const cache = model.cached(valueCache);
  if (fixed.signal !== undefined && fixed.noise !== undefined) {
    const ratio = fixed.noise / fixed.signal;
    return { ratio, posterior: cache.posteriorAt(ratio, 0) };
  }
  const prior = cache.block.solver(monitor);
  const kind = !prior.exact ? 'iterative' : prior.bytes > HEAVY_BYTES ? 'heavy' : 'light';
  const spare = kind === 'light' ? SPARE_POSTERIORS : 0;
  const unit = model.size / (sum(model.precision.diagonal) || 1);

  let evidenceAt = (ratio: number): Evidence | undefined => {
    const solver = cache.posteriorAt(ratio, spare).update(observationsAt(data, ratio), monitor);
    return evidenceFromFactor(solver, solveValues(model, solver, { data, ratio }, monitor), data.rows.length, ratio);
  };
  if (data.rows.length <= BLOCK_READINGS[kind] || kind === 'iterative') {
    const sample = sampleWithNeighbours(model, data, BLOCK_READINGS[kind]);
    const block = cache.block.of(sample.rows, monitor);
    evidenceAt = (ratio) => evidenceFromBlock(block, sample, ratio);
  }

  const isFixed = (fixed.signal ?? fixed.noise) !== undefined;
  const resolution = isFixed || data.rows.length > BLOCK_READINGS.light ? RESOLUTION.fine : RESOLUTION.rough;
  const spread = isFixed ? DECADES.spreadIfFixed : DECADES.spread;
  const decades = descend((tried) => {
    monitor.checkpoint();
    const ratio = unit * 10 ** tried;
    const evidence = evidenceAt(ratio);
    return evidence ? deviance(evidence, ratio, fixed) + ((tried - DECADES.usual) / spread) ** 2 : Infinity;
  });
  const ratio = unit * 10 ** (Math.round(decades * resolution) / resolution);
  return { ratio, posterior: cache.posteriorAt(ratio, spare) };
}

/** −2 log likelihood, at the θ that the fixed figure implies or else at the best one. */
function deviance({ logDeterminant, misfit, freedom }: Evidence, ratio: number, fixed: Fixed): number {
  const signal = fixed.signal ?? (fixed.noise === undefined ? misfit / freedom : fixed.noise / ratio);
  return freedom > 0 && signal > 0 ? logDeterminant + misfit / signal + freedom * Math.log(signal) : 0;
}

/** Walks downhill by decades, then by halves, and ends at the vertex of the parabola through the last three points. */
function descend(objective: (decades: number) => number): number {
  const known = new Map<number, number>();
  const at = (decades: number): number => {
    if (decades < DECADES.least || decades > DECADES.most) return Infinity;
    if (!known.has(decades)) known.set(decades, objective(decades));
    return known.get(decades)!;
  };
  let best = DECADES.usual;
  for (const step of [-1, 1, -0.5, 0.5]) {
    while (at(best + step) < at(best)) best += step;
  }
  const [left, middle, right] = [at(best - 0.5), at(best), at(best + 0.5)];
  const shift = (0.25 * (left - right)) / (left - 2 * middle + right);
  return Number.isFinite(shift) ? best + shift : best;
}

/** At most `most` readings, in adjacent pairs where there are any: only close readings tell noise from signal. */
function sampleWithNeighbours({ graph }: Model, data: ValueData, most: number): ValueData {
  if (data.rows.length <= most) return data;
  const readingAt = new Map(data.rows.map((row, at) => [row.indices[0], at]));
  const chosen = new Set<number>();
  for (const at of sampleRows(data.rows, most)) {
    if (chosen.size < most) chosen.add(at);
    const neighbour = neighboursOf(graph, data.rows[at].indices[0]).find((node) => readingAt.has(node));
    if (neighbour !== undefined && chosen.size < most) chosen.add(readingAt.get(neighbour)!);
  }
  const pick = (all: Float64Array): Float64Array => Float64Array.from(chosen, (at) => all[at]);
  return {
    rows: Array.from(chosen, (at) => data.rows[at]),
    values: pick(data.values),
    relativeNoise: pick(data.relativeNoise),
    exposures: pick(data.exposures),
  };
}
