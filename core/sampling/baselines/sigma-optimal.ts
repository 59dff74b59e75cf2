import * as z from 'zod';
import { observeNode } from '../../linalg/downdate';
import { addScaled, dot } from '../../linalg/vectors';
import { posteriorGiven, levelNode, totalWeights } from './gaussian-field';
import { sequentialSampler } from '../sequential';

/** Ma, Garnett and Schneider (2013): greedy on wᵀΣw, the variance of the total. With r = Σw, the gain is r² / (σ² + d). */
export const sigmaOptimal = sequentialSampler({
  id: 'sigma-optimal',
  title: 'Σ-optimality',
  adaptive: false,
  honours: ['costs', 'importances', 'noise'],
  parameters: z.object({}),

  *picks(context) {
    const { model, monitor, pool, variances } = context;
    const checked = context.checked.map(({ node }) => node);
    if (model.nullVector && checked.length === 0) {
      checked.push(levelNode(context, model.nullVector));
      yield { node: checked[0] };
    }

    using solver = posteriorGiven(context, checked);
    const d = solver.inverseDiagonal(monitor);
    const weights = totalWeights(context);
    const r = weights.slice();
    solver.solve([r], monitor);
    const gain = (node: number): number => r[node] ** 2 / (variances[node] + d[node]);

    while (!pool.empty) {
      const node = pool.bestGain(gain);
      yield { node, gain: gain(node), estimated: !solver.exact };
      const c = observeNode(solver, d, { node, variance: variances[node] }, monitor);
      addScaled(r, -dot(weights, c), c);
    }
  },
});
