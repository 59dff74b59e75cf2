import type { SparseRows } from '../linalg/sparse';
import { scale } from '../linalg/vectors';
import { unmonitored, type Monitor } from '../monitor';

/** Texts as rows of at most unit length, with a column for each term that at least two of them use. */
export interface TermWeights extends SparseRows {
  readonly width: number;
  /** For each column, log(texts / texts with the term). */
  readonly rarities: readonly number[];
  /** The column of a word or, given two, of that pair. −1 if it has none. */
  columnOf(word: string, next?: string): number;
}

/** Scripts that are written without spaces count by the character. */
export const WORD = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]|[\p{L}\p{M}\p{N}]{2,}/gu;
/** The same for ASCII, which it splits several times faster. */
const PLAIN_WORD = /[a-z0-9]{2,}/g;

export function wordsOf(text: string): string[] {
  return text.toLowerCase().match(/^[ -~\s]*$/.test(text) ? PLAIN_WORD : WORD) ?? [];
}

/** Pairs of words are too many for a dictionary, so they are hashed. Few of those that recur share a bucket. */
const PAIR_BITS = 22;

function pairBucket(first: number, second: number): number {
  return Math.imul(Math.imul(first + 1, 0x85ebca6b) ^ second, 0x9e3779b1) >>> (32 - PAIR_BITS);
}

/**
 * TF-IDF: (1 + log count) · log(texts / texts with the term), in rows of unit length. With `pairs`, adjacent words are
 * terms too. `smooth` suits learning from a few texts: 1 is added to the logarithm, since common words are the ones that
 * recur among them, and terms without a column count towards the length, so that an odd text is like no other.
 */
export function tfIdf(
  texts: readonly string[],
  { pairs = false, smooth = false } = {},
  monitor: Monitor = unmonitored,
): TermWeights {
  const firstWord = pairs ? 2 ** PAIR_BITS : 0;
  const vocabulary = new Map<string, number>();
  const termOf = (word: string): number => {
    let term = vocabulary.get(word);
    if (term === undefined) vocabulary.set(word, (term = firstWord + vocabulary.size));
    return term;
  };
  const documents = texts.map((text, at) => {
    if (at % 1024 === 0) monitor.checkpoint();
    const terms = wordsOf(text).map(termOf);
    for (let next = pairs ? terms.length - 1 : 0; next > 0; next--)
      terms.push(pairBucket(terms[next - 1], terms[next]));
    return new Int32Array(terms).sort();
  });

  const users = new Int32Array(firstWord + vocabulary.size);
  for (const terms of documents)
    for (let at = 0; at < terms.length; at++) if (terms[at] !== terms[at + 1]) users[terms[at]]++;
  const columns = new Int32Array(users.length).fill(-1);
  const rarities: number[] = [];
  let entries = 0;
  for (let term = 0; term < users.length; term++) {
    if (users[term] < 2 || users[term] === texts.length) continue;
    columns[term] = rarities.push(Math.log(texts.length / users[term])) - 1;
    entries += users[term];
  }

  const offsets = new Int32Array(texts.length + 1);
  const [indices, values] = [new Int32Array(entries), new Float64Array(entries)];
  documents.forEach((terms, row) => {
    let [end, square] = [offsets[row], 0];
    for (let at = 0, count = 1; at < terms.length; at++, count++) {
      if (terms[at] === terms[at + 1]) continue;
      const column = columns[terms[at]];
      const rarity = column >= 0 ? rarities[column] : Math.log(texts.length / users[terms[at]]);
      const weight = (1 + Math.log(count)) * (rarity + Number(smooth));
      if (column >= 0) [indices[end], values[end++]] = [column, weight];
      if (column >= 0 || smooth) square += weight ** 2;
      count = 0;
    }
    scale(values.subarray(offsets[row], (offsets[row + 1] = end)), 1 / Math.sqrt(square));
  });

  const columnOf = (word: string, next?: string): number => {
    const [first, second] = [vocabulary.get(word), vocabulary.get(next ?? word)];
    if (first === undefined || second === undefined || (next !== undefined && !pairs)) return -1;
    return columns[next === undefined ? first : pairBucket(first, second)];
  };
  return { offsets, indices, values, width: rarities.length, rarities, columnOf };
}
