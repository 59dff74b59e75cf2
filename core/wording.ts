import { formatCount } from './numbers';

export function joinWords(words: readonly string[], conjunction = 'and'): string {
  return words.length < 2 ? words.join('') : `${words.slice(0, -1).join(', ')} ${conjunction} ${words.at(-1)}`;
}

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** The analyst's text within a message: in quotes, on one line, cut short if long. */
export function quote(text: string): string {
  const shown = text.length > 60 ? `${text.slice(0, 57)}…` : text;
  return `"${shown.replace(/\p{Cc}/gu, ' ')}"`;
}

/** "a, b, c", or "a, b and 7 others". With `total`, the items are only the first of so many. */
export function listSome<Item>(
  items: readonly Item[],
  shown: number,
  describe: (item: Item) => string,
  total = items.length,
): string {
  const words = items.slice(0, shown).map((item) => describe(item));
  return words.join(', ') + (total > words.length ? ` and ${formatCount(total - words.length, 'other')}` : '');
}

export function quoteSome(texts: readonly string[], shown = 5): string {
  return texts.length > shown ? listSome(texts, shown, quote) : joinWords(texts.map(quote));
}

/** "about 3 minutes", no more precisely than a forecast deserves. */
export function roughDuration(seconds: number): string {
  if (seconds < 50) return 'under a minute';
  if (seconds < 90) return 'about a minute';
  const minutes = seconds / 60;
  if (minutes < 100) return `about ${minutes < 15 ? Math.round(minutes) : 5 * Math.round(minutes / 5)} minutes`;
  return `about ${Math.round(minutes / 60)} hours`;
}
