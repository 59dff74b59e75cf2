import type { AnswerLabel } from './answers';
import { labelOptions, type LabelOptions } from './labelling/options';

/** Nodes drawn at random, each with what was estimated for it before any of them had an answer. */
export interface AuditSample {
  /** Milliseconds since 1970. */
  time: number;
  /** How many answers the estimates rested on. */
  basis: number;
  /** How many nodes the sample was drawn from. */
  population: number;
  /** In random order, so that any first few are a random sample too. */
  nodes: { id: string; predicted: AnswerLabel }[];
  /** The analyst has gone back to the queue without answering them all. */
  stopped?: boolean;
}

/** What the label feature saves in each question, beside its answers and classes. */
export interface LabelState {
  options: LabelOptions;
  audit?: AuditSample;
}

export function emptyLabelState(): LabelState {
  return { options: labelOptions.parse({}) };
}
