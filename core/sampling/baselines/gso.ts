import * as z from 'zod';
import { addCombination, coordinates } from '../../linalg/eigen/basis';
import { symmetricEigenpairs } from '../../linalg/eigen/dense';
import { dot } from '../../linalg/vectors';
import { sequentialSampler, type Queries } from '../sequential';
import {
  addOuterProduct,
  bandOf,
  bandRow,
  bandwidthFor,
  bandwidthParameter,
  fitBand,
  gramMatrix,
  RANK_TOLERANCE,
  shiftParameter,
  type Band,
} from './band';
import { pickByComponent, reconstructByComponent, type SampledPart } from './by-component';

/** Keeps a bound above its root, whatever was rounded. */
const SLACK = 1 + 1e-6;

/** Chen, Varma, Sandryhaila and Kovačević (2015): greedy on the smallest singular value of the sampled rows of V. */
export const gso = sequentialSampler({
  id: 'gso',
  title: 'Graph shift operator (GSO)',
  adaptive: false,
  honours: [],
  parameters: z.object({ bandwidth: bandwidthParameter, shift: shiftParameter }),
  dependsOnBudget: true,

  picks: (context, { bandwidth, shift }) =>
    pickByComponent(context, (part) => picksIn(part, bandOf(part, shift, bandwidthFor(part.share, bandwidth)))),

  reconstruct: (model, samples, { bandwidth, shift }, monitor) =>
    reconstructByComponent(model, samples, monitor, (part, local) =>
      fitBand(bandOf(part, shift, bandwidthFor(local.nodes.length, bandwidth)), local),
    ),
});

/**
 * With V_SᵀV_S = Q diag(θ) Qᵀ and z = QᵀV_v, the squared singular values after picking v are the eigenvalues of
 * diag(θ) + zzᵀ. The one that counts rises from the last θ that is zero, or from the least. It rises by at most the
 * sum of z² up to there. That bound costs O(nK) a pick for all nodes, and dismisses most of them unseen.
 */
function* picksIn({ pool, checked, nodes }: SampledPart, band: Band): Queries {
  const gram = gramMatrix(band, checked);
  const mostRise = new Float64Array(nodes.length);
  const addSquares = (direction: Float64Array, factor: number): void => {
    const z = addCombination(new Float64Array(nodes.length), 1, band.vectors, direction);
    for (let i = 0; i < z.length; i++) mostRise[i] += factor * z[i] * z[i];
  };

  for (let expected = -1; !pool.empty;) {
    const { values, vectors } = symmetricEigenpairs(gram);
    const least = RANK_TOLERANCE * values[values.length - 1];
    const theta = values.map((value) => (value > least ? value : 0));
    const rising = Math.max(0, theta.lastIndexOf(0));
    const lowest = vectors.slice(0, rising + 1);
    if (rising === 0 || rising !== expected) {
      mostRise.fill(0);
      for (const direction of lowest) addSquares(direction, 1);
    }

    let toBeat = -Infinity;
    const node = pool.best((candidate) => {
      const ceiling = Math.min(theta[rising] + Math.max(0, mostRise[candidate]) * SLACK, theta[rising + 1] ?? Infinity);
      if (ceiling <= toBeat) return -Infinity;
      const z = coordinates(vectors, bandRow(band, candidate));
      return (toBeat = secularRoot(theta, z, Math.max(theta[rising], toBeat), ceiling));
    });
    yield { node };

    const row = bandRow(band, node);
    addOuterProduct(gram, 1, row);
    // The null space loses just the direction of this row within it.
    const direction = addCombination(new Float64Array(row.length), 1, lowest, coordinates(lowest, row));
    if (rising > 1) addSquares(direction, -1 / (dot(direction, direction) || 1));
    expected = rising - 1;
  }
}

/** Where 1 + Σ z² / (θ − μ), which rises between two neighbouring θ, crosses zero; else the nearer end. */
function secularRoot(theta: readonly number[], z: Float64Array, low: number, high: number): number {
  const belowRoot = (mu: number): boolean => {
    let total = 1;
    for (let k = 0; k < z.length; k++) total += (z[k] * z[k]) / (theta[k] - mu);
    return total < 0;
  };
  const precision = 1e-13 * high;
  if (high - low <= precision || !belowRoot(low + precision)) return low;
  while (high - low > precision) {
    const middle = (low + high) / 2;
    if (belowRoot(middle)) low = middle;
    else high = middle;
  }
  return high;
}
