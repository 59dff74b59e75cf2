import type * as z from 'zod';
import type { Model } from '../../model/model';
import type { Monitor } from '../../monitor';
import type { Sampler } from '../sampler';

/** Signals that are known at the same nodes: `signals[j][k]` is signal j at `nodes[k]`. */
export interface Samples {
  readonly nodes: readonly number[];
  readonly signals: readonly Float64Array[];
}

/** A sampler, with what a fair comparison has to know about it. */
export interface Rival<Parameters extends z.ZodObject = z.ZodObject> extends Sampler<Parameters> {
  /** Its picks change with the seed, so it is scored over several draws. */
  readonly stochastic?: boolean;
  /** Its picks for one budget need not begin its picks for a larger one, so it runs once for each. */
  readonly dependsOnBudget?: boolean;
  /** The estimator that the method was published with: each signal at every node, NaN where there is no evidence. */
  reconstruct?(model: Model, samples: Samples, parameters: z.infer<Parameters>, monitor: Monitor): Float64Array[];
}

export function defineRival<Parameters extends z.ZodObject>(rival: Rival<Parameters>): Rival<Parameters> {
  return rival;
}
