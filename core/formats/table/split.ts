import Papa from 'papaparse';
import { formatCount } from '../../numbers';
import { lineAt } from '../bytes';
import { limits } from '../limits';
import { tooLarge } from '../problems';

/** Stops the splitting by returning false. */
export type LineVisitor = (cells: string[], line: number) => boolean | void;

export interface Dialect {
  /** Unset, cells are separated by runs of spaces and tabs. */
  readonly delimiter?: string;
  readonly quoted: boolean;
}

/** Lines are split a stretch at a time, so that the garbage dies young. */
const STRETCH = 32_768;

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

/** @returns the line of a quotation mark that is not closed properly, where splitting stopped */
export function splitRows(text: string, { delimiter, quoted }: Dialect, visit: LineVisitor): number | undefined {
  if (delimiter !== undefined && quoted && text.includes('"')) return splitQuoted(text, delimiter, visit);
  for (let start = 0, line = 1; start < text.length;) {
    const found = text.indexOf('\n', start + STRETCH);
    const end = found < 0 ? text.length : found;
    for (const row of text.slice(start, end).split('\n')) {
      if (visit(delimiter === undefined ? splitWords(row) : row.split(delimiter), line++) === false) return;
    }
    start = end + 1;
  }
}

function splitQuoted(text: string, delimiter: string, visit: LineVisitor): number | undefined {
  let line = 1;
  let nextLineEnd = text.indexOf('\n');
  let brokenLine: number | undefined;
  Papa.parse<string[]>(text, {
    delimiter,
    newline: '\n',
    step({ data, errors, meta }, parser) {
      if (errors.length > 0) brokenLine = lineAt(text, errors[0].index ?? 0);
      if (brokenLine || visit(data, line) === false) return parser.abort();
      for (; nextLineEnd >= 0 && nextLineEnd < meta.cursor; line++) nextLineEnd = text.indexOf('\n', nextLineEnd + 1);
    },
  });
  return brokenLine;
}

/** Words, quoted phrases, and the dictionary with which NetworkX ends a line. A lone # starts a comment. */
function splitWords(line: string): string[] {
  if (!/["{#]/.test(line)) return line.match(/[^ \t]+/g) ?? [];
  const words: string[] = [];
  for (const [word, phrase] of line.matchAll(/"([^"]*)"(?![^ \t])|\{(?:'.*|\})|[^ \t]+/g)) {
    if (word === '#' && words.length >= 2 && words[0][0] !== '#') break;
    words.push(phrase ?? word);
  }
  return words;
}
