import { scaleRows, squaredRowLengths, type Dense } from '../linalg/dense';

/** A row of the typical length casts 1 / (1 + this) of a full vote. */
const SHRINKAGE = 0.5;

/**
 * Turns scores into votes, in place. Scores are far larger beside a label than far from any, without being that much
 * surer, so each row is brought to below unit length.
 */
export function shorten(scores: Dense, typicalLength: number): Dense {
  return scaleRows(
    scores,
    squaredRowLengths(scores).map((square) => 1 / (Math.sqrt(square) + SHRINKAGE * typicalLength + 1e-12)),
  );
}
