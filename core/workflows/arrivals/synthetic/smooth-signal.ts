import { range } from '../../../attachment/arrays';
import { nodeCount, type Graph } from '../../../graph/graph';
import { laplacian } from '../../../graph/laplacians';
import { diagonalize } from '../../../linalg/eigen/diagonalize';
import { dot, scale } from '../../../linalg/vectors';
import { randomNormal, type Random } from '../../../random';

/**
 * A standard normal mix of the Laplacian's eigenvectors 2 to `band` + 1, of unit norm, on a graph small enough to be
 * held densely. The mix is drawn in the eigenbasis, so no eigenvector is formed.
 */
export function smoothSignal(graph: Graph, band: number, random: Random): Float64Array {
  const size = nodeCount(graph);
  const { offsets, indices, values, diagonal } = laplacian(graph);
  const lowerTriangle = Array.from({ length: size }, (_, node) => {
    const row = new Float64Array(node + 1);
    for (let at = offsets[node]; at < offsets[node + 1] && indices[at] < node; at++) row[indices[at]] = values[at];
    row[node] = diagonal[node];
    return row;
  });
  const { values: eigenvalues, fromEigenbasis } = diagonalize(lowerTriangle);

  const x = new Float64Array(size);
  const ascending = range(0, size).sort((a, b) => eigenvalues[a] - eigenvalues[b]);
  for (const mode of ascending.subarray(1, band + 1)) x[mode] = randomNormal(random);
  fromEigenbasis(x);
  scale(x, 1 / Math.sqrt(dot(x, x)));
  return x;
}
