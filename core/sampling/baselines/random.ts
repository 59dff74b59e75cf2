import * as z from 'zod';
import { shuffle } from '../../random';
import { sequentialSampler } from '../sequential';

export const random = sequentialSampler({
  id: 'random',
  title: 'Random',
  adaptive: false,
  honours: [],
  parameters: z.object({}),
  stochastic: true,
  picks: ({ pool, random }) => pool.inOrder(shuffle(pool.nodes(), random)),
});
