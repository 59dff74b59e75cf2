import * as z from 'zod';
import type { ComparisonChoices } from '../workflows/evaluate/choices';
import { comparisonSettings } from '../project/comparison-settings';
import { goalIds } from '../goals';
import type { SavedComparison } from '../project/evaluate';
import { call, outputFile, questionId, type Calls } from './call';

export type { Choice, ComparisonChoices } from '../workflows/evaluate/choices';
export type { MethodResult } from '../project/comparison';
export { budgetsUpTo, comparisonSettings, type ComparisonSettings } from '../project/comparison-settings';
export * from '../workflows/evaluate/wording';
export type { SavedComparison } from '../project/evaluate';
export { isComparisonStale } from '../project/staleness';

export const evaluateCalls = {
  /** The methods that serve a goal, and the columns that could be its truth. */
  choices: call(z.object({ goal: z.enum(goalIds) })).returns<ComparisonChoices>(),
  /** Simulates labelling under the question's goal, model and constraints, and keeps the result in the question. */
  compare: call(comparisonSettings.extend({ question: questionId }), 'Comparing methods').returns<SavedComparison>(),
  /** Writes the scores as CSV, one row for each method and budget. */
  export: call(z.object({ question: questionId, path: outputFile })).returns(),
} satisfies Calls;
