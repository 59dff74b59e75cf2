import type { Solver } from '../linalg/solver';
import { nodeObservation, type Observation } from '../model/measurements';
import type { Model } from '../model/model';
import type { Monitor } from '../monitor';

/** How many times a node's own variance, given its neighbours, stands in for "nothing is known". */
const VAGUE = 1e6;

/** Nothing, or for a singular prior one observation so vague that it only makes the precision invertible. */
export function grounding({ nullVector, precision }: Model): Observation[] {
  if (!nullVector) return [];
  const node = nullVector.reduce((best, value, at) => (Math.abs(value) > Math.abs(nullVector[best]) ? at : best), 0);
  return [nodeObservation(node, VAGUE / (precision.diagonal[node] || 1))];
}

/** The prior's solver, the caller's to dispose of. */
export function groundedPrior(model: Model, monitor: Monitor): Solver {
  return model.posterior(grounding(model), monitor);
}
