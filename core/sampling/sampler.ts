import type * as z from 'zod';
import type { Model } from '../model/model';
import type { Monitor } from '../monitor';
import type { Problem, Selection } from './problem';

/**
 * The parts of a request that a method may or may not take into account. Every method keeps to the budget, the spending
 * cap, and the checked, required and forbidden nodes.
 */
export type Constraint = 'costs' | 'importances' | 'noise' | 'measurements' | 'exchanges';

/** Signals that are known at the same nodes: `signals[j][k]` is signal j at `nodes[k]`. */
export interface Samples {
  readonly nodes: readonly number[];
  readonly signals: readonly Float64Array[];
}

/** A method of choosing what to check. Callers go by what it declares, and never by its id. */
export interface Sampler<Parameters extends z.ZodObject = z.ZodObject> {
  readonly id: string;
  readonly title: string;
  readonly parameters: Parameters;
  /** Its next pick depends on the labels so far, so a queue plans again after each answer. */
  readonly adaptive: boolean;
  readonly honours: readonly Constraint[];
  /** Its picks' gains and objectives are those of the expected squared error, so they need no scoring afterwards. */
  readonly scoredByError?: boolean;
  /** Its picks change with the seed, so a comparison scores it over several draws. */
  readonly stochastic?: boolean;
  /** Its picks for one budget need not begin its picks for a larger one, so a comparison runs it once for each. */
  readonly dependsOnBudget?: boolean;
  /** If it is cancelled once it has got as far as choosing, it keeps the picks that it has. */
  select(problem: Problem, parameters: z.infer<Parameters>): Selection;
  /** The estimator that the method was published with: each signal at every node, NaN where there is no evidence. */
  reconstruct?(model: Model, samples: Samples, parameters: z.infer<Parameters>, monitor: Monitor): Float64Array[];
}
