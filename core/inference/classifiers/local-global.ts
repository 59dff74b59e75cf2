import * as z from 'zod';
import { normalizedLaplacian } from '../../graph/laplacians';
import { factorize } from '../../linalg/factorize';
import { scale } from '../../linalg/vectors';
import { parameter } from '../../parameters';
import { defineClassifier, indicatorColumns } from './classifier';

/** Zhou, Bousquet, Lal, Weston and Schölkopf (2004): ((1 − α) I + αN) F = Y. */
export const localGlobal = defineClassifier({
  id: 'local-global',
  title: 'Local and global consistency',
  parameters: z.object({
    alpha: parameter(z.number().gt(0).lt(1).default(0.95), {
      title: 'Spread (α)',
      description: "How much of a node's score comes from its neighbours and not from its own label.",
    }),
  }),
  prepare(model, { alpha }, monitor) {
    const matrix = normalizedLaplacian(model.graph);
    scale(matrix.values, alpha);
    const diagonal = matrix.diagonal.map((entry) => 1 - alpha + alpha * entry);
    const solver = factorize(model.engine, { ...matrix, diagonal }, monitor);
    return {
      scores(labels) {
        const scores = indicatorColumns(model.size, labels);
        solver.solve(scores, monitor);
        return scores;
      },
      [Symbol.dispose]: () => solver[Symbol.dispose](),
    };
  },
});
