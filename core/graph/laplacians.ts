import type { SymmetricMatrix } from '../linalg/sparse';
import { weightedDegrees, type Graph } from './graph';

/** L = D − A */
export function laplacian(graph: Graph): SymmetricMatrix {
  const values = new Float64Array(graph.values.length);
  for (let at = 0; at < values.length; at++) values[at] = -graph.values[at];
  return { offsets: graph.offsets, indices: graph.indices, values, diagonal: weightedDegrees(graph) };
}

/** N = D^-½ (D − A) D^-½. An isolated node's row is zero. */
export function normalizedLaplacian(graph: Graph): SymmetricMatrix {
  const { offsets, indices } = graph;
  const roots = weightedDegrees(graph).map(Math.sqrt);
  const values = new Float64Array(indices.length);
  for (let node = 0; node < roots.length; node++) {
    for (let at = offsets[node]; at < offsets[node + 1]; at++) {
      values[at] = -graph.values[at] / (roots[node] * roots[indices[at]]);
    }
  }
  return { offsets, indices, values, diagonal: roots.map(Math.sign) };
}
