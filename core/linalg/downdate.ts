import type { Monitor } from '../monitor';
import type { Solver } from './solver';
import { scale, unitVector } from './vectors';

/** An observation without noise multiplies the node's precision by this, which the factor takes as one cheap update. */
const PIN = 1e13;

/**
 * Conditions Σ = A⁻¹ on one node, by the Sherman–Morrison formula: Σ loses ccᵀ, with c = Σe_v / √(variance + Σ_vv).
 * Updates the solver and d = diag Σ, for one solve.
 * @returns c
 */
export function observeNode(
  solver: Solver,
  d: Float64Array | undefined,
  { node, variance }: { node: number; variance: number },
  monitor: Monitor,
): Float64Array {
  const c = unitVector(solver.size, node);
  solver.solve([c], monitor);
  solver.addOuterProduct({ indices: [node], values: [1] }, variance > 0 ? 1 / variance : PIN / c[node]);
  scale(c, 1 / Math.sqrt(variance + c[node]));
  // An estimated d could otherwise fall below zero.
  const least = solver.exact ? 0 : 0.01;
  if (d) for (let i = 0; i < d.length; i++) d[i] = Math.max(d[i] - c[i] * c[i], least * d[i]);
  return c;
}

/** When Σ loses weight · ccᵀ, d = diag Σ and q = diag ΣWΣ follow in O(n), from z = ΣWc and the gain weight · cᵀWc. */
export function downdateDiagonals(
  d: Float64Array,
  q: Float64Array,
  c: Float64Array,
  z: Float64Array,
  gain: number,
  weight: number = 1,
): void {
  for (let i = 0; i < c.length; i++) {
    const share = weight * c[i];
    d[i] -= share * c[i];
    q[i] += share * (c[i] * gain - 2 * z[i]);
  }
}
