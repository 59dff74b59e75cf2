import * as z from 'zod';
import { parameter } from '../parameters';

export const classSettings = z.object({
  estimator: parameter(z.enum(['default', 'paper']).default('default'), {
    title: 'Estimator',
    description: "How labels spread. The paper's recipe codes them as ±1 and takes the sign of the posterior mean.",
    options: {
      default: 'Links and attributes, weighed by the answers',
      paper: 'Sign of the posterior mean (Chen and Wei)',
    },
    advanced: true,
  }),
});
export type ClassSettings = z.infer<typeof classSettings>;
