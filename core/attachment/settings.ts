import * as z from 'zod';
import { parameter } from '../parameters';

export const attachmentSettings = z.object({
  metric: parameter(z.enum(['mae', 'rmse']).default('mae'), {
    title: 'Choose the predictor by',
    description: 'The validation error that the default predictor must make least. RMSE weighs large misses more.',
    options: { mae: 'Mean absolute error (MAE)', rmse: 'Root mean square error (RMSE)' },
  }),
  known: parameter(z.number().int().min(0).max(1000).default(3), {
    title: 'Links or ratings known (k)',
    description: 'How many of its strongest links, or of its first ratings, an arrival shows when models are compared.',
  }),
  level: parameter(z.number().gt(0).lt(1).default(0.9), {
    title: 'Interval level (α)',
    description: 'The share of true values that the intervals should hold.',
    advanced: true,
  }),
  memory: parameter(z.number().gt(0).max(1).default(1), {
    title: 'Memory (γ)',
    description: 'The weight that the past keeps at each admitted arrival: 1 forgets nothing, 0.98 follows a drift.',
    advanced: true,
  }),
  split: parameter(z.number().int().min(0).max(9).default(0), {
    title: 'Split',
    description: 'Which of ten fixed divisions into existing, training and test is used where there is no time column.',
    advanced: true,
  }),
  taps: parameter(z.number().int().min(1).max(8).default(3), {
    title: 'Filter length (L)',
    description: 'How many hops from the newcomer a value can travel.',
    advanced: true,
  }),
  filter: parameter(z.string().optional(), {
    title: 'Filter taps (h)',
    description: 'Numbers such as "1, 0.5" fix the filter and its length.',
    placeholder: 'fitted',
    advanced: true,
  }),
  linkWeights: parameter(z.enum(['scaled', 'raw']).default('scaled'), {
    title: 'Link weights',
    description: "Whether each node's incoming weights are scaled to sum to 1.",
    options: { scaled: 'Scaled to sum to 1', raw: 'As they are' },
    advanced: true,
  }),
  centre: parameter(z.enum(['mean', 'zero']).default('mean'), {
    title: 'Centre (c)',
    description: 'What is subtracted from every value before attachment is learned. Das and Isufi subtract nothing.',
    options: { mean: 'The mean of known values', zero: 'Zero' },
    advanced: true,
  }),
  cost: parameter(z.enum(['masked', 'published']).default('masked'), {
    title: 'Cost',
    description: 'The masked cost pulls weights only toward links that were seen; the published one also toward 0.',
    options: { masked: 'Masked', published: 'Published (Das and Isufi)' },
    advanced: true,
  }),
  muP: parameter(z.number().positive().optional(), {
    title: 'Pull on probabilities (μp)',
    description: 'How firmly p is held to the observed link rates. Unset, the published cost uses 1.',
    placeholder: 'automatic',
    advanced: true,
  }),
  muW: parameter(z.number().positive().optional(), {
    title: 'Pull on weights (μw)',
    description: 'How firmly w is held to the observed weights. Unset, the published cost uses 1.',
    placeholder: 'automatic',
    advanced: true,
  }),
  solver: parameter(z.enum(['dual', 'descent', 'only-p', 'only-w']).default('dual'), {
    title: 'Solver',
    description: 'The dual solver needs no learning rate and bounds its distance from the optimum.',
    options: {
      dual: 'Dual, without a learning rate',
      descent: 'Algorithm 1 (projected descent)',
      'only-p': 'Algorithm 1, only p',
      'only-w': 'Algorithm 1, only w',
    },
    advanced: true,
  }),
  steps: parameter(z.number().int().min(1).max(100_000).default(1000), {
    title: 'Steps (K)',
    description: 'How many steps Algorithm 1 takes.',
    advanced: true,
  }),
  rateP: parameter(z.number().positive().optional(), {
    title: 'Learning rate for p (λp)',
    description: 'For Algorithm 1. Unset, 0.00001 for each training arrival, and at most 0.25 / μ.',
    placeholder: 'automatic',
    advanced: true,
  }),
  rateW: parameter(z.number().positive().optional(), {
    title: 'Learning rate for w (λw)',
    description: 'For Algorithm 1, with the same default.',
    placeholder: 'automatic',
    advanced: true,
  }),
  seed: parameter(z.number().int().nonnegative().default(0), {
    title: 'Seed',
    description: 'Draws the starting point of Algorithm 1.',
    advanced: true,
  }),
});
export type AttachmentSettings = z.infer<typeof attachmentSettings>;
