import * as z from 'zod';
import { weightedDegrees } from '../../graph/graph';
import { goals } from '../sampler';
import { byDescendingScore } from './pool';
import { defineRival } from './rival';

export const degree = defineRival({
  id: 'degree',
  title: 'Highest degree',
  goals,
  parameters: z.object({}),
  picks: (context) => byDescendingScore(context, weightedDegrees(context.model.graph)),
});
