import type { Notice } from '../formats/report';
import type { Audit } from './audits';
import type { ConclusionOptions } from './conclusion-options';
import { labelOptions, type LabelOptions } from './labelling/options';

/** What lets an example be tried without real checks, and scored against random ones. */
export interface Practice {
  /** The column that holds every right answer. */
  column: string;
  /** The mean score of random checks, by their ascending number: positives found, or the error of values. */
  random: { checks: number; score: number }[];
}

/** What the label feature saves in each question, beside its answers and classes. */
export interface LabelState {
  options: LabelOptions;
  conclusions?: ConclusionOptions;
  /** Oldest first. Only the last can be under way. */
  audits?: Audit[];
  practice?: Practice;
  /** The bad rows that were left out of each file of labels, when it was last read. */
  skippedRows?: Notice[];
}

export function emptyLabelState(): LabelState {
  return { options: labelOptions.parse({}) };
}
