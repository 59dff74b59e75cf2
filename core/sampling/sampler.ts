import type * as z from 'zod';
import type { Model } from '../model/model';
import type { Monitor } from '../monitor';
import type { Random } from '../random';

export const goals = ['values', 'classes', 'positives'] as const;
export type Goal = (typeof goals)[number];

/** A node that has been checked. Its label is a value or the index of a class, and absent while not yet known. */
export interface Checked {
  readonly node: number;
  readonly label?: number;
}

export interface SamplingContext {
  readonly model: Model;
  /** 1 for each node that may be picked. Checked nodes are already 0. */
  readonly candidates: Uint8Array;
  readonly checked: readonly Checked[];
  /** The most picks that the caller will ask for. */
  readonly budget: number;
  /** How much each node matters; 0 leaves it out of the objective. Absent means 1 everywhere. */
  readonly importances?: Float64Array;
  /** What checking each node costs. A sampler with a gain then ranks by gain over cost. */
  readonly costs?: Float64Array;
  /** Whether the money left still covers a node. Once false for a node, it stays false. */
  readonly affordable?: (node: number) => boolean;
  /** The class that the goal *positives* looks for. */
  readonly positiveClass?: number;
  readonly random: Random;
  readonly monitor: Monitor;
}

export interface Pick {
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

/**
 * Yields distinct candidates, best first, and ends when none is left. The caller answers each `yield` with that
 * node's label, or with nothing when it plans ahead, so a method never sees a label that it has not asked for.
 */
export type Picks = Generator<Pick, void, number | undefined>;

export interface Sampler<Parameters extends z.ZodObject = z.ZodObject> {
  readonly id: string;
  readonly title: string;
  /** The goals that the method can serve. */
  readonly goals: readonly Goal[];
  readonly parameters: Parameters;
  picks(context: SamplingContext, parameters: z.infer<Parameters>): Picks;
}

export function defineSampler<Parameters extends z.ZodObject>(sampler: Sampler<Parameters>): Sampler<Parameters> {
  return sampler;
}
