import type { Attribute } from '../graph/network';
import type { SparseRows } from '../linalg/sparse';

/** The solver takes fourth powers of values and weights, and adds them up. */
export const LARGEST_NUMBER = 1e50;

/** Nodes with values, in the order existing, training, test. Plain data. */
export interface GraphArrivals {
  readonly kind: 'graph';
  readonly ids: readonly string[];
  /** Row i holds the edges into node i, with the weights of the file. */
  readonly links: SparseRows;
  readonly values: Float64Array;
  readonly attributes: readonly Attribute[];
  readonly existing: number;
  readonly training: number;
}

/** A `user,item,rating` table. Users and items are in ascending order of their keys. Plain data. */
export interface Ratings {
  readonly kind: 'ratings';
  readonly users: readonly string[];
  readonly items: readonly string[];
  /** What the split hashes: the id itself where all are whole numbers, or else its rank by first appearance. */
  readonly userKeys: Float64Array;
  readonly itemKeys: Float64Array;
  /** Users by items. */
  readonly matrix: SparseRows;
  /** Each item's title, or its id. */
  readonly titles: readonly string[];
  /** Of the items. */
  readonly attributes: readonly Attribute[];
}

export type TrainingData = GraphArrivals | Ratings;

/** What is known of a node or an item that has not joined yet. */
export interface Newcomer {
  readonly id: string;
  /** As typed. A column that is absent or empty is unknown. */
  readonly attributes: readonly { readonly name: string; readonly value: string }[];
  /** Nodes with the links' weights or, for ratings, users with their ratings. */
  readonly links: readonly { readonly id: string; readonly weight: number }[];
}

export interface Admission extends Newcomer {
  /** Absent when the value is only predicted: such a node is never trained on. */
  readonly value?: number;
}
