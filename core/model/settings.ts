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
    description: 'How alike linked nodes are. Unset, plans use 1 / mean edge weight and estimates fit it.',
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

export const DEFAULT_SIGMA = 0.1;

export const modelSettings = priorSettings.extend({
  sigma: parameter(z.number().positive().optional(), {
    title: 'Measurement noise (σ)',
    description: `The standard deviation of one check. Unset, plans use ${DEFAULT_SIGMA} and estimates fit it.`,
    placeholder: 'automatic',
  }),
});
export type ModelSettings = z.infer<typeof modelSettings>;
