import * as z from 'zod';
import { groundNodes } from '../../inference/classifiers/laplace';
import { indicesOfLargest } from '../../linalg/largest';
import { parameter } from '../../parameters';
import { totalWeights } from './gaussian-field';
import { HarmonicField } from './harmonic-field';
import { ModelChange } from './model-change';
import { sequentialSampler, type SamplingContext } from '../sequential';
import { Risk } from './tsa-risk';

/** Candidates × nodes × classes that one pick may cost, unless the shortlist is set. */
const WORK_FOR_A_PICK = 4e6;
const LEAST_SHORTLIST = 24;
/** Such a shortlist is first scored on a share of the nodes, and only its leaders on all. */
const SCREENING = { share: 1 / 10, finalists: 8 };

/** Jun and Nowak (2016): pick the node whose answer is expected to leave the fewest nodes wrongly classified. */
export const tsa = sequentialSampler({
  id: 'tsa',
  title: 'Two-step approximation (TSA)',
  adaptive: true,
  honours: ['costs', 'importances'],
  parameters: z.object({
    shortlist: parameter(z.number().int().positive().optional(), {
      title: 'Shortlist',
      description: 'How many of the most promising nodes are scored for each pick. Each costs a pass over the graph.',
      placeholder: 'all, on small graphs',
    }),
  }),

  *picks(context, { shortlist }) {
    const { model, monitor, pool } = context;
    using field = new HarmonicField(model, context.checked, monitor);
    using change = new ModelChange(context, field);
    const grounds = groundNodes(model.graph, model.components);
    const weights = totalWeights(context);
    for (const { node, label } of context.checked) {
      weights[node] = 0;
      if (label === undefined) field.answer(node, field.likeliestClass(node));
    }

    while (!pool.empty) {
      const risk = new Risk(field, weights);
      const affordable = Math.floor(WORK_FOR_A_PICK / (model.size * Math.max(2, field.classes.length)));
      const reached = pool.nodes().filter((node) => field.reaches(node));
      const length = shortlist ?? Math.max(LEAST_SHORTLIST, affordable);
      const promise = reached.length > length && Float64Array.from(reached, change.score('change'));
      const scored = promise ? indicesOfLargest(promise, length).map((k) => reached[k]) : reached;

      const gains = firstLabelGains(context, field, risk, grounds);
      const score = (nodes: readonly number[], share?: number): void =>
        field.eachColumn(nodes, (column, node) => (gains[node] = risk.gainOf(node, column, share)));
      if (promise && shortlist === undefined) {
        score(scored, SCREENING.share);
        const rates = Float64Array.from(scored, (node) => gains[node] / (context.costs?.[node] ?? 1));
        for (const node of scored) gains[node] = -Infinity;
        score(indicesOfLargest(rates, SCREENING.finalists).map((k) => scored[k]));
      } else score(scored);

      const node = pool.bestGain((candidate) => gains[candidate]);
      const label = yield { node, gain: gains[node], estimated: scored.length < reached.length || !field.exact };
      // A check whose answer is still out is taken to confirm the present estimate.
      field.answer(node, label ?? field.likeliestClass(node));
      change.observe(node);
      weights[node] = 0;
    }
  },
});

/**
 * The method needs a label in each component, but a budget spent on the small ones would be wasted. So a first label
 * competes with the others, at what it would gain at the ground node. Nodes nearer to that one rank a little higher.
 */
function firstLabelGains(
  { model }: SamplingContext,
  field: HarmonicField,
  risk: Risk,
  grounds: Int32Array,
): Float64Array {
  const { of } = model.components;
  const totals = new Float64Array(grounds.length);
  of.forEach((component, node) => {
    if (!field.reaches(node)) totals[component] += risk.gainOfFirstLabel(node, node === grounds[component]);
  });
  return field.variances.map((resistance, node) => {
    if (field.reaches(node)) return -Infinity;
    return totals[of[node]] / (node === grounds[of[node]] ? 1 : 1 + 1e-3 * resistance);
  });
}
