import type { Problem } from '../problem';

/**
 * What the nodes' floors add to tr WΣ, given the variances d of the observed ones. An unmeasured node has its floor
 * besides d. Of a measured node's residual only the share κ = noise / (noise + floor) stays unknown, which leaves
 * κ · floor + κ²d.
 */
export function ownErrors(
  { floor, measurements, importances, variances }: Problem,
  totalImportance: number,
  observed: readonly number[],
  d: Float64Array,
): number {
  if (!floor) return 0;
  let total = floor * totalImportance;
  for (const node of measurements ? [] : observed) {
    const share = Math.max(0, 1 - floor / variances[node]);
    total -= (importances?.[node] ?? 1) * ((1 - share) * floor + (1 - share ** 2) * d[node]);
  }
  return total;
}
