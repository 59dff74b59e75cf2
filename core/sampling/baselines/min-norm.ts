import * as z from 'zod';
import type { Graph } from '../../graph/graph';
import { oneHot } from '../../inference/classifiers/classifier';
import { groundedLaplacian, harmonicScores, withUnitWeights } from '../../inference/classifiers/laplace';
import type { Solver } from '../../linalg/solver';
import { parameter } from '../../parameters';
import { sequentialSampler, type SamplingContext } from '../sequential';
import { countsByComponent } from './by-component';

const LEAST_FACTOR = 1e-5;
const LEAST_RIDGE = 1e-9;
/** The class given to checks whose answers are still out, so that the search moves away from them too. */
const UNANSWERED = -1;

/** Miller and Calder (2023): pick where labels, spread over a graph reweighted towards them, reach least. */
export const minNorm = sequentialSampler({
  id: 'min-norm',
  title: 'Poisson-reweighted minimum norm',
  adaptive: true,
  honours: [],
  parameters: z.object({
    ridge: parameter(z.number().nonnegative().default(0.001), {
      title: 'Decay (τ)',
      description: 'How fast a label fades with distance. More of it explores more.',
    }),
    clusters: parameter(z.number().int().positive().optional(), {
      title: 'Expected clusters',
      description: 'Lets the decay die away over twice this many picks, to move from exploring to refining.',
      placeholder: 'constant decay',
    }),
  }),

  *picks(context, { ridge, clusters }) {
    const { model, monitor, pool } = context;
    const { of, sizes } = model.components;
    const graph = withUnitWeights(model.graph);
    const labels = context.checked.map(({ node, label }) => ({ node, label: label ?? UNANSWERED }));
    using grounded = groundedLaplacian(model, graph, monitor);

    while (!pool.empty) {
      const known = oneHot(labels);
      const options = { ridge: decayedRidge(ridge, clusters, labels.length), monitor };
      const scores = harmonicScores(model, reweighted(context, graph, grounded, known.nodes), known, options);
      // A component without labels has norm zero, and the many small ones would take a whole budget. So each pick
      // goes to the component with the most nodes for each check.
      const checks = countsByComponent(model, known.nodes);
      const component = of[pool.best((candidate) => sizes[of[candidate]] / (checks[of[candidate]] + 1))];
      const node = pool.best((candidate) =>
        of[candidate] === component ? -scores.reduce((total, score) => total + score[candidate] ** 2, 0) : -Infinity,
      );
      labels.push({ node, label: (yield { node }) ?? UNANSWERED });
    }
  },
});

function decayedRidge(ridge: number, clusters: number | undefined, checks: number): number {
  if (clusters === undefined) return ridge;
  return checks > 2 * clusters || ridge < LEAST_RIDGE ? 0 : ridge * (LEAST_RIDGE / ridge) ** (checks / (2 * clusters));
}

/** The weights γ_i A_ij γ_j. In each component, Lγ = 1_S − its mean, and γ's least entry is just above zero. */
function reweighted(
  { model, monitor }: SamplingContext,
  graph: Graph,
  grounded: Solver,
  nodes: readonly number[],
): Graph {
  const { of, sizes } = model.components;
  const counts = countsByComponent(model, nodes);
  const gamma = new Float64Array(model.size).map((_, node) => -counts[of[node]] / sizes[of[node]]);
  for (const node of nodes) gamma[node] += 1;
  grounded.solve([gamma], monitor);

  const least = new Float64Array(sizes.length).fill(Infinity);
  gamma.forEach((entry, node) => (least[of[node]] = Math.min(least[of[node]], entry)));
  const factors = gamma.map((entry, node) => entry - least[of[node]] + LEAST_FACTOR);
  const values = graph.values.slice();
  for (let node = 0; node < model.size; node++) {
    for (let at = graph.offsets[node]; at < graph.offsets[node + 1]; at++) {
      values[at] *= factors[node] * factors[graph.indices[at]];
    }
  }
  return { ...graph, values };
}
