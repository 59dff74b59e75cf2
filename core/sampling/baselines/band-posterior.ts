import { downdateDiagonals } from '../../linalg/downdate';
import { addCombination, coordinates } from '../../linalg/eigen/basis';
import { dot, scale, sum } from '../../linalg/vectors';
import { DRIFT } from '../../model/tracker';
import type { Queries } from '../sequential';
import { addOuterProduct, bandRow, type Band } from './band';
import type { SampledPart } from './by-component';

/**
 * Greedy picks for the total variance of x = Va, where a has covariance M, in O(nK) a pick:
 *
 *     gain = ‖M V_v‖² / (σ² + V_vᵀ M V_v)        M −= mmᵀ,  m = M V_v / √(σ² + V_vᵀ M V_v)
 *
 * The numerators q and the variances d follow as for the whole covariance V M Vᵀ, with c = Vm and z = V M m.
 * The nodes in `observed` are taken into M first. Overwrites M.
 */
export function* bandVariancePicks(
  { pool, monitor, variances, nodes }: SampledPart,
  band: Band,
  covariance: Float64Array[],
  observed: readonly number[],
): Queries {
  const d = new Float64Array(nodes.length);
  const q = new Float64Array(nodes.length);
  const expand = (coefficients: Float64Array): Float64Array =>
    addCombination(new Float64Array(nodes.length), 1, band.vectors, coefficients);

  function direction(node: number): Float64Array {
    const row = bandRow(band, node);
    const m = coordinates(covariance, row);
    scale(m, 1 / Math.sqrt(variances[node] + dot(row, m)));
    return m;
  }

  function recompute(): void {
    d.fill(0);
    q.fill(0);
    covariance.forEach((row, k) => {
      monitor.checkpoint();
      const column = expand(row);
      const vector = band.vectors[k];
      for (let i = 0; i < column.length; i++) {
        d[i] += column[i] * vector[i];
        q[i] += column[i] * column[i];
      }
    });
  }

  for (const node of observed) addOuterProduct(covariance, -1, direction(node));
  recompute();
  const trackedGain = (node: number): number => q[node] / (variances[node] + d[node]);

  while (!pool.empty) {
    const node = pool.bestGain(trackedGain);
    const m = direction(node);
    const gain = dot(m, m);
    yield { node, gain };

    const c = expand(m);
    const z = expand(coordinates(covariance, m));
    addOuterProduct(covariance, -1, m);
    // Each downdate leaves an error in proportion to the old q, which tells once q has fallen by many orders.
    const drifted = Math.abs(trackedGain(node) - gain) > DRIFT * gain;
    const before = sum(q);
    downdateDiagonals(d, q, c, z, gain);
    if (drifted || sum(q) < 1e-4 * before) recompute();
  }
}
