import * as z from 'zod';
import { parameter } from '../parameters';

const MOST_BUDGETS = 200;

/** What a comparison is asked to do, as forms, flags and saved projects have it. */
export const comparisonSettings = z.object({
  truth: parameter(z.string().min(1).optional(), {
    title: 'Truth',
    description: "The column of the node table that holds the right answers. Without it, the project's own answers do.",
  }),
  positive: parameter(z.string().optional(), {
    title: 'Positive class',
    description: 'The class to find, for the goal "positives".',
  }),
  budgets: parameter(z.array(z.number().int().positive()).min(1).max(MOST_BUDGETS), {
    title: 'Budgets',
    description: 'The numbers of checks at which each method is scored.',
  }),
  methods: parameter(z.array(z.string().trim().min(1)).min(1).max(100).default(['default', 'random']), {
    title: 'Methods',
    description: 'Each a way to pick, or that and an estimator joined by a plus: default, random, gsp+own.',
  }),
  draws: parameter(z.number().int().min(1).max(1000).default(10), {
    title: 'Random draws',
    description: 'How often random picks are drawn. Their scores are averaged, and their spread is the band.',
  }),
  seed: parameter(z.number().int().nonnegative().default(0), {
    title: 'Seed',
    description: 'The same seed gives the same draws.',
  }),
  parameters: parameter(z.record(z.string(), z.record(z.string(), z.unknown())).default({}), {
    title: 'Settings of the methods',
    description: 'The settings of samplers and estimators by their ids, such as {"gsp":{"power":2}}.',
  }),
});
export type ComparisonSettings = z.infer<typeof comparisonSettings>;

/** About ten round budgets up to the largest, closer together at the start, where curves are steep. */
export function budgetsUpTo(largest: number): number[] {
  const unit = 10 ** Math.floor(Math.log10(Math.max(1, largest / 8)));
  const step = unit * [1, 2, 5, 10].find((factor) => largest / (unit * factor) <= 12)!;
  const steps = Array.from({ length: Math.ceil(largest / step) - 1 }, (_, k) => step * (k + 1));
  return [...(step >= 5 ? [Math.floor(step / 2)] : []), ...steps, largest];
}
