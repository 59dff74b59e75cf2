import { indicesOfLargest } from '../../linalg/largest';
import type { Problem, Query } from '../problem';

/** A pick informs a node if it lowers that node's error variance by this share of the mean one. */
const NOTICEABLE = 0.01;
const LISTED = 60;

/** For an observation that takes ccᵀ from Σ. Overwrites `falls`, which is as long as c. */
export function informedNodes(
  c: Float64Array,
  importances: Float64Array | undefined,
  meanError: number,
  falls: Float64Array,
): Query['informs'] {
  const threshold = NOTICEABLE * meanError;
  let count = 0;
  for (let node = 0; node < c.length; node++) {
    const fall = c[node] * c[node];
    const isInformed = fall >= threshold && (!importances || importances[node] > 0);
    falls[node] = isInformed ? fall : -Infinity;
    if (isInformed) count++;
  }
  return { count, nodes: indicesOfLargest(falls, LISTED) };
}

/** The observation that fixes a free level makes every node's variance finite. */
export function informedByLevel({ model, importances }: Problem): Query['informs'] {
  return informedNodes(model.nullVector!, importances, Number.EPSILON, new Float64Array(model.size));
}
