import * as z from 'zod';
import { parameter } from '../parameters';

/** Ω₀ = strength · (B + anchor · w̄ · diag(1 / size of the node's component)) + ridge · I */
export const priorSettings = z.object({
  prior: parameter(z.enum(['laplacian', 'normalized']).default('laplacian'), {
    title: 'Prior (Ω₀)',
    description: 'How linked nodes are expected to resemble each other. The normalized prior lets hubs differ more.',
    options: { laplacian: 'Laplacian', normalized: 'Normalized Laplacian' },
  }),
  strength: parameter(z.number().positive().optional(), {
    title: 'Strength',
    description: 'How alike linked nodes are. Unset, plans use 1 / median edge weight and estimates fit it.',
    placeholder: 'automatic',
  }),
  anchor: parameter(z.number().nonnegative().default(1), {
    title: 'Anchor',
    description: "How firmly each component's level is held. 0 leaves it free, and needs a connected graph.",
  }),
  ridge: parameter(z.number().nonnegative().default(0), {
    title: 'Ridge (τ)',
    description: 'Adds τI to the prior, which shortens the distance over which a node informs others.',
    advanced: true,
  }),
});
export type PriorSettings = z.infer<typeof priorSettings>;

/** Whether Ω₀ differs from the default. */
export function shapesPrior({ prior, strength, anchor, ridge }: PriorSettings): boolean {
  return prior !== 'laplacian' || strength !== undefined || anchor !== 1 || ridge !== 0;
}

/** In a list of attributes, stands for every column that has no other role. */
export const ALL_ATTRIBUTES = 'all';

export const DEFAULT_SIGMA = 0.1;

export const modelSettings = priorSettings.extend({
  sigma: parameter(z.number().positive().optional(), {
    title: 'Measurement noise (σ)',
    description: `The standard deviation of one check. Unset, plans use ${DEFAULT_SIGMA} and estimates fit it.`,
    placeholder: 'automatic',
  }),
  attributes: parameter(z.array(z.string()).optional(), {
    title: 'Attributes',
    description: 'The columns of the node table that the model may use: their names, or "all".',
  }),
});
export type ModelSettings = z.infer<typeof modelSettings>;

/** With Ω₀ or σ set and no attributes named, the model is the paper's: the field and nothing else. */
export function followsPaper(settings: ModelSettings, hasOwnPrior: boolean): boolean {
  return !settings.attributes?.length && (hasOwnPrior || shapesPrior(settings) || settings.sigma !== undefined);
}
