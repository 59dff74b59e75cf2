import type { Solver } from '../linalg/solver';
import type { SparseRows } from '../linalg/sparse';
import { measurementRow, type Observation } from '../model/measurements';
import type { Model } from '../model/model';
import type { Monitor } from '../monitor';

/** A node that has been checked. Its label is a value or the index of a class, and absent while not yet known. */
export interface Checked {
  readonly node: number;
  readonly label?: number;
}

/**
 * What to plan for, in indices. With `measurements`, picks and the arrays marked "per candidate" refer to the rows of
 * C; without, to nodes.
 */
export interface PlanRequest {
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
  /** Stop once the root mean square error, √(objective / total importance), is this low: in the data's unit, once that is known. */
  readonly targetError?: number;
  /** Improve the greedy plan by exchanging picks. */
  readonly exchanges?: boolean;
  /** The measurement matrix C. */
  readonly measurements?: SparseRows;
  readonly positiveClass?: number;
  /** In a simulation: gives the label of each pick as it is made. The picks are then not scored afterwards. */
  readonly answer?: (node: number) => number | undefined;
}

/** A request, with the model that it is about. */
export interface Problem extends PlanRequest {
  readonly model: Model;
  /** Per candidate: the variance of its measurement. */
  readonly variances: Float64Array;
  /** The posterior under a fuller prior than the model's Ω₀. It is the caller's to dispose of. */
  readonly posterior?: (observations: readonly Observation[]) => Solver;
  /** That posterior's, in seconds, if it waits less long for exact gains than usual. */
  readonly patience?: number;
  /** The part of each node's variance that no other node tells about, and that posterior leaves out. */
  readonly floor?: number;
  /** Ranks candidates by their gain over a power of their own variance. */
  readonly prefersTypical?: boolean;
  readonly monitor: Monitor;
  /** Sees picks as they are found. A spending cap or exchanges may then replace some. */
  readonly onPick?: (pick: Query) => void;
}

export function observationsOf({ measurements, variances }: Problem, candidates: readonly number[]): Observation[] {
  return candidates.map((candidate) => ({
    row: measurementRow(measurements, candidate),
    variance: variances[candidate],
  }));
}

/** A candidate that a method asks to have checked. */
export interface Query {
  readonly node: number;
  /** What the pick adds, by the method's own measure. */
  readonly gain?: number;
  /** That measure after the pick. */
  readonly objective?: number;
  /** How many nodes the pick tells something about, and the most affected of them. */
  readonly informs?: { readonly count: number; readonly nodes: readonly number[] };
  /** The score was approximated, by a shortlist or a sketch. */
  readonly estimated?: boolean;
}

export interface Selection {
  /** An infinite gain, as of the first pick under a singular prior, is absent. */
  readonly picks: readonly Query[];
  /** The objective before the first pick; absent when it is infinite or the method has none. */
  readonly initialObjective?: number;
  readonly exact: boolean;
  /** No plan within the same limits has a lower objective. Absent where no guarantee applies. */
  readonly lowerBound?: number;
  /** Why no guarantee applies, as a sentence. */
  readonly noGuarantee?: string;
  /** How many exchanges were made, and the objective that greedy selection alone had reached. */
  readonly exchanged?: { readonly count: number; readonly greedyObjective: number };
  readonly stoppedBy: 'budget' | 'spending-cap' | 'target' | 'no-candidates' | 'cancelled';
}

export interface PlanResult extends Selection {
  /** The sampler that made the picks, and whether it reads the answers. */
  readonly method: string;
  readonly adaptive: boolean;
  /** The objective is tr WΣ, the expected squared error, rather than a method's own score. */
  readonly scoredByError: boolean;
  /** The sum of the importances: the objective over this is the mean squared error of a node. */
  readonly totalImportance: number;
  /** Turns an expected error into the data's unit. Absent until there are answers that differ. */
  readonly errorUnit?: number;
  readonly spent?: number;
}

/** The posterior once these candidates are observed. */
export function posteriorOf(problem: Problem, candidates: readonly number[]): Solver {
  const observations = observationsOf(problem, candidates);
  return problem.posterior?.(observations) ?? problem.model.posterior(observations, problem.monitor);
}
