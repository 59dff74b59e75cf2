import * as z from 'zod';
import { observeNode, posteriorGiven } from './gaussian-field';
import { Pool } from './pool';
import { defineRival } from './rival';

/** Greedy on log det Σ, which falls by log(1 + d / σ²): the most uncertain node, which tends to be a remote one. */
export const dOptimal = defineRival({
  id: 'd-optimal',
  title: 'D-optimality',
  goals: ['values', 'classes'],
  parameters: z.object({}),

  *picks(context) {
    const { nullVector, noiseVariance } = context.model;
    const pool = new Pool(context);
    const checked = context.checked.map(({ node }) => node);
    if (nullVector && checked.length === 0 && !pool.empty) {
      // The first determinant is in proportion to u_v², for the null vector u.
      checked.push(pool.takeBest((node) => Math.abs(nullVector[node])));
      yield { node: checked[0] };
    }
    if (pool.empty) return;

    using solver = posteriorGiven(context, checked);
    const d = solver.inverseDiagonal(context.monitor);
    const gain = (node: number): number => Math.log1p(d[node] / noiseVariance);

    while (!pool.empty) {
      const node = pool.takeBestGain(gain);
      yield { node, gain: gain(node), estimated: !solver.exact };
      observeNode(context, solver, d, node);
    }
  },
});
