import { formatCount } from '../../../core/numbers';
import { displayWidth, harmlessLine } from './terminal-text';

export type Cell = string | number | boolean | null | undefined;

/** One very long text does not push every row's later columns off the screen. */
const MAX_PADDED_WIDTH = 60;

const MOST_LISTED = 20;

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
  const lines = (header.length > 0 ? [header, ...rows] : rows).map((row) => row.map(cellText));
  const columns = (lines[0] ?? []).map((_, column) => ({
    width: Math.min(
      MAX_PADDED_WIDTH,
      lines.reduce((widest, line) => Math.max(widest, displayWidth(line[column] ?? '')), 0),
    ),
    numeric: header.length > 0 && rows.some((row) => typeof row[column] === 'number'),
  }));
  const pad = (text: string, column: number): string => {
    const { width = 0, numeric = false } = columns[column] ?? {};
    const space = ' '.repeat(Math.max(0, width - displayWidth(text)));
    return numeric ? space + text : text + space;
  };
  return lines.map((line) => line.map(pad).join('  ').trimEnd()).join('\n');
}

function cellText(cell: Cell): string {
  if (cell === null || cell === undefined || Number.isNaN(cell)) return '';
  if (typeof cell === 'boolean') return cell ? 'yes' : 'no';
  if (typeof cell === 'string') return harmlessLine(cell);
  return String(Number.isInteger(cell) ? cell : Number(cell.toPrecision(6)));
}
