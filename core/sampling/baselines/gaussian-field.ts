import type { Solver } from '../../linalg/solver';
import { dot } from '../../linalg/vectors';
import { grounding } from '../../model/grounding';
import { observationsOf } from '../problem';
import type { SamplingContext } from '../sequential';

export function posteriorGiven(context: SamplingContext, nodes: readonly number[]): Solver {
  return context.model.posterior(observationsOf(context, nodes), context.monitor);
}

/** The importances w, whose weighted total wᵀx Σ-optimality is about. */
export function totalWeights({ importances, model }: SamplingContext): Float64Array {
  return importances?.slice() ?? new Float64Array(model.size).fill(1);
}

/**
 * The first pick under a singular prior with null vector u, where every gain is infinite: the node that leaves the
 * total least uncertain. With G the prior grounded at any node and a = wᵀu / u_v, that variance is
 * wᵀGw − 2a (Gw)_v + a² (G_vv + σ²).
 */
export function levelNode(context: SamplingContext, nullVector: Float64Array): number {
  const { model, pool, variances, monitor } = context;
  using solver = model.posterior(grounding(model, 1), monitor);
  const d = solver.inverseDiagonal(monitor);
  const covariances = totalWeights(context);
  const level = dot(covariances, nullVector);
  solver.solve([covariances], monitor);
  return pool.best((node) => {
    const a = level / nullVector[node];
    return 2 * a * covariances[node] - a * a * (d[node] + variances[node]);
  });
}
