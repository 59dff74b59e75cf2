import * as z from 'zod';
import { shuffle } from '../../random';
import { goals } from '../sampler';
import { inOrder, Pool } from './pool';
import { defineRival } from './rival';

export const random = defineRival({
  id: 'random',
  title: 'Random',
  goals,
  parameters: z.object({}),
  stochastic: true,
  picks: (context) => inOrder(context, shuffle(new Pool(context).nodes(), context.random)),
});
