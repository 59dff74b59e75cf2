import type { Separator } from '../options';
import type { Row } from '../report';
import { commonest, HEAD_ROWS, share, startsAsComment } from './grid';
import { isColumnName, roleOf, suggests } from './names';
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

/** How the start of a text falls into cells under one separator. */
interface Trial {
  readonly separator: Separator;
  readonly rows: readonly Row[];
  /** The commonest number of cells in the rows that split at all. */
  readonly width: number;
  readonly splitShare: number;
  readonly evenShare: number;
}

/** The separator under which the start of a text looks most like a table. */
export function guessSeparator(start: string): Separator {
  if (/^\S+ \S+ \{(?:'.*)?\}$/m.test(start)) return 'space';
  const trials = (Object.keys(delimiters) as Separator[])
    .filter((separator) => start.includes(delimiters[separator] ?? ''))
    .map((separator) => attempt(start, separator));
  // Of two that split equally well, one that a space always follows is punctuation, as in "Smith; J,Doe; K".
  const isPunctuation = (delimiter = ' '): boolean =>
    start
      .split(delimiter)
      .slice(1)
      .every((piece) => piece[0] === ' ');
  const scores = trials.map((trial) => score(trial) * (isPunctuation(delimiters[trial.separator]) ? 0.99 : 1));
  const best = trials[scores.indexOf(Math.max(...scores))];
  if (Math.max(...scores) === 0) return 'comma';
  // Where tabs are mixed with spaces or doubled for alignment, only splitting on both makes the rows even.
  const spaces = trials[trials.length - 1];
  const aligned =
    best.separator === 'tab' && best.evenShare < 1 && spaces.evenShare === 1 && spaces.width <= best.width;
  return aligned ? 'space' : best.separator;
}

function attempt(start: string, separator: Separator): Trial {
  const all = firstRows(start, { delimiter: delimiters[separator], quoted: true });
  const uncommented = all.filter(({ cells }) => !startsAsComment(cells[0]));
  const rows = uncommented.length > 0 ? uncommented : all;
  const width = commonest(rows.map(({ cells }) => cells.length).filter((length) => length > 1));
  const splitShare = share(rows, ({ cells }) => cells.length > 1);
  return { separator, rows, width, splitShare, evenShare: share(rows, ({ cells }) => cells.length === width) };
}

/** The first rows that hold anything, trimmed. */
function firstRows(text: string, dialect: Dialect): Row[] {
  const rows: Row[] = [];
  splitRows(text, dialect, (cells, line) => {
    if (cells.some((cell) => cell.trim() !== '')) rows.push({ line, cells: cells.map((cell) => cell.trim()) });
    return rows.length < HEAD_ROWS;
  });
  return rows;
}

/** Known column names outweigh everything. Ids hold spaces, so spaces win only where the others leave lines whole. */
function score({ separator, rows, splitShare, evenShare }: Trial): number {
  const named = rows.slice(0, 30).some(({ cells }) => namesColumns(cells, separator)) ? 2 : 0;
  if (separator !== 'space') return named || splitShare >= 0.3 ? named + 0.95 * splitShare + 0.1 * evenShare : 0;
  const [title, ...others] = rows[0]?.cells ?? [];
  if (splitShare < 0.5 || (others.length === 0 && (roleOf(title) || suggests(title, 'prose')))) return 0;
  return named + 0.6 * splitShare + (evenShare === 1 && hasDecimalCommas(rows) ? 0.5 : 0);
}

export function namesColumns(cells: readonly string[], separator?: Separator): boolean {
  const whole = cells.filter((cell) => !/[,;\t|]/.test(cell));
  if (separator === 'space') return whole.length === cells.length && whole.length > 1 && whole.every(isColumnName);
  return whole.length > 1 && whole.some((cell) => isColumnName(cell) && roleOf(cell) !== undefined);
}

/** As in `a b 0,5`. */
function hasDecimalCommas(rows: readonly Row[]): boolean {
  const withCommas = rows.flatMap(({ cells }) =>
    cells.flatMap((cell, column) => (cell.includes(',') ? [{ cell, column }] : [])),
  );
  return withCommas.length > 0 && withCommas.every(({ cell, column }) => column > 1 && /^\d+,\d+$/.test(cell));
}
