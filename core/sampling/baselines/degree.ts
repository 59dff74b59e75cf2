import * as z from 'zod';
import { weightedDegrees } from '../../graph/graph';
import { sequentialSampler } from '../sequential';

export const degree = sequentialSampler({
  id: 'degree',
  title: 'Highest degree',
  adaptive: false,
  honours: [],
  parameters: z.object({}),
  picks: ({ pool, model }) => pool.byDescendingScore(weightedDegrees(model.graph)),
});
