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

/** What lets an example be tried without real checks, and scored against random ones. */
export interface Practice {
  /** The column that holds every right answer. */
  column: string;
  /** The ids that came with their answers, and so are no checks of the analyst's. */
  given: string[];
  /** The mean score of random checks, by their ascending number: positives found, or the error of values. */
  random: { checks: number; score: number }[];
}

/** What the label feature saves in each question, beside its answers and classes. */
export interface LabelState {
  options: LabelOptions;
  audit?: AuditSample;
  practice?: Practice;
}

export function emptyLabelState(): LabelState {
  return { options: labelOptions.parse({}) };
}
