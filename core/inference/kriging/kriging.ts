import type { Dense } from '../../linalg/dense';
import type { Observation } from '../../model/measurements';

/** Scores that were observed under the prior Ω₀⁻¹ + HHᵀ, about a level that is not known at all. */
export interface Kriging {
  /** H */
  readonly features: Dense;
  readonly observations: readonly Observation[];
  readonly scores: Float64Array;
  /** How much of the level each observation sees, and the variance of a usual node. Absent where there is no level. */
  readonly level?: { readonly design: Float64Array; readonly usualVariance: number };
}

export interface Kriged {
  readonly means: Float64Array;
  readonly variances: Float64Array;
  /** Each observation's weight in its own fitted value, where that is known. */
  readonly leverages: readonly (number | undefined)[];
  readonly exact: boolean;
}
