import type { Components } from '../graph/components';
import { meanWeight, type Graph } from '../graph/graph';
import { laplacian, normalizedLaplacian } from '../graph/laplacians';
import type { SymmetricMatrix } from '../linalg/sparse';
import { scale } from '../linalg/vectors';
import type { PriorSettings } from './settings';

/** w̄, the unit of the prior's base matrix. The default strength is its inverse. */
export function priorUnit(graph: Graph, { prior }: PriorSettings): number {
  return prior === 'laplacian' ? meanWeight(graph) : 1;
}

/** Ω₀ as `priorSettings` defines it. */
export function priorPrecision(graph: Graph, components: Components, settings: PriorSettings): SymmetricMatrix {
  const matrix = settings.prior === 'laplacian' ? laplacian(graph) : normalizedLaplacian(graph);
  const unit = priorUnit(graph, settings);
  const { anchor, ridge, strength = 1 / unit } = settings;
  const { diagonal } = matrix;
  scale(matrix.values, strength);
  for (let node = 0; node < diagonal.length; node++) {
    diagonal[node] = strength * (diagonal[node] + (anchor * unit) / components.sizes[components.of[node]]) + ridge;
  }
  return matrix;
}
