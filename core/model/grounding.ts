import type { Solver } from '../linalg/solver';
import type { Monitor } from '../monitor';
import { largestEntry } from './custom-prior';
import { nodeObservation, type Observation } from './measurements';
import type { Model } from './model';

/** How many times a node's own variance, given its neighbours, stands in for "nothing is known". */
const VAGUE = 1e6;

/** Nothing, or for a singular prior one observation that makes the precision invertible, where the null vector peaks. */
export function grounding({ nullVector, precision }: Model, vagueness = VAGUE): Observation[] {
  if (!nullVector) return [];
  const node = largestEntry(nullVector);
  return [nodeObservation(node, vagueness / (precision.diagonal[node] || 1))];
}

/** The prior's solver, the caller's to dispose of. */
export function groundedPrior(model: Model, monitor: Monitor, patience?: number): Solver {
  return model.posterior(grounding(model), monitor, patience);
}
