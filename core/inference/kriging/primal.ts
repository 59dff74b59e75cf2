import type { Dense } from '../../linalg/dense';
import type { Solver } from '../../linalg/solver';
import { addSparse, sparseDot, toDense } from '../../linalg/sparse';
import type { Observation } from '../../model/measurements';
import type { Model } from '../../model/model';
import { startsWith } from '../../model/posteriors';
import { posteriorWithFeatures } from '../../model/views/posterior';
import type { Monitor } from '../../monitor';
import type { Kriged, Kriging } from './kriging';
import { leveragesOf } from './leverages';

/** This many times any other variance stands for a level that is not known at all. */
const UNKNOWN_LEVEL = 1e12;
/** Up to this many new observations, a solve for each beats starting again. */
const MOST_UPDATES = 12;
/** An observation that is this many times as precise as its prediction would leave too few digits of the variances. */
const MOST_SHRINKING = 1e4;

interface Posterior {
  readonly features: Dense;
  readonly levelVariance: number;
  readonly observations: Observation[];
  readonly solver: Solver;
  readonly variances: Float64Array;
}

/** Kriging by the posterior's precision, for any number of observations. While H stays, a further one costs two solves. */
class PrimalKriging implements Disposable {
  private kept?: Posterior;

  constructor(private readonly model: Model) {}

  solve({ features, observations, scores, level }: Kriging, monitor: Monitor): Kriged {
    const levelVariance = level ? UNKNOWN_LEVEL * (level.usualVariance + observations[0].variance) : 0;
    const { kept } = this;
    const isSamePrior = kept?.features === features && kept.levelVariance === levelVariance;
    if (!isSamePrior || !extend(kept, observations, monitor))
      this.start(features, levelVariance, observations, monitor);
    const { solver, variances } = this.kept!;
    const means = new Float64Array(solver.size);
    observations.forEach(({ row, variance }, at) => addSparse(means, scores[at] / variance, row));
    solver.solve([means], monitor);
    const leverages = leveragesOf(solver, observations, variances, monitor);
    return { means, variances: variances.slice(), leverages, exact: solver.exact };
  }

  [Symbol.dispose](): void {
    this.kept?.solver[Symbol.dispose]();
    this.kept = undefined;
  }

  private start(features: Dense, levelVariance: number, observations: readonly Observation[], monitor: Monitor): void {
    this[Symbol.dispose]();
    const solver = posteriorWithFeatures(this.model, { features, levelVariance }, observations, monitor);
    try {
      monitor.progress('Computing the uncertainty', 0.5);
      const variances = solver.inverseDiagonal(monitor);
      this.kept = { features, levelVariance, observations: [...observations], solver, variances };
    } catch (error) {
      solver[Symbol.dispose]();
      throw error;
    }
  }
}

/** Whether the posterior could be brought to these observations. Each takes xxᵀ / (variance + vx) from Σ, for x = Σvᵀ. */
function extend(
  { solver, variances, observations: seen }: Posterior,
  all: readonly Observation[],
  monitor: Monitor,
): boolean {
  // Estimated variances would then depend on the order of the answers.
  if (!solver.exact || all.length > seen.length + MOST_UPDATES || !startsWith(all, seen)) return false;
  for (const observation of all.slice(seen.length)) {
    const { row, variance } = observation;
    const x = toDense(row, solver.size);
    solver.solve([x], monitor);
    const spread = variance + sparseDot(row, x);
    if (spread > MOST_SHRINKING * variance) return false;
    solver.addOuterProduct(row, 1 / variance, x);
    for (let node = 0; node < x.length; node++) variances[node] -= (x[node] * x[node]) / spread;
    seen.push(observation);
  }
  return true;
}

/** Use it through `model.cached`. */
export const primalKriging = (model: Model): PrimalKriging => new PrimalKriging(model);
