import type { Comparison } from '../workflows/evaluate/trial-types';
import type { ComparisonSettings } from './comparison-settings';
import type { Answer } from './answers';
import { modelFingerprint, type ProjectDocument } from './document';
import { fingerprint, listDigester } from './fingerprint';
import type { Question } from './question';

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

const digestOfAnswers = listDigester((answer: Answer) => answer);

/** All that a comparison depends on besides its own settings. Answers count only where they are the truth. */
export function comparisonInputs(document: ProjectDocument, question: Question, settings: ComparisonSettings): string {
  const { goal, positiveClass, plan, answers } = question;
  return fingerprint(
    modelFingerprint(document, question),
    goal,
    plan.constraints,
    goal === 'positives' ? (settings.positive ?? positiveClass) : undefined,
    settings.truth === undefined ? digestOfAnswers(answers) : undefined,
  );
}

export function isComparisonStale(document: ProjectDocument, question: Question, comparison: SavedComparison): boolean {
  return comparison.inputs !== comparisonInputs(document, question, comparison.settings);
}
