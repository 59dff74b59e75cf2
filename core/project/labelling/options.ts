import * as z from 'zod';
import { classSettings } from '../../inference/settings';
import { parameter } from '../../parameters';

export const labelOptions = classSettings.extend({
  order: parameter(z.enum(['auto', 'plan', 'adapt']).default('auto'), {
    title: 'Order of the queue',
    description:
      'A plan for values is followed while it is up to date. For classes and positives, each answer steers the next pick.',
    options: { auto: 'Whichever suits the goal', plan: 'Keep to the plan', adapt: 'Ignore the plan' },
  }),
});
export type LabelOptions = z.infer<typeof labelOptions>;

/** What to do with imported labels that do not fit. Refusing leaves the project as it was. */
export const mergeRules = z.object({
  conflicts: parameter(z.enum(['refuse', 'keep', 'replace']).default('refuse'), {
    title: 'Conflicts',
    description: 'Where a node is labelled in two ways: add nothing, keep the earlier label, or replace it.',
  }),
  unknown: parameter(z.enum(['refuse', 'skip']).default('refuse'), {
    title: 'Unknown ids',
    description: 'Where an id is not in the graph: add nothing, or skip that row.',
  }),
});
export type MergeRules = z.infer<typeof mergeRules>;

export const reviewerName = z.string().trim().normalize().max(200);

/** Whose answers an import brings. */
export const reviewOptions = z.object({
  reviewer: parameter(reviewerName.min(1).optional(), {
    title: 'Reviewer',
    description: 'Who gave the labels that name nobody. Where two people differ, both labels are kept, to be settled.',
    placeholder: 'as the file says',
  }),
  labelsQuestion: parameter(z.string().min(1).optional(), {
    title: 'Their question',
    description: 'Where the labels are another project, the name of its question. Unset, the namesake or the only one.',
    placeholder: 'detected',
  }),
});
export type ReviewOptions = z.infer<typeof reviewOptions>;
