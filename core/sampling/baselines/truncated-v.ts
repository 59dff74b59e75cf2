import * as z from 'zod';
import { parameter } from '../../parameters';
import { sequentialSampler, type Queries } from '../sequential';
import { bandOf, bandRow, fitBand, USUAL_BANDWIDTH, type Band } from './band';
import { bandVariancePicks } from './band-posterior';
import { pickByComponent, reconstructByComponent, type SampledPart } from './by-component';

/** V-optimality within the lowest eigenvectors of N, whose coefficients have variance 1 / λ. */
export const truncatedV = sequentialSampler({
  id: 'truncated-v',
  title: 'Truncated V-optimality',
  adaptive: false,
  honours: ['costs', 'noise'],
  parameters: z.object({
    bandwidth: parameter(z.number().int().min(1).max(500).default(USUAL_BANDWIDTH), {
      title: 'Bandwidth (K)',
      description: 'How many of the lowest eigenvectors of the normalized Laplacian are kept.',
    }),
  }),

  picks: (context, { bandwidth }) =>
    pickByComponent(context, (part) => picksIn(part, bandOf(part, 'normalized', bandwidth))),

  reconstruct: (model, samples, { bandwidth }, monitor) =>
    reconstructByComponent(model, samples, monitor, (part, local) => {
      const band = bandOf(part, 'normalized', bandwidth);
      const penalties = band.values.map((frequency) => frequency * model.noiseVariance);
      return fitBand(band, local, penalties);
    }),
});

/**
 * The first coefficient has λ = 0 and no finite variance. A huge one in its place would cancel badly, so the first
 * observation is taken in the limit: it settles a₀ = (y − Σ V_vk a_k) / V_v0 and leaves the others as they were.
 */
function* picksIn(part: SampledPart, band: Band): Queries {
  const { pool, variances } = part;
  const levelVariance = (node: number): number => {
    let variance = variances[node];
    for (let k = 1; k < band.values.length; k++) variance += band.vectors[k][node] ** 2 / band.values[k];
    return variance / band.vectors[0][node] ** 2;
  };

  let first = part.checked.at(0);
  if (first === undefined) {
    first = pool.best((node) => -levelVariance(node));
    yield { node: first };
  }

  const row = bandRow(band, first);
  const covariance = band.values.map(() => new Float64Array(row.length));
  covariance[0][0] = levelVariance(first);
  for (let k = 1; k < row.length; k++) {
    covariance[k][k] = 1 / band.values[k];
    covariance[0][k] = covariance[k][0] = -row[k] / (band.values[k] * row[0]);
  }
  yield* bandVariancePicks(part, band, covariance, part.checked.slice(1));
}
