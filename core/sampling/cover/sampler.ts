import * as z from 'zod';
import type { Model } from '../../model/model';
import { plainContrast } from '../../model/views/field';
import { sequentialSampler } from '../sequential';
import { coverPicks } from './plan';
import { drawTargets, PoolOrders } from './pool';
import { fieldReach, WarmReach } from './reach';

const POOL = { hubs: 600, spread: 100 };
/** With the pool, about 70 MB of reaches. */
const MOST_TARGETS = 25_000;
const MOST_TAKEN = 2000;

const warm = (model: Model): [PoolOrders, WarmReach] => [new PoolOrders(model.cached(plainContrast)), new WarmReach()];

/** Greedy for Σ over nodes of their best reach from a pick. It never looks at an answer. */
export const cover = sequentialSampler({
  id: 'cover',
  title: 'Cover (fixed in advance)',
  adaptive: false,
  honours: ['costs', 'importances'],
  parameters: z.object({}),
  *picks(context) {
    const { model, importances, checked, monitor } = context;
    const field = model.cached(plainContrast);
    const [orders, reach] = model.cached(warm);
    const targets = drawTargets(orders.spread, importances, MOST_TARGETS);
    const estimated = !field.solver(monitor).exact || targets.nodesEach > 1;
    const size = { hubs: field.afford(POOL.hubs, monitor), spread: POOL.spread };
    const problem = {
      targets,
      reach: reach.of(targets.nodes.join(), fieldReach(field, targets.nodes, monitor)),
      taken: checked.map(({ node }) => node),
      mostTaken: field.afford(MOST_TAKEN, monitor),
      candidates: () => orders.candidates(size, context),
    };
    for (const pick of coverPicks(problem, context)) yield { ...pick, estimated };
  },
});
