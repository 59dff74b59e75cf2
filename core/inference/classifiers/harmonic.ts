import * as z from 'zod';
import { defineClassifier } from './classifier';
import { harmonicScores } from './laplace';

/** Zhu, Ghahramani and Lafferty (2003): each unlabelled node's scores are the weighted mean of its neighbours'. */
export const harmonic = defineClassifier({
  id: 'harmonic',
  title: 'Harmonic',
  parameters: z.object({}),
  prepare: (model, _, monitor) => ({
    scores: (labels) => harmonicScores(model, model.graph, labels, { monitor }),
    [Symbol.dispose]() {},
  }),
});
