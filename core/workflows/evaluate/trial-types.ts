import type { GoalId } from '../../goals';
import type { Diagnostics } from '../../project/comparison';
import type { PlanRequest } from '../../sampling/problem';

/** The limits of a real plan, which every simulated one keeps too. */
export type Limits = Pick<PlanRequest, 'allowed' | 'required' | 'costs' | 'spendingCap' | 'importances' | 'noise'>;

/** What is really the case. Only the simulation reads it; a method gets one answer for each of its picks. */
export interface Truth {
  /** A value, or the index of a class. NaN where it is not known: such a node is neither picked nor scored. */
  readonly labels: Float64Array;
  /** Empty for values. */
  readonly classes: readonly string[];
}

export interface Experiment {
  readonly goal: GoalId;
  readonly truth: Truth;
  readonly positiveClass?: number;
  /** Each a sampler, or a sampler and an estimator: `default`, `random+poisson`. */
  readonly methods: readonly string[];
  /** Settings of samplers and classifiers, by their ids. */
  readonly parameters?: Readonly<Record<string, Record<string, unknown>>>;
  /** Ascending and distinct. */
  readonly budgets: readonly number[];
  /** How often a method that picks by chance is run. */
  readonly draws: number;
  readonly seed: number;
  readonly limits?: Limits;
  /** Nodes whose answers every method starts with. */
  readonly observed?: readonly number[];
}

/** One run of one sampler, scored by each estimator that it was paired with. Runs are independent of each other. */
export interface Trial {
  readonly sampler: string;
  readonly estimators: readonly string[];
  readonly draw: number;
}

export interface TrialResult {
  readonly trial: Trial;
  /** At the largest budget. */
  readonly picks: readonly number[];
  /** For each budget. Limits can end a plan early. */
  readonly checks: readonly number[];
  /** For each estimator. */
  readonly byEstimator: readonly { readonly scores: readonly number[]; readonly diagnostics: Diagnostics }[];
  readonly exact: boolean;
}
