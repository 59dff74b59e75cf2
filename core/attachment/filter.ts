import { SondeError } from '../errors';
import { multiply, sparseDot, type SparseRows, type SparseVector } from '../linalg/sparse';
import { addScaled } from '../linalg/vectors';
import { appended } from './arrays';
import type { AttachmentSettings } from './settings';
import { pooledFloats } from './pool';

/** A tall, thin matrix, as its columns. */
export type Columns = readonly Float64Array[];

/** B = [x, Ax, …, A^(taps − 1) x] */
export function shifts(adjacency: SparseRows, x: Float64Array, taps: number): Columns {
  const basis = [x];
  while (basis.length < taps) basis.push(multiply(adjacency, basis[basis.length - 1], pooledFloats(x.length)));
  return basis;
}

/** Σ weights_l · columns_l */
export function combine(columns: Columns, weights: ArrayLike<number>): Float64Array {
  const total = pooledFloats(columns[0].length);
  for (let l = 0; l < columns.length; l++) if (weights[l] !== 0) addScaled(total, weights[l], columns[l]);
  return total;
}

/** Edges point at a newcomer, so the old rows of B stay, and its own is (x₊, aᵀB_1, …, aᵀB_(L−1)). */
export function withNewRow(basis: Columns, links: SparseVector, value: number): Columns {
  return basis.map((column, l) => appended(column, l === 0 ? value : sparseDot(links, basis[l - 1])));
}

/**
 * How Σ h_l A^l x changes on the existing nodes when a newcomer's links run both ways. From d = 0 and t = x₊,
 *
 *     (d, t) ← (A d + a t,  aᵀ(B_l + d))        change += h_l d
 */
export function outputChange(
  { adjacency, basis }: { adjacency: SparseRows; basis: Columns },
  filter: ArrayLike<number>,
  links: SparseVector,
  value: number,
): Float64Array {
  const change = new Float64Array(basis[0].length);
  let shifted: Float64Array = new Float64Array(change.length);
  let atNewcomer = value;
  basis.forEach((column, l) => {
    const next = multiply(adjacency, shifted);
    for (let at = 0; at < links.indices.length; at++) next[links.indices[at]] += links.values[at] * atNewcomer;
    atNewcomer = sparseDot(links, column) + sparseDot(links, shifted);
    shifted = next;
    addScaled(change, filter[l], shifted);
  });
  return change;
}

const MOST_TAPS = 8;

/** The taps that the analyst typed, if any. */
export function typedFilter({ filter }: Pick<AttachmentSettings, 'filter'>): number[] | undefined {
  const taps = (filter?.match(/[^\s,;()[\]]+/g) ?? []).map(Number);
  if (taps.length > MOST_TAPS || !taps.every(Number.isFinite)) {
    const expected = `up to ${MOST_TAPS} numbers, such as "1, 0.5"`;
    throw new SondeError(
      'invalid-input',
      `The filter taps "${filter}" are not ${expected}. Leave them out to fit them.`,
    );
  }
  return taps.length > 0 ? taps : undefined;
}

export function tapCount(settings: AttachmentSettings): number {
  return typedFilter(settings)?.length ?? settings.taps;
}
