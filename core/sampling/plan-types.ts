import type { SparseRows } from '../linalg/sparse';
import type { Checked, Goal, Pick } from './sampler';

/**
 * What to plan for, in indices. With `measurements`, picks and the arrays marked "per candidate" refer to the rows of
 * C; without, to nodes.
 */
export interface PlanRequest {
  readonly goal: Goal;
  /** A sampler's id. Absent means the goal's default. */
  readonly method?: string;
  readonly parameters?: Record<string, unknown>;
  /** The most new picks, required ones included. */
  readonly budget: number;
  readonly seed: number;
  /** Per candidate: what has been checked already. */
  readonly checked: readonly Checked[];
  /** Per candidate: 0 where it is forbidden. */
  readonly allowed?: Uint8Array;
  /** Per candidate: picked first, in this order. A plan edited by hand is scored by requiring all of its picks. */
  readonly required?: readonly number[];
  /** Per candidate, positive. */
  readonly costs?: Float64Array;
  readonly spendingCap?: number;
  /** How many picks the cap must last for, if not for the budget: a queue plans only the next few. */
  readonly horizon?: number;
  /** Per node. */
  readonly importances?: Float64Array;
  /** Per candidate: the standard deviation of its measurement, in place of σ. */
  readonly noise?: Float64Array;
  /** Stop once the root mean square error, √(objective / total importance), is this low. Goal *values* only. */
  readonly targetError?: number;
  /** Improve the greedy plan by exchanging picks. Goal *values* only. */
  readonly exchanges?: boolean;
  /** The measurement matrix C. Goal *values* only. */
  readonly measurements?: SparseRows;
  readonly positiveClass?: number;
  /** In a simulation: gives the label of each pick as it is made. A rival's picks are then not scored. */
  readonly answer?: (node: number) => number | undefined;
}

export interface PlanResult {
  /** The sampler that made the picks. */
  readonly method: string;
  /** An infinite gain, as of the first pick under a singular prior, is absent. */
  readonly picks: readonly Pick[];
  /** The objective before the first pick; absent when it is infinite or the method has none. */
  readonly initialObjective?: number;
  /** The sum of the importances: the objective over this is the mean squared error of a node. */
  readonly totalImportance: number;
  readonly exact: boolean;
  /** No plan within the same limits has a lower objective. Absent where no guarantee applies. */
  readonly lowerBound?: number;
  /** Why no guarantee applies, as a sentence. */
  readonly noGuarantee?: string;
  readonly spent?: number;
  /** How many exchanges were made, and the objective that greedy selection alone had reached. */
  readonly exchanged?: { readonly count: number; readonly greedyObjective: number };
  readonly stoppedBy: 'budget' | 'spending-cap' | 'target' | 'no-candidates' | 'cancelled';
}
