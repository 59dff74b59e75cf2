import * as z from 'zod';
import { withUnitWeights } from '../../inference/classifiers/laplace';
import { parameter } from '../../parameters';
import { sequentialSampler } from '../sequential';
import { isPositive, prevalenceParameter } from './search';

/**
 * Garnett, Krishnamurthy, Xiong, Schneider and Mann (2012). A node is positive with chance
 * P = (π + its weight to positives) / (1 + its weight to checked nodes). Looking two steps ahead adds the chance of
 * the best next pick, averaged over this one's answer. An answer changes only the neighbours, so a pick is O(edges).
 */
export const lookahead = sequentialSampler({
  id: 'lookahead',
  title: 'Bayesian lookahead',
  adaptive: true,
  honours: [],
  parameters: z.object({
    steps: parameter(z.number().int().min(1).max(2).default(2), {
      title: 'Steps ahead',
      description: '1 takes the likeliest node. 2 also counts what its answer would make of the next pick.',
    }),
    prevalence: prevalenceParameter,
  }),

  *picks(context, { steps, prevalence }) {
    const { size } = context.model;
    const { offsets, indices, values } = withUnitWeights(context.model.graph);
    const { pool } = context;
    const hits = new Float64Array(size).fill(prevalence);
    const trials = new Float64Array(size).fill(1);
    const chance = (node: number): number => hits[node] / trials[node];

    function record(node: number, label: number | undefined): void {
      for (let at = offsets[node]; at < offsets[node + 1]; at++) {
        trials[indices[at]] += values[at];
        if (isPositive(context, label)) hits[indices[at]] += values[at];
      }
    }

    let likeliest = pool.nodes();
    const lastSeenFrom = new Int32Array(size).fill(-1);

    function twoSteps(node: number): number {
      let [afterHit, afterMiss] = [0, 0];
      lastSeenFrom[node] = node;
      for (let at = offsets[node]; at < offsets[node + 1]; at++) {
        const other = indices[at];
        lastSeenFrom[other] = node;
        if (!pool.has(other)) continue;
        afterHit = Math.max(afterHit, (hits[other] + values[at]) / (trials[other] + values[at]));
        afterMiss = Math.max(afterMiss, hits[other] / (trials[other] + values[at]));
      }
      let rank = 0;
      while (rank < likeliest.length && lastSeenFrom[likeliest[rank]] === node) rank++;
      const elsewhere = rank < likeliest.length ? chance(likeliest[rank]) : 0;
      const own = chance(node);
      return own + own * Math.max(afterHit, elsewhere) + (1 - own) * Math.max(afterMiss, elsewhere);
    }

    for (const { node, label } of context.checked) record(node, label);
    while (!pool.empty) {
      // The list is nearly in order already, so sorting it again is close to linear.
      if (steps === 2) likeliest = likeliest.filter((node) => pool.has(node)).sort((a, b) => chance(b) - chance(a));
      const node = pool.best(steps === 2 ? twoSteps : chance);
      record(node, yield { node });
    }
  },
});
