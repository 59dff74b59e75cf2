import type { Estimate, ModelSelector } from '../../../attachment/model-selector';
import type { MethodId } from '../../../attachment/methods';
import type { Evaluation } from '../../../attachment/results';

/** Every method's predictions for the test arrivals, before any is compared with the truth. */
export interface Backtest {
  readonly selector: ModelSelector;
  readonly predictions: ReadonlyMap<MethodId, Float64Array>;
  /** The default's, with their intervals. */
  readonly estimates: readonly Estimate[];
  readonly actual: Float64Array;
  /** How many links each arrival shows. */
  readonly amounts?: Float64Array;
  /** MAE is taken within each unit and then averaged. A unit is a user, or else a single arrival. */
  readonly unitOf: Int32Array;
  /** How much data each unit has, and what that counts. */
  readonly density: Float64Array;
  readonly measure: string;
  readonly counts: Evaluation['counts'];
}
