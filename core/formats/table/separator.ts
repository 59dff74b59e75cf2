import type { Separator } from '../options';
import type { Row } from '../report';
import { commonest, HEAD_ROWS, share, startsAsComment } from './grid';
import { isColumnName, roleOf } from './names';
import { splitRows, type Dialect } from './split';

/** In order of preference: a comma or a space is more likely than a tab to be part of a cell. */
export const delimiters: Record<Separator, string | undefined> = {
  tab: '\t',
  semicolon: ';',
  colons: '::',
  bar: '|',
  comma: ',',
  space: undefined,
};

/** The first rows that hold anything, trimmed. */
function firstRows(text: string, dialect: Dialect): Row[] {
  const rows: Row[] = [];
  splitRows(text, dialect, (cells, line) => {
    if (cells.some((cell) => cell.trim() !== '')) rows.push({ line, cells: cells.map((cell) => cell.trim()) });
    return rows.length < HEAD_ROWS;
  });
  return rows;
}

/** The dialect for a separator. Where a space follows it before quotes, as in `a, "b, c"`, the space belongs to it. */
export function dialectOf(start: string, separator: Separator): Dialect {
  const delimiter = delimiters[separator];
  if (delimiter === undefined) return { quoted: true };
  const unquoted = start.replace(/"[^"]*"/g, '""');
  const spaced = unquoted.includes(`${delimiter} "`) && !unquoted.includes(`${delimiter}"`);
  return { delimiter: spaced ? `${delimiter} ` : delimiter, quoted: true };
}

/** The separator under which the start of a text looks most like a table. */
export function guessSeparator(start: string): Separator {
  if (/^\S+ \S+ \{(?:'.*)?\}$/m.test(start)) return 'space';
  const candidates = (Object.keys(delimiters) as Separator[])
    .filter((separator) => start.includes(delimiters[separator] ?? ''))
    .map((separator) => ({ separator, score: score(start, separator) }));
  const best = candidates.reduce((best, candidate) => (candidate.score > best.score ? candidate : best));
  return best.score > 0 ? best.separator : 'comma';
}

function score(start: string, separator: Separator): number {
  const dialect = dialectOf(start, separator);
  let all = firstRows(start, dialect);
  if (all.length < 2) all = firstRows(start, { ...dialect, quoted: false });
  const uncommented = all.filter(({ cells }) => !startsAsComment(cells[0]));
  const rows = uncommented.length > 0 ? uncommented : all;
  const splitShare = share(rows, ({ cells }) => cells.length > 1);
  if (splitShare === 0) return 0;
  const width = commonest(rows.map(({ cells }) => cells.length).filter((length) => length > 1));
  const evenShare = share(rows, ({ cells }) => cells.length === width);
  const named = rows.slice(0, 30).some(({ cells }) => namesColumns(cells, separator));
  if (separator === 'space') {
    const oneColumn = rows[0].cells.length === 1 && roleOf(rows[0].cells[0]) !== undefined;
    if (oneColumn || splitShare < 0.5) return 0;
    // Names hold spaces, so spaces win only where another separator leaves lines whole.
    return (named ? 2 : 0) + 0.8 * splitShare + (evenShare === 1 && hasDecimalCommas(rows) ? 0.3 : 0);
  }
  if (!named && splitShare < 0.3) return 0;
  // Tabs mixed with spaces leave some lines whole, and then spaces are the better reading.
  const mixed =
    separator === 'tab' && rows.slice(1).some(({ cells }) => cells.length < width && cells[0].includes(' '));
  return (named ? 2 : 0) + (mixed ? 0.79 : 1) * (0.9 * splitShare + 0.1 * evenShare) + (named || mixed ? 0 : 0.05);
}

function namesColumns(cells: readonly string[], separator: Separator): boolean {
  const whole = cells.filter((cell) => !/[,;\t|]/.test(cell));
  if (separator === 'space') return whole.length === cells.length && whole.length > 1 && whole.every(isColumnName);
  return whole.length > 1 && whole.some((cell) => roleOf(cell) !== undefined);
}

/** As in `a b 0,5`. */
function hasDecimalCommas(rows: readonly Row[]): boolean {
  return rows.every(
    ({ cells }) =>
      cells.length > 2 && cells.every((cell, at) => !cell.includes(',') || (at > 1 && /^\d+,\d+$/.test(cell))),
  );
}
