import * as z from 'zod';
import { Design } from './design/design';
import { defineSampler } from './sampler';

/** Chen and Wei's rule: take the node that lowers tr WΣ, the expected squared error, the most. */
export const variance = defineSampler({
  id: 'variance',
  title: 'Least expected error (Chen and Wei)',
  goals: ['values', 'classes', 'positives'],
  parameters: z.object({}),
  *picks({ model, candidates, checked, importances, costs, affordable, monitor }) {
    const variances = new Float64Array(model.size).fill(model.noiseVariance);
    using design = new Design({ model, importances, variances, observed: checked.map(({ node }) => node), monitor });
    const eligible = candidates.slice();
    for (;;) {
      if (affordable) eligible.forEach((open, node) => (eligible[node] = Number(open && affordable(node))));
      const node = design.best(eligible, costs);
      if (node < 0) return;
      eligible[node] = 0;
      yield design.take(node);
    }
  },
});
