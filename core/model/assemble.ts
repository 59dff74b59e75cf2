import { SondeError } from '../errors';
import { fromTriplets, type SymmetricMatrix } from '../linalg/sparse';
import type { Observation } from './measurements';

/** A row of k nodes adds a clique of k² entries. Past this, a low-rank correction is cheaper. */
const WIDEST_ROW = 16;
const WIDEST_PIVOTAL_ROW = 3000;

/**
 * Ω₀ plus those observations that keep it sparse, and the `pivotal` one in any case. Observations of single nodes
 * leave the pattern, and so the ordering, as it is. An iterative solver takes all others as they are.
 */
export function assemble(
  precision: SymmetricMatrix,
  observations: readonly Observation[],
  pivotal: Observation | undefined,
  isFactored: boolean,
): { matrix: SymmetricMatrix; rest: Observation[] } {
  if (pivotal && pivotal.row.indices.length > WIDEST_PIVOTAL_ROW) {
    const message = `Without an anchor, some measurement must pool at most ${WIDEST_PIVOTAL_ROW} nodes. Set an anchor.`;
    throw new SondeError('too-large', message);
  }
  const diagonal = precision.diagonal.slice();
  const [rows, columns, values]: number[][] = [[], [], []];
  const rest: Observation[] = [];
  for (const observation of observations) {
    const { row, variance } = observation;
    if (row.indices.length > (isFactored ? WIDEST_ROW : 1) && observation !== pivotal) {
      rest.push(observation);
      continue;
    }
    for (let i = 0; i < row.indices.length; i++) {
      diagonal[row.indices[i]] += row.values[i] ** 2 / variance;
      for (let j = 0; j < row.indices.length; j++) {
        if (i === j) continue;
        rows.push(row.indices[i]);
        columns.push(row.indices[j]);
        values.push((row.values[i] * row.values[j]) / variance);
      }
    }
  }
  if (rows.length === 0) return { matrix: { ...precision, diagonal }, rest };
  for (let node = 0; node < diagonal.length; node++) {
    for (let at = precision.offsets[node]; at < precision.offsets[node + 1]; at++) {
      rows.push(node);
      columns.push(precision.indices[at]);
      values.push(precision.values[at]);
    }
  }
  const sum = fromTriplets(diagonal.length, diagonal.length, { rows, columns, values });
  const samePattern = sum.indices.length === precision.indices.length;
  return { matrix: { ...(samePattern ? precision : sum), values: sum.values, diagonal }, rest };
}
