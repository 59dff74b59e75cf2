import type { ClassSettings } from '../inference/settings';
import type { SparseVector } from '../linalg/sparse';
import type { Model } from '../model/model';
import type { Monitor } from '../monitor';
import type { ClassResult, Counts, ValueResult } from './estimates';
import type { Subject } from './goal';

/** An answer in indices. */
export interface Observed extends Subject {
  /** What was measured. Classes are always those of one node. */
  readonly row: SparseVector;
  /** A value, or the index of a class. */
  readonly label: number;
  /** The standard deviation of this answer, in place of σ. */
  readonly noise?: number;
}

export interface Evidence extends Partial<ClassSettings> {
  /** Oldest first. */
  readonly answers: readonly Observed[];
  readonly classes: readonly string[];
  readonly positiveClass?: string;
}

/** The value or class of each node that the question is about, and whether it has evidence. */
export interface Predictions {
  readonly predicted: Int32Array | Float64Array;
  readonly evidence: Uint8Array;
}

/** How a goal infers every node from the answers, in the window, the command line and a comparison alike. */
export interface Estimator {
  estimate(
    model: Model,
    evidence: Evidence,
    monitor: Monitor,
  ): Omit<ValueResult, keyof Counts> | Omit<ClassResult, keyof Counts>;
  /** How far the estimates have moved. */
  change(before: Predictions, after: Predictions): number;
}
