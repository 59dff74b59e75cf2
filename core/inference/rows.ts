import type { SparseVector } from '../linalg/sparse';

/** Equal for equal rows only. */
export function rowKey({ indices, values }: SparseVector): string {
  if (indices.length === 1) return `${indices[0]}:${values[0]}`;
  return `${Array.from(indices).join()}:${Array.from(values).join()}`;
}

/** A fixed pseudo-random rank in [0, 1), for samples that do not depend on the order of the input. */
export function scramble(index: number): number {
  const word = Math.imul(index + 1, 0x9e3779b1);
  return (Math.imul(word ^ (word >>> 15), 0x85ebca6b) >>> 0) / 2 ** 32;
}

/** The positions of at most `most` of the rows, chosen by their content. */
export function sampleRows(rows: readonly SparseVector[], most: number): number[] {
  const all = [...rows.keys()];
  if (rows.length <= most) return all;
  const ranks = rows.map(({ indices }) => scramble(indices[0] + 7919 * indices[indices.length - 1]));
  return all.sort((a, b) => ranks[a] - ranks[b]).slice(0, most);
}
