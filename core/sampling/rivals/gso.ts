import * as z from 'zod';
import { coordinates } from '../../linalg/eigen/basis';
import { symmetricEigenpairs } from '../../linalg/eigen/dense';
import { dot } from '../../linalg/vectors';
import type { Picks } from '../sampler';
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
import { defineRival } from './rival';

/** Chen, Varma, Sandryhaila and Kovačević (2015): greedy on the smallest singular value of the sampled rows of V. */
export const gso = defineRival({
  id: 'gso',
  title: 'Graph shift operator (GSO)',
  goals: ['values', 'classes'],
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
 * sum of z² up to there, itself at most ‖V_v‖², and these bounds dismiss nearly every candidate unseen.
 */
function* picksIn({ pool, checked, nodes }: SampledPart, band: Band): Picks {
  const gram = gramMatrix(band, checked);
  const lengths = new Float64Array(nodes.length);
  for (const vector of band.vectors) for (let i = 0; i < lengths.length; i++) lengths[i] += vector[i] * vector[i];

  while (!pool.empty) {
    const { values, vectors } = symmetricEigenpairs(gram);
    const least = RANK_TOLERANCE * values[values.length - 1];
    const theta = values.map((value) => (value > least ? value : 0));
    const rising = Math.max(0, theta.lastIndexOf(0));
    const lowest = vectors.slice(0, rising + 1);

    const node = pool.takeBest((candidate, toBeat) => {
      if (theta[rising] + lengths[candidate] <= toBeat) return -Infinity;
      const row = bandRow(band, candidate);
      const lowPart = coordinates(lowest, row);
      const ceiling = Math.min(theta[rising] + dot(lowPart, lowPart), theta[rising + 1] ?? Infinity);
      if (ceiling <= toBeat) return -Infinity;
      return secularRoot(theta, coordinates(vectors, row), Math.max(theta[rising], toBeat), ceiling);
    });
    yield { node };
    addOuterProduct(gram, 1, bandRow(band, node));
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
