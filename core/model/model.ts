import { SondeError } from '../errors';
import { findComponents, type Components } from '../graph/components';
import { nodeCount, type Graph } from '../graph/graph';
import type { Engine } from '../linalg/engine';
import type { Solver } from '../linalg/solver';
import type { SymmetricMatrix } from '../linalg/sparse';
import { unmonitored, type Monitor } from '../monitor';
import type { Covariates } from './covariates';
import { findNullVector } from './custom-prior';
import type { Observation } from './measurements';
import { Posteriors } from './posteriors';
import { laplacianNullVector, priorPrecision, scaledPrior } from './prior';
import { DEFAULT_SIGMA, followsPaper, type ModelSettings } from './settings';

/** A graph with its prior, and the factors that are kept warm for it. */
export class Model implements Disposable {
  readonly size: number;
  /** Ω₀ */
  readonly precision: SymmetricMatrix;
  /** σ² */
  readonly noiseVariance: number;
  /** The unit vector that Ω₀ leaves free, where its rank is n − 1. */
  readonly nullVector?: Float64Array;
  private readonly posteriors: Posteriors;
  private readonly cache = new Map<unknown, unknown>();

  constructor(
    readonly engine: Engine,
    readonly graph: Graph,
    readonly settings: ModelSettings,
    /** The analyst's own matrix, which takes the place of the Laplacian and the anchor. */
    readonly priorMatrix: SymmetricMatrix | undefined,
    readonly components: Components,
    readonly covariates: Covariates = { columns: [] },
  ) {
    requireOrdinaryMagnitudes(settings);
    this.size = nodeCount(graph);
    this.noiseVariance = (settings.sigma ?? DEFAULT_SIGMA) ** 2;
    this.precision = priorMatrix ? scaledPrior(priorMatrix, settings) : priorPrecision(graph, components, settings);
    if (priorMatrix) this.nullVector = findNullVector(engine, this.precision);
    else if (settings.anchor === 0 && settings.ridge === 0) {
      requireConnected(components);
      this.nullVector = laplacianNullVector(graph, settings);
    }
    this.posteriors = new Posteriors(engine, this.precision, this.nullVector);
  }

  get singular(): boolean {
    return this.nullVector !== undefined;
  }

  get followsPaper(): boolean {
    return followsPaper(this.settings, this.priorMatrix !== undefined);
  }

  /**
   * Ω₀ + Σ rowᵀrow / variance, the caller's to change and dispose of. It is a cheap fork when these observations, or
   * all but the last few, were asked for before. A singular prior needs one observation that sees its null vector.
   * With less `patience` than usual, in seconds, it is iterative on more graphs.
   */
  posterior(observations: readonly Observation[], monitor: Monitor = unmonitored, patience?: number): Solver {
    return this.posteriors.get(observations, monitor, patience);
  }

  /** The same graph under other settings, sharing the ordering. */
  with(settings: Partial<ModelSettings>): Model {
    return new Model(
      this.engine,
      this.graph,
      { ...this.settings, ...settings },
      this.priorMatrix,
      this.components,
      this.covariates,
    );
  }

  /** What `create` made of this model, made once. If it is disposable, it goes with the model. */
  cached<Value>(create: (model: Model, monitor: Monitor) => Value, monitor: Monitor = unmonitored): Value {
    if (!this.cache.has(create)) this.cache.set(create, create(this, monitor));
    return this.cache.get(create) as Value;
  }

  /** The result of some work for its latest inputs, so that estimates, explanations and picks can share it. */
  latest<Value>(work: object, inputs: string, make: () => Value): Value {
    const known = this.cache.get(work) as { inputs: string; value: Value } | undefined;
    if (known?.inputs === inputs) return known.value;
    this.cache.delete(work);
    const value = make();
    this.cache.set(work, { inputs, value });
    return value;
  }

  [Symbol.dispose](): void {
    for (const value of this.cache.values()) (value as Partial<Disposable> | undefined)?.[Symbol.dispose]?.();
    this.cache.clear();
    this.posteriors[Symbol.dispose]();
  }
}

export function createModel(
  engine: Engine,
  graph: Graph,
  settings: ModelSettings,
  priorMatrix?: SymmetricMatrix,
  covariates?: Covariates,
): Model {
  return new Model(engine, graph, settings, priorMatrix, findComponents(graph), covariates);
}

function requireConnected({ sizes }: Components): void {
  if (sizes.length <= 1) return;
  throw new SondeError(
    'ill-posed',
    `The graph has ${sizes.length} components, and with anchor 0 each one's level is unknown. ` +
      'Set an anchor above 0, or keep only the largest component.',
  );
}

/** Gains hold these numbers to the fourth power, which must neither overflow nor vanish. */
function requireOrdinaryMagnitudes({ strength, anchor, ridge, sigma }: ModelSettings): void {
  for (const [name, value] of Object.entries({ strength, anchor, ridge, sigma })) {
    if (!value || (value >= 1e-50 && value <= 1e50)) continue;
    throw new SondeError('invalid-input', `The ${name} ${value} is out of range. Give one from 1e-50 to 1e50.`);
  }
}
