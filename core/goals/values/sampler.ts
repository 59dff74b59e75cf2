import { variance } from '../../sampling/design/variance';
import type { Sampler } from '../../sampling/sampler';

/**
 * The paper's rule under the whole model, with a preference for typical nodes. By tr WΣ alone the best picks are the most
 * unusual ones, which tell most if the model is exactly right and mislead if it is not.
 */
export const values: Sampler = {
  ...variance,
  id: 'values',
  title: 'Typical and informative',
  select: (problem, parameters) => variance.select({ ...problem, prefersTypical: true }, parameters),
};
