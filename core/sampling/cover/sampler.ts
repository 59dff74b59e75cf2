import * as z from 'zod';
import { plainField } from '../../inference/class-field';
import type { Model } from '../../model/model';
import { sequentialSampler } from '../sequential';
import { CoverCache, coverByReach, OpenNodes, poolSizeFor } from './plan';
import { drawTargets } from './pool';

const POOL = { hubs: 600, spread: 100 };
/** With the pool, about 70 MB of reaches. */
const MOST_TARGETS = 25_000;
/** A component with this share of the nodes always has one in the pool. */
const SIZEABLE = 1 / 200;

const coverCache = (model: Model): CoverCache => new CoverCache(model.cached(plainField));

/** Greedy for Σ over nodes of their best reach from a pick. It never looks at an answer. */
export const cover = sequentialSampler({
  id: 'cover',
  title: 'Cover (fixed in advance)',
  adaptive: false,
  honours: ['costs', 'importances'],
  parameters: z.object({}),
  *picks(context) {
    const { model, importances, costs, monitor } = context;
    const cache = model.cached(coverCache);
    const exact = cache.reaches.isExact(monitor);
    const targets = drawTargets(cache.orders.spread, importances, MOST_TARGETS);
    const open = new OpenNodes(context);
    const pool = (): number[] => {
      const hubs = cache.orders
        .componentHubs(open.has, costs)
        .filter((hub, component) => hub >= 0 && model.components.sizes[component] > Math.max(1, SIZEABLE * model.size));
      const drawn = cache.orders.pool(open.has, poolSizeFor(POOL, exact), context);
      return [...new Set([...drawn, ...hubs])].sort((a, b) => a - b);
    };
    const plan = coverByReach(cache, { open, targets, pool }, context);
    for (let leader = plan.leader(); leader; leader = plan.leader()) {
      const { node } = leader.offer;
      open.take(node);
      yield { node, ...plan.take(leader.offer), estimated: !exact || targets.nodesEach > 1 };
      monitor.checkpoint();
    }
  },
});
