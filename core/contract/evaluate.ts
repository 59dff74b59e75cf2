import { comparisonSettings } from '../evaluation/settings';
import type { SavedComparison } from '../project/evaluate';
import { call, questionId, type Calls } from './call';

export type { Comparison, MethodResult } from '../evaluation/comparison-types';
export { estimatorsFor, methodName, parseMethod, samplerTitle } from '../evaluation/methods';
export { budgetsUpTo, comparisonSettings, type ComparisonSettings } from '../evaluation/settings';
export { baselineMethod, checksSaved, describeComparison, finalScore, leadingMethod } from '../evaluation/wording';
export type { SavedComparison } from '../project/evaluate';
export { isComparisonStale } from '../project/experiment';
export { DEFAULT_METHOD, defaultSampler, samplersFor } from '../sampling/registry';

export const evaluateCalls = {
  /** Simulates labelling under the question's goal, model and constraints, and keeps the result in the question. */
  compare: call(comparisonSettings.extend({ question: questionId }), 'Comparing methods').returns<SavedComparison>(),
} satisfies Calls;
