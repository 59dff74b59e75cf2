import type { Estimates } from './estimates';
import type { AnswerLabel } from './goal';

/** Something that is added up over the nodes. */
export interface Quantity {
  /** Tells it from the others of its question. That of a class is its name. */
  readonly key: string;
  /** A count adds 0 or 1 for each node. */
  readonly kind: 'count' | 'sum';
  valueOf(answer: AnswerLabel): number;
}

/** What a goal adds up, and how an audit draws and scores under it. */
export interface Tally {
  readonly quantities: readonly Quantity[];
  /** Every node adds 1 to one of the quantities, so their totals add up to the number of nodes. */
  readonly exhaustive: boolean;
  /** Whether the model has an opinion of the totals yet. */
  readonly opined: boolean;
  /** Gives what the model expects of an unanswered node, by the place of the quantity. Zeros may be left out. */
  expect(node: number, give: (place: number, value: number) => void): void;
  /** The standard deviation of each node's part in a sum. An audit draws in proportion to these, or else evenly. */
  readonly deviations?: ArrayLike<number>;
  /** What an answer or an estimate is for the score of an audit. Two classes are alike if they have the same outcome. */
  outcomeOf(label: AnswerLabel): AnswerLabel;
}

export interface Asked {
  readonly positiveClass?: string;
  /** The limit whose exceeding is counted. */
  readonly above?: number;
}

export type MakeTally = (asked: Asked, estimates: Estimates) => Tally;
