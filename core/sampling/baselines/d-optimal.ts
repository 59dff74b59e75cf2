import * as z from 'zod';
import { observeNode } from '../../linalg/downdate';
import { posteriorGiven } from './gaussian-field';
import { sequentialSampler } from '../sequential';

/** Greedy on log det Σ, which falls by log(1 + d / σ²): the most uncertain node, which tends to be a remote one. */
export const dOptimal = sequentialSampler({
  id: 'd-optimal',
  title: 'D-optimality',
  adaptive: false,
  honours: ['costs', 'noise'],
  parameters: z.object({}),

  *picks(context) {
    const { model, pool, variances, monitor } = context;
    const { nullVector } = model;
    const checked = context.checked.map(({ node }) => node);
    if (nullVector && checked.length === 0) {
      // The first determinant is in proportion to u_v² / σ_v², for the null vector u.
      checked.push(pool.best((node) => Math.abs(nullVector[node]) / Math.sqrt(variances[node])));
      yield { node: checked[0] };
    }

    using solver = posteriorGiven(context, checked);
    const d = solver.inverseDiagonal(monitor);
    const gain = (node: number): number => Math.log1p(d[node] / variances[node]);

    while (!pool.empty) {
      const node = pool.bestGain(gain);
      yield { node, gain: gain(node), estimated: !solver.exact };
      observeNode(solver, d, { node, variance: variances[node] }, monitor);
    }
  },
});
