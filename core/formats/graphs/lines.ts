import { decodeText } from '../bytes';
import { checkLineLengths } from '../table/split';
import type { Reading } from './format';

/** The file as text, within the limit on a line's length. */
export async function readText({ file, options, draft }: Reading): Promise<string> {
  const { text } = await decodeText(file, { chosen: options.encoding, notices: draft.notices });
  checkLineLengths(file.name, text);
  return text;
}

/** Visits each line that is not blank, with its number. */
export function forEachLine(text: string, { monitor }: Reading, visit: (row: string, line: number) => void): void {
  for (let start = 0, line = 1; start < text.length; line++) {
    if (line % 16_384 === 0) monitor.checkpoint();
    const end = (text.indexOf('\n', start) + 1 || text.length + 1) - 1;
    const row = text.slice(start, end).trim();
    if (row !== '') visit(row, line);
    start = end + 1;
  }
}

/** What stands between spaces, or in quotes. */
export function wordsOf(row: string, word = /"[^"]*"|\S+/g): string[] {
  return (row.match(word) ?? []).map((found) => (/^".*"$/.test(found) ? found.slice(1, -1) : found));
}
