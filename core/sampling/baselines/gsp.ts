import * as z from 'zod';
import { SondeError } from '../../errors';
import { addCombination, coordinates } from '../../linalg/eigen/basis';
import { largestEigenpairs, type Operator } from '../../linalg/eigen/lanczos';
import { LeadingEigenpair } from '../../linalg/eigen/leading';
import { pseudoInverse } from '../../linalg/eigen/lowest';
import { addScaled, dot, scale, unitVector } from '../../linalg/vectors';
import { parameter } from '../../parameters';
import { sequentialSampler, type Queries } from '../sequential';
import { bandOf, bandwidthFor, bandwidthParameter, fitBand, MOST_NUMBERS, normalizedProblem } from './band';
import { pickByComponent, reconstructByComponent, type SampledPart } from './by-component';

/** The leading eigenvalue may fall to this share of the first before rounding swamps it. */
const MOST_CANCELLATION = 1e-12;
/** Each digit more costs a sixth more solves, and changed no pick on the graphs tried. */
const TOLERANCE = 1e-4;
/** Entries of the eigenvector that are this close count as equal. */
const TIE = 1e-6;

/** Anis, Gadde and Ortega (2016): pick where the smoothest signal that the samples miss is largest. */
export const gsp = sequentialSampler({
  id: 'gsp',
  title: 'Graph spectral proxies (GSP)',
  adaptive: false,
  honours: [],
  parameters: z.object({
    power: parameter(z.number().int().min(1).max(16).default(4), {
      title: 'Power (p)',
      description: 'The power of the normalized Laplacian that measures roughness. It is halved if rounding demands.',
    }),
    bandwidth: bandwidthParameter,
  }),

  picks: (context, { power }) => pickByComponent(context, (part) => picksIn(part, power)),

  reconstruct: (model, samples, { bandwidth }, monitor) =>
    reconstructByComponent(model, samples, monitor, (part, local) => {
      const width = Math.min(local.nodes.length, bandwidthFor(local.nodes.length, bandwidth));
      return fitBand(bandOf(part, 'normalized', width), local);
    }),
});

/** That signal is the lowest eigenvector of (Nᵖ)_UU, which is the leading one of its inverse. */
function* picksIn({ model, graph, nodes, pool, checked, share, monitor }: SampledPart, power: number): Queries {
  if (share * nodes.length > MOST_NUMBERS) {
    throw new SondeError('too-large', `Spectral proxies need over 2 GiB for ${share} checks here. Lower the budget.`);
  }
  const problem = normalizedProblem(graph);
  const sampled = [...checked];
  if (sampled.length === 0) {
    sampled.push(pool.best((node) => problem.nullVector[node]));
    yield { node: sampled[0] };
  }

  using inverse = pseudoInverse(model.engine, problem, monitor);
  const norm = largestEigenpairs(inverse, 1, { tolerance: 1e-3, monitor }).values[0];
  for (let order = power; !pool.empty; order >>= 1) {
    const restricted = new RestrictedInverse(inverse, problem.nullVector, order, sampled);
    const leading = new LeadingEigenpair(restricted, monitor);
    while (!pool.empty) {
      const { value, vector } = leading.find(TOLERANCE);
      if (order > 1 && !(value > MOST_CANCELLATION * norm ** order)) break;
      const node = pool.best((candidate) => Math.abs(vector[candidate]), TIE);
      yield { node };
      sampled.push(node);
      leading.downdate(restricted.remove(node));
    }
  }
}

/**
 * The inverse of (Nᵖ)_UU, padded with zeros, without forming Nᵖ. It is the covariance of a field of precision Nᵖ
 * given its values on S. With u the null vector, the first node v of S leaves P (N⁺)ᵖ Pᵀ, where P = I − u e_vᵀ / u_v.
 * Each further node takes ccᵀ away, c being that node's column over the root of its diagonal entry.
 */
class RestrictedInverse implements Operator {
  readonly size: number;
  private readonly removed: number[];
  private readonly columns: Float64Array[] = [];

  constructor(
    private readonly inverse: Operator,
    private readonly nullVector: Float64Array,
    private readonly power: number,
    sampled: readonly number[],
  ) {
    this.size = inverse.size;
    this.removed = [sampled[0]];
    for (const node of sampled.slice(1)) this.remove(node);
  }

  apply(b: Float64Array): Float64Array {
    const { nullVector, removed, columns } = this;
    const ground = removed[0];
    const inside = b.slice();
    for (const node of removed) inside[node] = 0;
    let x: Float64Array = inside.slice();
    x[ground] = -dot(nullVector, inside) / nullVector[ground];
    for (let k = 0; k < this.power; k++) x = this.inverse.apply(x);
    addScaled(x, -x[ground] / nullVector[ground], nullVector);
    addCombination(x, -1, columns, coordinates(columns, inside));
    for (const node of removed) x[node] = 0;
    return x;
  }

  /** Returns c. */
  remove(node: number): Float64Array {
    const column = this.apply(unitVector(this.size, node));
    // Only rounding can make the entry negative, and then the samples have settled this node already.
    scale(column, column[node] > 0 ? 1 / Math.sqrt(column[node]) : 0);
    this.removed.push(node);
    this.columns.push(column);
    return column;
  }
}
