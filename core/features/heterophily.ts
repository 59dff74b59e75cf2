import { weightedDegrees, type Graph } from '../graph/graph';
import type { Dense } from '../linalg/dense';
import type { Engine } from '../linalg/engine';
import { sum } from '../linalg/vectors';
import { neighbourMeans } from './smoothing';

/**
 * The share of the variance of centred columns in which nodes are more like their neighbours' neighbours than like their
 * neighbours. Where links join like nodes, likeness fades with each step and this is 0. Where they join unlike ones, as
 * students' pages link to courses, it comes back at the second step. It needs no answers.
 */
export function heterophily(engine: Engine, graph: Graph, own: Dense): number {
  const { offsets, indices, values } = graph;
  const { rows, columns } = own;
  const degrees = weightedDegrees(graph);
  const first = neighbourMeans(engine, graph, own);
  const second = neighbourMeans(engine, graph, first);
  const [variances, near, far, farVariances] = Array.from({ length: 4 }, () => new Float64Array(columns));
  let linked = 0;
  for (let node = 0; node < rows; node++) {
    if (degrees[node] === 0) continue;
    linked++;
    // The chance that a walk of two steps comes back, which must not count as likeness.
    let back = 0;
    for (let at = offsets[node]; at < offsets[node + 1]; at++)
      back += (values[at] / degrees[node]) * (values[at] / degrees[indices[at]]);
    for (let k = 0, at = node * columns; k < columns; k++, at++) {
      const value = own.values[at];
      variances[k] += value ** 2;
      near[k] += value * first.values[at];
      far[k] += value * (second.values[at] - back * value);
      farVariances[k] += (1 - back) * value ** 2;
    }
  }
  const byChance = 1 / Math.sqrt(linked);
  const excesses = variances.map((variance, k) =>
    farVariances[k] > 1e-9 * variance
      ? variance * Math.max(0, far[k] / farVariances[k] - near[k] / variance - byChance)
      : 0,
  );
  return sum(excesses) / sum(variances) || 0;
}
