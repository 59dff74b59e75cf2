import { formatCount } from '../../numbers';
import { lineAt } from '../bytes';
import { limits } from '../limits';
import { tooLarge } from '../problems';

/** Stops the splitting by returning false. A line whose quotation mark is not closed is split as if it had none. */
export type LineVisitor = (cells: string[], line: number, unclosed?: boolean) => boolean | void;

export interface Dialect {
  /** Unset, cells are separated by runs of spaces and tabs. */
  readonly delimiter?: string;
  readonly quoted: boolean;
  /** What stands for an empty cell unless it is in quotes. */
  readonly blank?: string;
}

export function checkLineLengths(file: string, text: string): void {
  for (let start = 0; start + limits.lineLength < text.length;) {
    const next = text.lastIndexOf('\n', start + limits.lineLength) + 1;
    if (next <= start)
      throw tooLarge(
        file,
        `The line has more than ${formatCount(limits.lineLength, 'character')}`,
        lineAt(text, start),
      );
    start = next;
  }
}

/** In one pass, which goes on at the next line after a quotation mark that is not closed. CSV libraries cannot. */
export function splitRows(text: string, { delimiter, quoted, blank }: Dialect, visit: LineVisitor): void {
  const next = (mark: string, from: number): number => (text.indexOf(mark, from) + 1 || text.length + 1) - 1;
  let quote = quoted && delimiter ? -1 : Infinity;
  /** The next delimiter, which is remembered so that lines without one do not each search the rest of the text. */
  let cut = -1;
  // Twice as fast as `split`, which leaves compiled code for every line.
  function splitPlain(start: number, end: number, mark: string): string[] {
    const cells: string[] = [];
    for (let at = start; ; at = cut + mark.length) {
      if (cut < at) cut = next(mark, at);
      cells.push(text.slice(at, Math.min(cut, end)));
      if (cut >= end) return cells;
    }
  }
  for (let start = 0, line = 1, end; start < text.length; start = end + 1, line++) {
    end = next('\n', start);
    if (quote < start) quote = next('"', start);
    const row = quote < end || (blank && delimiter) ? splitQuoted(text, start, delimiter!, blank) : undefined;
    const cells =
      row?.cells ?? (delimiter ? splitPlain(start, end, delimiter) : splitWords(text.slice(start, end), blank));
    if (visit(cells, line, !row && quote < end) === false) return;
    for (; row && end < row.end; line++) end = next('\n', end + 1);
  }
}

/** The row that starts at `at`, and where it ends. Spaces may surround a quoted cell, as in `a, "b, c"`. */
function splitQuoted(
  text: string,
  at: number,
  delimiter: string,
  blank?: string,
): { cells: string[]; end: number } | undefined {
  const cells: string[] = [];
  const endsCell = (): boolean =>
    at >= text.length || text[at] === '\n' || (text[at] === delimiter[0] && text.startsWith(delimiter, at));
  for (; ; at += delimiter.length) {
    while (text[at] === ' ') at++;
    const start = at;
    if (text[at] === '"') {
      do at = text.indexOf('"', at + 1) + 1;
      while (at > 0 && text[at] === '"');
      if (at === 0) return undefined;
      const cell = text.slice(start + 1, at - 1);
      cells.push(cell.includes('"') ? cell.replaceAll('""', '"') : cell);
      while (text[at] === ' ') at++;
      if (!endsCell()) return undefined;
    } else {
      while (!endsCell()) at++;
      const cell = text.slice(start, at);
      cells.push(cell === blank ? '' : cell);
    }
    if (text[at] !== delimiter[0]) return { cells, end: at };
  }
}

/** Words, quoted phrases, and the dictionary with which NetworkX ends a line. A lone # starts a comment. */
function splitWords(line: string, blank?: string): string[] {
  if (!blank && !/["{#]/.test(line)) return line.match(/[^ \t]+/g) ?? [];
  const words: string[] = [];
  for (const [word, phrase] of line.matchAll(/"([^"]*)"(?![^ \t])|\{(?:'.*|\})|[^ \t]+/g)) {
    if (word === '#' && words.length >= 2 && words[0][0] !== '#') break;
    words.push(phrase ?? (word === blank ? '' : word));
  }
  return words;
}
