import type { Comparison } from './comparison';
import type { ComparisonSettings } from './comparison-settings';

export interface SavedComparison extends Comparison<string> {
  settings: ComparisonSettings;
  /** What the simulation had to leave out, as sentences. */
  notes: string[];
  /** Milliseconds since 1970. */
  time: number;
  /** See `comparisonInputs`. */
  inputs: string;
}

/** What the evaluate feature saves in each question. */
export interface EvaluateState {
  comparison?: SavedComparison;
}

export function emptyEvaluateState(): EvaluateState {
  return {};
}
