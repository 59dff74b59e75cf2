import * as z from 'zod';
import { Tracker } from '../../model/tracker';
import { parameter } from '../../parameters';
import { posteriorGiven, levelNode } from './gaussian-field';
import { HarmonicField } from './harmonic-field';
import { sequentialSampler, type SamplingContext } from '../sequential';

const reachParameter = parameter(z.enum(['change', 'variance']).default('change'), {
  title: 'Reach',
  description:
    "What a node's doubt is multiplied by: how far its answer moves the estimates, or the variance it removes.",
  options: { change: 'Model change', variance: 'V-optimality' },
});

/** Miller and Bertozzi: pick a node that is in doubt and whose answer would move many others. */
export const modelChange = sequentialSampler({
  id: 'model-change',
  title: 'Model change',
  adaptive: true,
  honours: ['importances', 'noise'],
  parameters: z.object({ reach: reachParameter }),

  *picks(context, { reach }) {
    const { model, monitor, pool } = context;
    using field = new HarmonicField(model, context.checked, monitor);
    using change = new ModelChange(context, field);

    for (let first = context.checked.length === 0; !pool.empty; first = false) {
      const node = first && model.nullVector ? levelNode(context, model.nullVector) : pool.best(change.score(reach));
      const label = yield { node, estimated: !field.exact };
      if (label !== undefined) field.answer(node, label);
      change.observe(node);
    }
  },
});

/** uncertainty · √q / (σ² + d), or with q for √q. The variances are first computed when a score is asked for. */
export class ModelChange implements Disposable {
  private readonly checked: number[];
  private tracker?: Tracker;

  constructor(
    private readonly context: SamplingContext,
    private readonly field: HarmonicField,
  ) {
    this.checked = context.checked.map(({ node }) => node);
  }

  score(reach: z.infer<typeof reachParameter>): (node: number) => number {
    const { variances, importances, monitor } = this.context;
    const { d, q } = (this.tracker ??= new Tracker(posteriorGiven(this.context, this.checked), {
      importances,
      monitor,
    }));
    return (node) => {
      const spread = Math.max(0, q[node]);
      const moved = reach === 'change' ? Math.sqrt(spread) : spread;
      return (this.field.uncertainty(node) * moved) / (variances[node] + Math.max(0, d[node]));
    };
  }

  observe(node: number): void {
    const { tracker } = this;
    this.checked.push(node);
    if (!tracker) return;
    const drifted = tracker.solver.exact && tracker.hasDrifted(node, this.context.variances[node]);
    tracker.observe(node, this.context.variances[node]);
    if (drifted) tracker.refresh();
  }

  [Symbol.dispose](): void {
    this.tracker?.[Symbol.dispose]();
  }
}
