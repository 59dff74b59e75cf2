import * as z from 'zod';
import { conclusionOptions } from '../project/conclusion-options';
import type { Conclusions } from '../workflows/conclusions/conclusions';
import type { LearningCurve } from '../workflows/conclusions/learning-curve';
import { call, parameter, questionId, type Calls } from './call';

export { sizeFor } from '../audit/precision';
export { openAuditNodes } from '../project/audits';
export { conclusionOptions, type ConclusionOptions } from '../project/conclusion-options';
export type { Search } from '../workflows/conclusions/search';
export * from '../workflows/conclusions/wording';
export type { Conclusions, LearningCurve };

export const MOST_AUDITED = 5_000;

export const auditOptions = z.object({
  size: parameter(z.int().min(1).max(MOST_AUDITED), {
    title: 'Nodes to audit',
    description: 'How many nodes to draw at random from those without an answer.',
  }),
  seed: parameter(
    z
      .int()
      .min(0)
      .max(2 ** 31)
      .optional(),
    {
      title: 'Seed',
      description: 'The same seed draws the same nodes from the same project. Unset, one is chosen and recorded.',
    },
  ),
});

const about = z.object({ question: questionId });

export const conclusionCalls = {
  /** The totals, the audits and the state of a search, from the current estimates. */
  get: call(about, 'Estimating').returns<Conclusions>(),
  /** What further checks are expected to buy. It takes a plan, or a second round of estimates. */
  learningCurve: call(about, 'Looking ahead').returns<LearningCurve | undefined>(),
  setOptions: call(about.extend({ options: conclusionOptions })).returns(),

  /** Draws a sample, which the queue asks for first, and gives its ids. An audit that is under way is stopped. */
  startAudit: call(about.extend(auditOptions.shape), 'Drawing an audit').returns<{ sample: string[]; seed: number }>(),
  /** What has been checked of it still counts, and nothing that is answered later. */
  stopAudit: call(about).returns(),
} satisfies Calls;
