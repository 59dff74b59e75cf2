import * as z from 'zod';
import { SondeError } from '../errors';
import { discountedField, type ClassField } from '../inference/class-field';
import { T } from '../inference/tune';
import { ClassPlanner } from './classes';
import { around } from './classes-prospects';
import { OpenNodes } from './cover-plan';
import { defineSampler } from './sampler';

/**
 * Searches around the positives found so far, and explores as the goal *classes* does while there is none, or while
 * no node is likely enough to be one.
 */
export const positives = defineSampler({
  id: 'positives',
  title: 'Search around the positives',
  goals: ['positives'],
  parameters: z.object({}),
  *picks(context) {
    const { model, checked, positiveClass, costs, importances, monitor } = context;
    if (positiveClass === undefined && checked.some(({ label }) => label !== undefined)) {
      throw new SondeError('invalid-input', 'Choose the class that counts as positive.');
    }
    const field = model.cached(discountedField);
    const open = new OpenNodes(context);
    const explorer = new ClassPlanner(context, open);
    const trail = new Trail(field);
    const record = (node: number, label: number | undefined): void => {
      if (label !== undefined) trail.add(node, label === positiveClass);
      // Telling the other classes apart would spend checks where no positive is to be expected.
      explorer.record(node, undefined);
    };
    for (const { node, label } of checked) record(node, label);

    for (;;) {
      let best = -1;
      let bestScore = 0;
      for (const node of trail.near) {
        const chance = trail.chance(node);
        const score = (chance * (importances?.[node] ?? 1)) / (costs?.[node] ?? 1);
        const better = score > bestScore * (1 + 1e-9) || (score >= bestScore * (1 - 1e-9) && node < best);
        if (better && chance >= T.least && open.has(node)) [best, bestScore] = [node, score];
      }
      const prospect = best >= 0 ? { node: best, take: () => around(field, best) } : explorer.best();
      if (!prospect) return;
      const { node } = prospect;
      open.take(node);
      record(node, yield { node, gain: trail.chance(node), informs: prospect.take(), estimated: !explorer.isExact() });
      monitor.checkpoint();
    }
  },
});

/** The weight of positive and of all answers within two steps of each node. */
class Trail {
  /** The nodes within two steps of a positive. */
  readonly near = new Set<number>();
  private readonly positive: Float64Array;
  private readonly answered: Float64Array;

  constructor(private readonly field: ClassField) {
    this.positive = new Float64Array(field.model.size);
    this.answered = new Float64Array(field.model.size);
  }

  /** The share of positives among the answers that a short walk from the node meets, drawn towards a base rate. */
  chance(node: number): number {
    const pull = T.pull + T.pd / (this.field.degrees[node] || 1);
    return (this.positive[node] + pull * 0.03) / (this.answered[node] + pull);
  }

  add(node: number, isPositive: boolean): void {
    const { model, degrees } = this.field;
    const { offsets, indices, values } = model.graph;
    const credit = (from: number, weight: number): void => {
      this.answered[from] += weight;
      if (!isPositive) return;
      this.positive[from] += weight;
      this.near.add(from);
    };
    for (let at = offsets[node]; at < offsets[node + 1]; at++) {
      const neighbour = indices[at];
      const step = values[at] / degrees[neighbour];
      credit(neighbour, step);
      for (let next = offsets[neighbour]; next < offsets[neighbour + 1]; next++) {
        credit(indices[next], (T.two * step * values[next]) / degrees[indices[next]]);
      }
    }
  }
}
