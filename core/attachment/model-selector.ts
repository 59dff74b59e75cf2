import { meanSquare } from '../linalg/statistics';
import { addScaled, sum } from '../linalg/vectors';
import { appended, pick } from './arrays';
import { designOf, fitConditioned, predictConditioned, type Block, type Conditioned } from './conditioning';
import { reachOf, type Extrapolation } from './extrapolation';
import type { MethodId, Predictor } from './methods';
import type { Prediction } from './results';
import { absorbRow } from './ridge';
import type { AttachmentSettings } from './settings';
import { onScale, type ValueScale } from './value-scale';

/** Once arrivals are being admitted, intervals follow this many of the latest errors. */
const RECENT_ERRORS = 200;
/** An interval rests on arrivals with as many links as the newcomer, or nearly, if there are this many of them. */
const LEAST_PEERS = 40;

/** What the competing predictors have to go on, a row for each arrival. Earlier methods win ties. */
export interface PredictorInputs {
  /** The predictions of the methods that need no θ. On training arrivals they are made without the arrival's value. */
  readonly plain: ReadonlyMap<MethodId, Float64Array>;
  readonly conditioned: ReadonlyMap<MethodId, readonly Block[]>;
  /** c */
  readonly centre: Float64Array;
  /** How many links or ratings each shows, where that differs among them. */
  readonly amounts?: Float64Array;
}

export function pickInputs(
  { plain, conditioned, centre, amounts }: PredictorInputs,
  rows: ArrayLike<number>,
): PredictorInputs {
  const pickBlock = ({ variants, prior }: Block): Block => ({
    variants: variants.map((columns) => columns.map((column) => pick(column, rows))),
    prior,
  });
  return {
    plain: new Map([...plain].map(([method, values]) => [method, pick(values, rows)])),
    conditioned: new Map([...conditioned].map(([method, blocks]) => [method, blocks.map(pickBlock)])),
    centre: pick(centre, rows),
    amounts: amounts && pick(amounts, rows),
  };
}

export interface Rules extends Pick<AttachmentSettings, 'metric' | 'level' | 'memory'> {
  readonly scale: ValueScale;
}

export type Estimate = Pick<Prediction, 'value' | 'interval'>;

export interface Choice extends Predictor {
  /** Every competitor's validation error. */
  readonly contest: readonly (Predictor & { readonly error: number })[];
  /** The latest absolute errors of its method, before rounding. */
  readonly errors: Float64Array;
  readonly meanSquaredError: number;
}

/** For one kind of evidence: fits the conditioned models, chooses the default by validation and sizes its interval. */
export class ModelSelector {
  readonly fits = new Map<MethodId, Conditioned>();
  /** Each method's predictions for arrivals that it had not been fitted to. */
  private readonly heldOut: Map<MethodId, Float64Array>;
  private amounts: Float64Array;
  /** Each competitor's weighted sum of losses on those arrivals, and the sum of the weights. */
  private readonly losses: { readonly predictor: Predictor; total: number }[];
  private totalWeight: number;
  private absorbed = 0;
  private readonly halfWidths = new Map<number, number | null>();
  private chosen?: Choice;
  private plain?: { readonly halfWidth: number; readonly meanSquare: number };

  /** @param weights what each arrival counts for in the validation error. */
  constructor(
    inputs: PredictorInputs,
    private actual: Float64Array,
    readonly rules: Rules,
    weights: Float64Array = actual.map(() => 1),
  ) {
    this.heldOut = new Map(inputs.plain);
    this.amounts = inputs.amounts ?? new Float64Array(actual.length);
    for (const [method, blocks] of inputs.conditioned) {
      const { errors, ...fit } = fitConditioned(blocks, actual, inputs.centre);
      const predictions = actual.slice();
      addScaled(predictions, -1, errors);
      this.fits.set(method, fit);
      this.heldOut.set(method, predictions);
    }
    this.totalWeight = sum(weights);
    this.losses = competitors([...this.heldOut.keys()], rules.scale).map((predictor) => ({
      predictor,
      total: weights.reduce((total, weight, t) => total + weight * this.loss(predictor, t), 0),
    }));
  }

  get choice(): Choice {
    return (this.chosen ??= this.choose());
  }

  /** Every method's predictions, before clipping and rounding. */
  predictAll({ plain, conditioned, centre }: PredictorInputs): Map<MethodId, Float64Array> {
    const all = new Map(plain);
    for (const [method, fit] of this.fits) all.set(method, predictConditioned(fit, conditioned.get(method)!, centre));
    return all;
  }

