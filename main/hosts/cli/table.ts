import { range } from 'd3-array';
import { formatCount } from '../../../core/numbers';
import { displayWidth, harmlessLine } from './terminal-text';

export type Cell = string | number | boolean | null | undefined;

/** One very long text does not push every row's later columns off the screen. */
const MAX_PADDED_WIDTH = 60;

const SPACES = range(MAX_PADDED_WIDTH + 1).map((width) => ' '.repeat(width));

const MOST_LISTED = 20;
const LINES_A_PIECE = 1000;

/** The first rows of a list that the command's JSON holds in full. */
export function shortTable(header: readonly string[], rows: readonly (readonly Cell[])[]): string {
  const more = rows.length - MOST_LISTED;
  return (
    table(header, rows.slice(0, MOST_LISTED)) +
    (more > 0 ? `\n… and ${formatCount(more, 'other')}, which --json lists.` : '')
  );
}

/** Aligned columns, with numbers to six significant digits and to the right. An empty header is left out. */
export function table(header: readonly string[], rows: readonly (readonly Cell[])[]): string {
  return [...longTable(header, rows.length, (at) => rows[at])].join('\n');
}

/** The same in pieces of whole lines. A million rows would take a gigabyte as cells, so they wait as text with tabs. */
export function* longTable(
  header: readonly string[],
  count: number,
  rowAt: (at: number) => readonly Cell[],
): Generator<string> {
  const widths: number[] = [];
  const numeric: boolean[] = [];
  const measured = (cell: Cell, column: number): string => {
    const text = cellText(cell);
    const isNumber = typeof cell === 'number';
    widths[column] = Math.max(widths[column] ?? 0, isNumber ? text.length : displayWidth(text));
    numeric[column] ||= isNumber && header.length > 0;
    return text;
  };
  const pieces = header.length > 0 ? [header.map(measured).join('\t')] : [];
  for (let first = 0; first < count; first += LINES_A_PIECE) {
    const lines = range(first, Math.min(first + LINES_A_PIECE, count));
    pieces.push(lines.map((at) => rowAt(at).map(measured).join('\t')).join('\n'));
  }
  for (const piece of pieces) {
    const widthOf = /^[\t\n -~]*$/.test(piece) ? (text: string): number => text.length : displayWidth;
    const pad = (text: string, column: number): string => {
      const space = SPACES[Math.max(0, Math.min(MAX_PADDED_WIDTH, widths[column]) - widthOf(text))];
      return numeric[column] ? space + text : text + space;
    };
    yield piece
      .split('\n')
      .map((line) => line.split('\t').map(pad).join('  ').trimEnd())
      .join('\n');
  }
}

function cellText(cell: Cell): string {
  if (cell === null || cell === undefined || Number.isNaN(cell)) return '';
  if (typeof cell === 'boolean') return cell ? 'yes' : 'no';
  if (typeof cell === 'string') return harmlessLine(cell);
  if (Number.isInteger(cell)) return String(cell);
  const rounded = cell.toPrecision(6);
  return rounded.endsWith('0') || rounded.includes('e') ? String(Number(rounded)) : rounded;
}
