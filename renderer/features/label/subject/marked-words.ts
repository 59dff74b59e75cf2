import { WORD } from '../../../../core/contract';
import type { Explanation } from '../../../../core/contract/label';

/** A stretch of text. A word that weighs has its weight, from −1 to 1, as a share of the largest. */
export interface Run {
  text: string;
  weight?: number;
}

export type WeighedWord = Explanation['words'][number];

/** Exports of abstracts run their sections together, as in "…is unknown. METHODS: We…". */
export function paragraphsOf(text: string): string[] {
  return text.split(/\s*\n\s*|(?<=[.?!]) +(?=\p{Lu}[\p{Lu} ,&/]{2,40}: )/u).filter(Boolean);
}

/** Cuts a text at the words that weigh. The runs, joined, are the text. */
export function markWords(text: string, words: readonly WeighedWord[]): Run[] {
  const largest = Math.max(...words.map(({ weight }) => Math.abs(weight)));
  const weights = new Map(words.map(({ word, weight }) => [word, weight / largest]));
  const runs: Run[] = [];
  let end = 0;
  for (const { 0: word, index } of text.matchAll(WORD)) {
    const weight = weights.get(word.toLowerCase());
    if (!weight) continue;
    runs.push({ text: text.slice(end, index) }, { text: word, weight });
    end = index + word.length;
  }
  return [...runs, { text: text.slice(end) }].filter((run) => run.text);
}
