import type { GoalId } from '../../goals';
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

export interface CalibrationBin {
  /** The mean stated probability of the nodes in the bin, and the share of them that were right. */
  confidence: number;
  accuracy: number;
  count: number;
}

/** A closer look at the estimates at the largest budget. */
export interface Diagnostics {
  /** Nodes by true class (row) and estimated class (column). */
  confusion?: number[][];
  calibration?: CalibrationBin[];
  /** The share of true values inside their 90% intervals. */
  coverage?: number;
  /** How many scored nodes were left without an estimate. */
  blanks?: number;
}

export interface TrialResult {
  readonly trial: Trial;
  /** At the largest budget. */
  readonly picks: readonly number[];
  /** For each budget. Limits can end a plan early. */
  readonly checks: readonly number[];
  /** For each estimator. */
  readonly outcomes: readonly { readonly scores: readonly number[]; readonly diagnostics: Diagnostics }[];
  readonly exact: boolean;
}

export interface CurvePoint {
  budget: number;
  /** Accuracy from 0 to 1, RMSE, or positives found: the mean over the draws. */
  score: number;
  /** The standard deviation between draws; 0 for a single run. */
  spread: number;
  /** The picks really made, which limits can hold below the budget. */
  checks: number;
}

/** How many checks a method needs to do as well as random picks do with the largest budget. */
export interface Saving {
  checks: number;
  randomChecks: number;
  /** The method is there at its smallest budget already, so it may need fewer still. */
  atMost: boolean;
}

export interface MethodResult<Node = number> extends Diagnostics {
  /** As it was asked for. */
  method: string;
  title: string;
  role: 'default' | 'baseline' | 'rival';
  draws: number;
  /** False when picks or estimates were approximated. */
  exact: boolean;
  points: CurvePoint[];
  /** At the largest budget; of the first draw. */
  picks: Node[];
  /** The expected calibration error, from 0 to 1. */
  calibrationError?: number;
  /** Absent without random picks to compare with, where the method does not reach their score, and where a limit ends the checks. */
  saving?: Saving;
}

/** Plain data. Projects save it with each node as its id. */
export interface Comparison<Node = number> {
  goal: GoalId;
  budgets: number[];
  /** How many nodes have a known truth and count towards the score. */
  known: number;
  /** The rows and columns of the confusion matrices. */
  classes: string[];
  positive?: { name: string; count: number };
  methods: MethodResult<Node>[];
  /** The share of picks that each pair of samplers has in common, at the largest budget. */
  overlap: { titles: string[]; shares: number[][] };
}
