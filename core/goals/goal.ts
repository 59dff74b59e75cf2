import type { ClassCheck, ValueCheck } from '../inference/checks';

export const goalIds = ['values', 'classes', 'positives'] as const;
export type GoalId = (typeof goalIds)[number];

/** A number under the goal *values*, else the name of a class. */
export type AnswerLabel = number | string;

/** What an answer is about: a node, or a measurement of several. The two have separate names and separate lists. */
export interface Subject {
  id: string;
  measurement?: boolean;
}

/** How a comparison scores a method. */
export interface Score {
  readonly title: string;
  /** What follows a figure: 12 found. */
  readonly unit: string;
  readonly scale: 'error' | 'share' | 'count';
  format(score: number): string;
  /** Completes "With 20 checks, Sonde …". */
  describe(score: string, positives: number): string;
}

/**
 * What the checks are for. This is the part of a goal that solves nothing, so that the window and the saved document can
 * ask it. `samplers.ts` and `estimators.ts` list the other parts.
 */
export interface Goal {
  /** Completes "I want to". */
  readonly title: string;
  readonly shortTitle: string;
  /** Answers are numbers, so plans have an expected error and checks can measure several nodes. Else they are classes. */
  readonly numeric: boolean;
  /** It looks for the members of one class. */
  readonly search: boolean;
  readonly score: Score;
  /** What the model expects of linked nodes. Completes "Linked nodes tend to". */
  readonly likeness: string;
  /** What becomes of an adaptive method's plan once labelling starts. */
  readonly adaptation: string;
  /** Completes "Leaving out each answer in turn,". */
  describeCheck(check: Omit<ValueCheck, 'suspects'> | Omit<ClassCheck, 'suspects'>, unit?: string): string;
  /** Completes "The last answers". */
  describeChange(amount: number, unit?: string): string;
  /** A report's title. `positive` is the class to find, in quotation marks. */
  heading(positive?: string): string;
  /** Completes "The picks were chosen". */
  purpose(positive?: string): string;
}
