import type { ClassSettings } from '../inference/settings';
import type { SparseVector } from '../linalg/sparse';
import type { Model } from '../model/model';
import type { Monitor } from '../monitor';
import type { ClassResult, Counts, ValueResult } from './estimates';
import type { Subject } from './goal';
import type { DualForm } from '../inference/explanation';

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
  /** The limit whose chance of being exceeded is wanted. */
  readonly above?: number;
}

/** The value or class of each node that the question is about, and whether it has evidence. */
export interface Predictions {
  readonly predicted: Int32Array | Float64Array;
  readonly evidence: Uint8Array;
}

export interface Attribution extends DualForm {
  /** What a view does to the estimate, which completes "The links:". `share` is its part of all the effects' sizes. */
  describe(effect: number, share: number): string;
}

/** How a goal infers every node from the answers, in the window, the command line and a comparison alike. */
export interface Estimator {
  estimate(
    model: Model,
    evidence: Evidence,
    monitor: Monitor,
  ): Omit<ValueResult, keyof Counts> | Omit<ClassResult, keyof Counts>;
  /** What a node's estimate is made of. Nothing where the answers leave nothing to tell. */
  attribute(model: Model, evidence: Evidence, node: number, monitor: Monitor): Attribution | undefined;
  /** How far the estimates have moved. */
  change(before: Predictions, after: Predictions): number;
}
