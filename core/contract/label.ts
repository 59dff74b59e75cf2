import * as z from 'zod';
import { labelFileOptions } from '../formats/answers/options';
import type { GoalId } from '../goals';
import { answerStatuses } from '../project/answers';
import type { EstimatesPage } from '../workflows/label/estimate-pages';
import type { Estimates } from '../goals/estimates';
import type { MergeCounts } from '../project/labelling/merge';
import { labelOptions, mergeRules, reviewerName, reviewOptions } from '../project/labelling/options';
import type { Queue } from '../workflows/label/queue';
import { call, filePath, outputFile, parameter, questionId, type Calls } from './call';
import { goalSchema } from './project';

export { quote } from '../formats/report';
export { looseNote } from '../project/labelling/notes';
export {
  agreementsOf,
  describeAgreement,
  describeReviews,
  disagreementsOf,
  UNNAMED,
  type Disagreement,
} from '../project/labelling/reviews';
export {
  answersAbout,
  isAnswered,
  isSameSubject,
  strandedAnswers,
  type AnswerLabel,
  type Subject,
} from '../project/answers';
export { classMatcher } from '../project/labelling/classes';
export { joinEstimates } from '../workflows/label/estimate-pages';
export { estimateInputs } from '../project/staleness';
export { estimateOf, probabilityOf, uncertaintyOf } from '../goals/estimates';
export type { Estimates, Suspect } from '../goals/estimates';
export { describeAnswers, describeEstimates, describeImport, type Finding } from '../workflows/label/findings';
export type { Conflict } from '../project/labelling/merge';
export {
  asksForMeasurements,
  checksLeft,
  currentPlan,
  isPlanOvertaken,
  type Queue,
  type QueueItem,
} from '../workflows/label/queue';
import type { Explanation } from '../workflows/label/explain';
export type { Explanation };
export { relianceRows } from '../workflows/label/reliance';
export type { LabelFileOptions } from '../formats/answers/options';
export type { MergeRules, ReviewOptions } from '../project/labelling/options';
export { labelFileOptions, labelOptions, reviewOptions };

export const MOST_QUEUED = 10_000;

/** Where labels come from, and how they are read and merged. */
export const labelImportOptions = z.object({
  labels: filePath({
    title: 'Labels',
    description:
      'A table with the columns id and label, or another project. Under general measurements, an id may name one of those.',
  }).optional(),
  labelColumn: parameter(z.string().min(1).optional(), {
    title: 'Label column',
    description: 'A column of the node table whose filled cells are labels.',
  }),
  ...mergeRules.shape,
  ...reviewOptions.shape,
  ...labelFileOptions.shape,
});

export interface ImportResult extends MergeCounts {
  /** False if unknown ids or conflicts were refused. The project is then unchanged, and the counts say what would be. */
  applied: boolean;
  /** The file or column, as a message names it. */
  source: string;
  goal: GoalId;
  /** The look of the labels decided the goal. */
  guessed: boolean;
  /** The labels are small whole numbers that repeat, so they may be values or the numbers of classes. */
  looksCoded: boolean;
  /** How many of the rows are results of measurements. */
  measurements: number;
  unknown: { id: string; label: string; line?: number }[];
  warnings: string[];
}

/** The nodes of one measurement, with the weight of each. */
export interface Members {
  nodes: Int32Array;
  weights: Float64Array;
}

const className = z.string().trim().normalize().min(1).max(200);
const noteText = z.string().trim().max(10_000);
const about = z.object({ question: questionId });
const subject = about.extend({ id: z.string(), measurement: z.boolean().default(false) });
const queueLength = z.int().min(1).max(MOST_QUEUED);

export const labelCalls = {
  /** Answers or corrects. A class that the question lacks is added. Resolves once the answer is on the disk. */
  answer: call(
    subject.extend({
      status: z.enum(answerStatuses).default('answered'),
      label: z.union([z.number(), className]).optional(),
      note: noteText.optional(),
      /** The analyst chose it, and not the queue. */
      unasked: z.boolean().optional(),
    }),
  ).returns(),
  /** Writes the note on something, answered or not. An empty one is removed. */
  note: call(subject.extend({ text: noteText })).returns(),
  /** The name that this user's answers carry, in every project. With `name`, it is changed first. */
  reviewer: call(z.object({ name: reviewerName.optional() })).returns<string>(),
  withdraw: call(subject).returns(),
  /** Lets the queue ask again for all that was skipped. */
  unskip: call(about).returns(),

  addClass: call(about.extend({ name: className })).returns(),
  /** The name of another class merges the two. */
  renameClass: call(about.extend({ from: z.string(), to: className })).returns(),
  removeClass: call(about.extend({ name: z.string() })).returns(),
  setOptions: call(about.extend({ options: labelOptions })).returns(),

  /**
   * Adds labels from a file, a column or both, whole or not at all. Without `goal`, the question's holds if it has
   * answers or is about classes; else the labels decide, and `codes` says what repeating whole numbers are.
   */
  import: call(
    about.extend({
      ...labelImportOptions.shape,
      goal: goalSchema.optional(),
      codes: z.enum(['values', 'classes']).default('values'),
      /** A plan for values needs only to know what was checked, so names of classes then mark their nodes as observed. */
      keepGoal: z.boolean().default(false),
    }),
    'Reading labels',
  ).returns<ImportResult>(),

  /** The current estimates with their checks. They are computed once for each state of the answers. */
  estimates: call(about.extend({ change: z.boolean().default(true) }), 'Estimating').returns<Estimates>(),
  /** The same in pages. The first is of the current estimates, and the others of those that it names. */
  estimatesPage: call(
    about.extend({ after: z.object({ inputs: z.string(), node: z.int().min(1) }).optional() }),
    'Estimating',
  ).returns<EstimatesPage>(),
  /** What is `promised` has been shown to the analyst, so the rest is planned around it. */
  queue: call(
    about.extend({ count: queueLength, promised: z.array(z.string()).default([]) }),
    'Choosing what to check',
  ).returns<Queue>(),
  /** Why a node has its estimate. */
  explain: call(about.extend({ id: z.string() }), 'Explaining').returns<Explanation>(),
  members: call(about.extend({ id: z.string() })).returns<Members>(),

  /** A path that ends in .graphml gets the graph with its results, and any other a CSV table. */
  exportEstimates: call(about.extend({ path: outputFile }), 'Exporting').returns(),
  exportQueue: call(about.extend({ path: outputFile, count: queueLength }), 'Exporting').returns(),
  exportAnswers: call(about.extend({ path: outputFile }), 'Exporting').returns(),
} satisfies Calls;
