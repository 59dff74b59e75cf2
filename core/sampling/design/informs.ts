import { FALLS } from '../../linalg/kernels/constants';
import { Ranking } from '../../linalg/ranking';
import { ResidentVectors } from '../../linalg/resident-vectors';
import { sum } from '../../linalg/vectors';
import type { Problem, Query } from '../problem';

/** A pick informs a node if it lowers that node's error variance by this share of the mean one. */
const NOTICEABLE = 0.01;
const LISTED = 60;

/** For an observation that takes ccᵀ from Σ. c is one of the `vectors`. */
export function informedNodes(
  vectors: ResidentVectors,
  c: Float64Array,
  importances: Float64Array | undefined,
  meanError: number,
): Query['informs'] {
  const { engine } = vectors;
  const falls = vectors.scratch('falls', c.length);
  const counts = engine.pass(FALLS, [c, importances && vectors.copyOf(importances), falls], [NOTICEABLE * meanError]);
  return { count: sum(counts), nodes: new Ranking(engine, falls).indicesOfLargest(LISTED) };
}

/** The observation that fixes a free level makes every node's variance finite. */
export function informedByLevel({ model, importances }: Problem): Query['informs'] {
  using vectors = new ResidentVectors(model.engine);
  return informedNodes(vectors, vectors.copyOf(model.nullVector!), importances, Number.EPSILON);
}
