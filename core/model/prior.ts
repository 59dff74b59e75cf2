import type { Components } from '../graph/components';
import { medianWeight, weightedDegrees, type Graph } from '../graph/graph';
import { laplacian, normalizedLaplacian } from '../graph/laplacians';
import type { SymmetricMatrix } from '../linalg/sparse';
import { dot, scale } from '../linalg/vectors';
import type { PriorSettings } from './settings';

/** w̄, the unit of the prior's base matrix. The default strength is its inverse. */
export function priorUnit(graph: Graph, { prior }: PriorSettings): number {
  return prior === 'laplacian' ? medianWeight(graph) : 1;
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

/** strength · M + ridge · I, for the analyst's own matrix M. */
export function scaledPrior(matrix: SymmetricMatrix, { strength = 1, ridge }: PriorSettings): SymmetricMatrix {
  return {
    ...matrix,
    values: matrix.values.map((value) => strength * value),
    diagonal: matrix.diagonal.map((value) => strength * value + ridge),
  };
}

/** For a connected graph: constant under the Laplacian, and √degree under the normalized one. */
export function laplacianNullVector(graph: Graph, { prior }: PriorSettings): Float64Array {
  const vector = weightedDegrees(graph).map((degree) => (prior === 'laplacian' ? 1 : Math.sqrt(degree) || 1));
  scale(vector, 1 / Math.sqrt(dot(vector, vector)));
  return vector;
}
