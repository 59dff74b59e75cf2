import * as z from 'zod';
import type { AttachmentFit, Effect, Evaluation, Prediction } from '../attachment/results';
import { attachmentSettings } from '../attachment/settings';
import type { ConvergenceRuns, SyntheticScore } from '../workflows/arrivals/synthetic/experiments';
import type { DriftErrors } from '../workflows/arrivals/synthetic/drift';
import type { ColumnGuess } from '../attachment/graph/columns';
import { rowRules, tableOptions } from '../formats/options';
import type { ModelSource } from '../project/arrivals';
import { call, filePath, outputFile, parameter, type Calls } from './call';

export type { Admission, Newcomer, Ratings } from '../attachment/data';
export type { Evaluation, LikelyLink, NodeAttachment, Prediction } from '../attachment/results';
export { attachmentSettings, type AttachmentSettings } from '../attachment/settings';
export { tableOptions };
export { isModelStale, modelOf, type ModelSource, type SavedModel } from '../project/arrivals';

/** Where the past arrivals come from: the node table, unless a file of arrivals or of ratings is given. */
export const trainingSource = z.object({
  value: parameter(z.string().optional(), {
    title: 'Value to predict',
    description: 'The numeric column of the node table that is predicted. Nodes without a value are the newcomers.',
    placeholder: 'detected',
  }),
  time: parameter(z.string().optional(), {
    title: 'Order of arrival',
    description: 'The column of dates or numbers that says when each node joined. Empty, nodes are divided by a hash.',
    placeholder: 'detected',
  }),
  attributes: parameter(z.array(z.string()).optional(), {
    title: 'Attributes',
    description: 'The columns that will be known of a newcomer. Unset, all that tell nodes apart; empty, none.',
  }),
  arrivals: filePath({
    title: 'Arrivals table',
    description: 'Past arrivals as rows of arrival, value, node and weight, one for each link.',
  }).optional(),
  ratings: filePath({ title: 'Ratings', description: 'A table of user, item and rating.' }).optional(),
  items: filePath({ title: 'Items', description: "A table of the items' titles and attributes." }).optional(),
});
const fullSource = trainingSource.extend({ /** How the ratings are read. */ table: tableOptions.optional() });
export type TrainingSource = z.infer<typeof fullSource>;

const training = z.object({ source: fullSource.prefault({}), settings: attachmentSettings.prefault({}) });

const modelChoice = z.object({
  model: parameter(z.string().optional(), { title: 'Model', description: 'The name of a model. Unset, the latest.' }),
});

const admission = z.object({
  id: z.string().trim().min(1),
  attributes: z.array(z.object({ name: z.string(), value: z.string() })).default([]),
  links: z.array(z.object({ id: z.string(), weight: z.number().default(1) })).default([]),
  value: z.number().optional(),
});

/** One newcomer, a file of them or, with neither, the nodes that have no value. */
export const newcomerChoice = modelChoice.extend({
  newcomer: admission.optional(),
  newcomers: filePath({
    title: 'Newcomers',
    description:
      'A table of ids and attributes, with a row of node and weight (or user and rating) for each known link.',
  }).optional(),
  ...rowRules.shape,
});
const newcomerRequest = newcomerChoice.extend(tableOptions.shape);
export type NewcomerFile = Omit<z.input<typeof newcomerRequest>, 'model' | 'newcomer'>;

export const userChoice = z.object({
  users: parameter(z.array(z.string()).optional(), {
    title: 'Users',
    description: "For a model of ratings, the users whose ratings are predicted. Unset, everyone's.",
  }),
});

export const syntheticOptions = z.object({
  realisations: parameter(z.number().int().min(1).max(10_000).default(100), {
    title: 'Realisations',
    description: 'How many graphs of each family are drawn.',
  }),
  seed: parameter(z.number().int().nonnegative().default(0), { title: 'Seed', description: 'Draws the graphs.' }),
  plot: filePath({
    title: 'Plot',
    description: 'An SVG file for the convergence of Algorithm 1, with μp below and above the convexity bound.',
  }).optional(),
});

export interface TrainingReport {
  source: ModelSource;
  fit: AttachmentFit;
  evaluation: Evaluation;
}

/** The trace so far, of which every `stride`-th point is given. */
export type Convergence = Pick<AttachmentFit, 'trace' | 'traced'> & { stride: number };

export interface Inspection {
  prediction: Prediction;
  /** On the other nodes, were its links to run both ways. Empty for ratings. */
  effects: Effect[];
}

export interface SyntheticReport {
  results: SyntheticScore[];
  drift: DriftErrors;
  convergence: ConvergenceRuns[];
}

export const arrivalsCalls = {
  guessColumns: call(trainingSource.pick({ value: true })).returns<ColumnGuess>(),
  /** Trains and scores a model, and keeps nothing. Ratings need no project. */
  evaluate: call(training, 'Evaluating attachment').returns<TrainingReport>(),
  /** Ratings make a project of their own, with a graph of similar items, if asked to or if none is open. */
  train: call(
    training.extend({ name: z.string().trim().min(1).optional(), newProject: z.boolean().default(false) }),
    'Training',
  ).returns<TrainingReport & { model: string }, Convergence>(),
  /** Trains again, with the admitted arrivals among the data. */
  refit: call(modelChoice, 'Training').returns<TrainingReport, Convergence>(),
  remove: call(modelChoice).returns(),
  /** The predictions become the model's `forecast`. */
  predict: call(newcomerRequest.extend(userChoice.shape), 'Predicting').returns<{
    count: number;
    warnings: string[];
  }>(),
  /** One prediction of the forecast in full: with all its likely links, and its effect on the other nodes. */
  inspect: call(
    modelChoice.extend({ newcomer: admission, user: z.string().optional() }),
    'Predicting',
  ).returns<Inspection>(),
  /** Each arrival is predicted, and then joins the model and the graph. */
  admit: call(newcomerRequest, 'Admitting').returns<{ count: number; predictions: Prediction[]; warnings: string[] }>(),
  export: call(
    modelChoice.extend({ table: z.enum(['predictions', 'results', 'attachment']), path: outputFile }),
  ).returns(),
  synthetic: call(syntheticOptions, 'Simulating').returns<SyntheticReport>(),
} satisfies Calls;
