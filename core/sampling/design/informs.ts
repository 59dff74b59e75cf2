import { indicesOfLargest } from '../../linalg/largest';
import type { Pick } from '../sampler';
import type { Problem } from './problem';

/** A pick informs a node if it lowers that node's error variance by this share of the mean one. */
const NOTICEABLE = 0.01;
const LISTED = 60;

/** For an observation that takes ccᵀ from Σ. */
export function informedNodes(
  c: Float64Array,
  importances: Float64Array | undefined,
  meanError: number,
): Pick['informs'] {
  const threshold = NOTICEABLE * meanError;
  const informed: number[] = [];
  for (let node = 0; node < c.length; node++) {
    if (c[node] * c[node] >= threshold && importances?.[node] !== 0) informed.push(node);
  }
  const falls = new Float64Array(informed.length);
  for (let at = 0; at < falls.length; at++) falls[at] = Math.abs(c[informed[at]]);
  return { count: informed.length, nodes: indicesOfLargest(falls, LISTED).map((at) => informed[at]) };
}

/** The observation that fixes a free level makes every node's variance finite. */
export function informedByLevel({ model, importances }: Problem): Pick['informs'] {
  return informedNodes(model.nullVector!, importances, Number.EPSILON);
}
