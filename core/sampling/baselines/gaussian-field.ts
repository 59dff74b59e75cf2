import type { Solver } from '../../linalg/solver';
import { dot, scale, unitVector } from '../../linalg/vectors';
import { nodeObservation } from '../../model/measurements';
import type { SamplingContext } from '../sequential';

export function posteriorGiven({ model, variances, monitor }: SamplingContext, nodes: readonly number[]): Solver {
  const observations = nodes.map((node) => nodeObservation(node, variances[node]));
  return model.posterior(observations, monitor);
}

/** The importances w, whose weighted total wᵀx Σ-optimality is about. */
export function totalWeights({ importances, model }: SamplingContext): Float64Array {
  return importances?.slice() ?? new Float64Array(model.size).fill(1);
}

/**
 * The first pick under a singular prior with null vector u, where every gain is infinite: the node that leaves the
 * total least uncertain. With G the posterior after any one node and a = wᵀu / u_v, that variance is
 * wᵀGw − 2a (Gw)_v + a² (G_vv + σ²).
 */
export function levelNode(context: SamplingContext, nullVector: Float64Array): number {
  const { pool, variances, monitor } = context;
  const strongest = nullVector.reduce((best, entry, v) => (Math.abs(entry) > Math.abs(nullVector[best]) ? v : best), 0);
  using solver = posteriorGiven(context, [strongest]);
  const d = solver.inverseDiagonal(monitor);
  const covariances = totalWeights(context);
  const level = dot(covariances, nullVector);
  solver.solve([covariances], monitor);
  return pool.best((node) => {
    const a = level / nullVector[node];
    return 2 * a * covariances[node] - a * a * (d[node] + variances[node]);
  });
}

/** Observes a node: updates the factor and d = diag Σ, and returns the c for which Σ loses ccᵀ. One solve. */
export function observeNode(
  { model, variances, monitor }: SamplingContext,
  solver: Solver,
  d: Float64Array,
  node: number,
): Float64Array {
  const c = unitVector(model.size, node);
  solver.solve([c], monitor);
  scale(c, 1 / Math.sqrt(variances[node] + c[node]));
  // An estimated d could otherwise fall below zero.
  for (let i = 0; i < d.length; i++) d[i] = Math.max(d[i] - c[i] * c[i], solver.exact ? 0 : d[i] / 100);
  solver.addOuterProduct({ indices: [node], values: [1] }, 1 / variances[node]);
  return c;
}