  /**
   * The default's prediction, from its method's raw one. The interval is set around the value before rounding:
   * errors on a grid are too few in kind to cover a chosen share.
   */
  finish(raw: number, amount = 0, extrapolation?: Extrapolation): Estimate {
    const { scale, level } = this.rules;
    const { rounded } = this.choice;
    const halfWidth = this.halfWidth(amount);
    const [value, middle] = [onScale(scale, raw, rounded), onScale(scale, raw)];
    if (halfWidth === null) return { value, interval: null };
    const [down, up] = extrapolation
      ? reachOf(extrapolation, { within: halfWidth, plain: this.plainErrors.halfWidth }, level)
      : [halfWidth, halfWidth];
    const [low, high] = [onScale(scale, middle - down), onScale(scale, middle + up)];
    return { value, interval: [Math.min(low, value), Math.max(high, value)] };
  }

  varianceAddedBy({ gains, novelty }: Extrapolation): number {
    return meanSquare(gains) + novelty ** 2 * this.plainErrors.meanSquare;
  }

  /**
   * For a newcomer that shows that many links; null when the errors are too few for the level. Training arrivals
   * found fewer nodes to link to than later ones do, so all their errors together would make intervals too wide.
   */
  halfWidth(amount = 0): number | null {
    if (!this.halfWidths.has(amount)) {
      const { errors } = this.choice;
      const gaps = this.amounts.subarray(-errors.length).map((own) => Math.abs(own - amount));
      const needed = Math.max(LEAST_PEERS, Math.ceil(1 / (1 - this.rules.level)));
      const widest = gaps.toSorted()[needed - 1] ?? Infinity;
      this.halfWidths.set(
        amount,
        halfWidthOf(
          errors.filter((_, t) => gaps[t] <= widest),
          this.rules.level,
        ),
      );
    }
    return this.halfWidths.get(amount)!;
  }

  /** Predicts one arrival, and then learns from its value without reading an earlier one. */
  absorb(inputs: PredictorInputs, value: number): void {
    const { memory } = this.rules;
    for (const [method, predicted] of this.predictAll(inputs)) {
      this.heldOut.set(method, appended(this.heldOut.get(method)!, predicted[0]));
    }
    for (const [method, fit] of this.fits) {
      const row = designOf(inputs.conditioned.get(method)!, fit).map(([feature]) => feature);
      this.fits.set(method, { ...fit, ...absorbRow(fit, row, value - inputs.centre[0], memory) });
    }
    this.actual = appended(this.actual, value);
    this.amounts = appended(this.amounts, inputs.amounts?.[0] ?? 0);
    this.totalWeight = memory * this.totalWeight + 1;
    for (const own of this.losses) own.total = memory * own.total + this.loss(own.predictor, this.actual.length - 1);
    this.absorbed++;
    this.halfWidths.clear();
    this.chosen = this.plain = undefined;
  }

  /** Those of the plain mean. */
  private get plainErrors(): NonNullable<ModelSelector['plain']> {
    if (this.plain) return this.plain;
    const errors = this.latestErrors('mean');
    return (this.plain = { halfWidth: halfWidthOf(errors, this.rules.level) ?? 0, meanSquare: meanSquare(errors) });
  }

  private latestErrors(method: MethodId): Float64Array {
    const first = this.absorbed > 0 ? Math.max(0, this.actual.length - RECENT_ERRORS) : 0;
    return this.actual.subarray(first).map((_, k) => this.miss({ method, rounded: false }, first + k));
  }

  private choose(): Choice {
    const contest = this.losses.map(({ predictor, total }) => {
      const meanLoss = total / this.totalWeight;
      return { ...predictor, error: this.rules.metric === 'mae' ? meanLoss : Math.sqrt(meanLoss) };
    });
    const { method, rounded } = contest.reduce((best, other) =>
      other.error < best.error * (1 - 1e-12) ? other : best,
    );
    const errors = this.latestErrors(method);
    return { method, rounded, contest, errors, meanSquaredError: meanSquare(errors) };
  }

  private miss({ method, rounded }: Predictor, t: number): number {
    return Math.abs(onScale(this.rules.scale, this.heldOut.get(method)![t], rounded) - this.actual[t]);
  }

  private loss(predictor: Predictor, t: number): number {
    const miss = this.miss(predictor, t);
    return this.rules.metric === 'mae' ? miss : miss * miss;
  }
}

/** Where values lie on a grid, each model also competes rounded to it. */
function competitors(methods: readonly MethodId[], { grid }: ValueScale): Predictor[] {
  const models = grid ? methods.filter((method) => method !== 'mean' && method !== 'median') : [];
  return [
    ...methods.map((method) => ({ method, rounded: false })),
    ...models.map((method) => ({ method, rounded: true })),
  ];
}

/** The ⌈(T + 1)α⌉-th smallest of T absolute errors, which a further error like them stays within with chance α. */
export function halfWidthOf(absoluteErrors: Float64Array, level: number): number | null {
  const rank = Math.max(1, Math.ceil((absoluteErrors.length + 1) * level - 1e-9));
  return rank <= absoluteErrors.length ? absoluteErrors.toSorted()[rank - 1] : null;
}
