import type { GoalId } from '../goals';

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
