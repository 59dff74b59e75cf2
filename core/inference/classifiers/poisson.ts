import * as z from 'zod';
import type { Components } from '../../graph/components';
import { weightedDegrees } from '../../graph/graph';
import { defineClassifier, indicatorColumns } from './classifier';
import { groundedLaplacian } from './laplace';

/**
 * Calder, Cook, Thorpe and Slepčev (2020): labels are sources and sinks, LF = Y − its mean over the labelled nodes,
 * and each column of F has a degree-weighted mean of zero. Both means are taken within each component.
 */
export const poisson = defineClassifier({
  id: 'poisson',
  title: 'Poisson',
  parameters: z.object({}),
  prepare(model, _, monitor) {
    const { components, size } = model;
    const degrees = weightedDegrees(model.graph);
    const solver = groundedLaplacian(model, model.graph, monitor);
    return {
      scores(labels) {
        const labelled = new Float64Array(size);
        for (const node of labels.nodes) labelled[node] = 1;
        const scores = indicatorColumns(size, labels);
        for (const sources of scores) {
          const means = componentMeans(components, sources, labelled);
          for (const node of labels.nodes) sources[node] -= means[components.of[node]];
        }
        solver.solve(scores, monitor);
        for (const score of scores) {
          const means = componentMeans(components, score, degrees);
          for (let node = 0; node < size; node++) score[node] -= means[components.of[node]];
        }
        return scores;
      },
      [Symbol.dispose]: () => solver[Symbol.dispose](),
    };
  },
});

function componentMeans({ of, sizes }: Components, values: Float64Array, weights: Float64Array): Float64Array {
  const totals = new Float64Array(sizes.length);
  const masses = new Float64Array(sizes.length);
  for (let node = 0; node < of.length; node++) {
    totals[of[node]] += weights[node] * values[node];
    masses[of[node]] += weights[node];
  }
  return totals.map((total, component) => total / (masses[component] || 1));
}
