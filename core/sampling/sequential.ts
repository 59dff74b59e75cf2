import type * as z from 'zod';
import { hasCode } from '../errors';
import { createRandom, type Random } from '../random';
import { Limits } from './limits';
import { Pool } from './pool';
import type { Problem, Query, Selection } from './problem';
import type { Sampler } from './sampler';

/** The problem that is left once the required picks count as checked. Costs are present only under a spending cap. */
export interface SamplingContext extends Problem {
  readonly pool: Pool;
  readonly random: Random;
}

/**
 * Yields nodes of the pool, best first, and is run only while the pool has some. Each `yield` takes the node out of the
 * pool, and is answered with its label, or with nothing when planning ahead. So a method never sees a label that it has
 * not asked for.
 */
export type Queries = Generator<Query, void, number | undefined>;

interface Sequential<Parameters extends z.ZodObject> extends Omit<Sampler<Parameters>, 'select'> {
  picks(context: SamplingContext, parameters: z.infer<Parameters>): Queries;
}

/** A sampler from a method that names one node after another. The limits are kept for it. */
export function sequentialSampler<Parameters extends z.ZodObject>(method: Sequential<Parameters>): Sampler<Parameters> {
  return { ...method, select: (problem, parameters) => run(problem, (context) => method.picks(context, parameters)) };
}

function run(problem: Problem, start: (context: SamplingContext) => Queries): Selection {
  const { budget, answer, onPick, monitor } = problem;
  const limits = new Limits(problem, problem.model.size);
  const picks: Query[] = limits.required.map((node) => ({ node }));
  picks.forEach((pick) => onPick?.(pick));
  const costs = problem.costs && limits.effectiveCosts();
  const pool = new Pool(limits.eligible, costs, monitor);
  const queries = start({
    ...problem,
    checked: [...problem.checked, ...limits.required.map((node) => ({ node, label: answer?.(node) }))],
    budget: budget - picks.length,
    answer: undefined,
    costs,
    pool,
    random: createRandom(problem.seed),
  });
  let stoppedBy: Selection['stoppedBy'] = 'budget';
  try {
    for (let label: number | undefined; picks.length < budget;) {
      monitor.checkpoint();
      const pick = pool.empty ? undefined : queries.next(label).value;
      if (!pick) {
        stoppedBy = limits.exhaustedBy;
        break;
      }
      limits.take(pick.node);
      limits.dropUnaffordable();
      picks.push(pick);
      onPick?.(pick);
      monitor.progress('Choosing nodes', picks.length / budget);
      label = answer?.(pick.node);
    }
  } catch (error) {
    if (!hasCode(error, 'cancelled')) throw error;
    stoppedBy = 'cancelled';
  } finally {
    queries.return();
  }
  return { picks, stoppedBy, exact: !picks.some(({ estimated }) => estimated) };
}
