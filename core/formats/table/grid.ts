import type { NumberStyle } from '../numbers';
import type { Row, TableReading } from '../report';

/** The cells are cleaned, and are the visitor's to keep. `unclosed` marks a row with an open quotation mark. */
export type RowVisitor = (cells: string[], line: number, unclosed?: boolean) => void;

/** How many rows decide the separator, the header and the roles of the columns. */
export const HEAD_ROWS = 240;

/** The rows of a text or a sheet, before anything is known of titles and headers. */
export interface Grid {
  readonly origin: Pick<TableReading, 'file' | 'encoding' | 'separator' | 'sheet' | 'sheets'>;
  /** The first rows that are not blank. */
  readonly head: readonly Row[];
  readonly numbers: NumberStyle;
  /** Whether the line starts with a quoted cell. */
  startsQuoted(line: number): boolean;
  /** Visits every row that is not blank, without its empty cells at the end. */
  scan(visit: RowVisitor): void;
}

export function dropTrailingBlanks(cells: string[]): string[] {
  while (cells.length > 0 && cells[cells.length - 1] === '') cells.pop();
  return cells;
}

export function filledCells({ cells }: Row): string[] {
  return cells.filter((cell) => cell !== '');
}

/** The most frequent value; of equally frequent ones, the largest. */
export function commonest(values: readonly number[]): number {
  const counts = new Map<number, number>();
  for (const value of values) counts.set(value, (counts.get(value) ?? 0) + 1);
  return [...counts].sort(([a, countA], [b, countB]) => countB - countA || b - a)[0]?.[0] ?? 0;
}

export function share<Item>(items: readonly Item[], test: (item: Item) => boolean): number {
  return items.length > 0 ? items.filter(test).length / items.length : 0;
}

/** The filled cells of one column. */
export function cellsOf(rows: readonly Row[], column: number): string[] {
  return rows.map(({ cells }) => cells[column]).filter(Boolean);
}

export function startsAsComment(text: string): boolean {
  return text[0] === '#' || text[0] === '%';
}

/** Tells comments by their first cell. Where ids such as #ai stand in the second column too, those start no comment. */
export function commentTest(head: readonly Row[]): (cell: string) => boolean {
  const isTag = (cell = ''): boolean => /^#[^\s#]/.test(cell);
  const tagged = head.some(({ cells }) => isTag(cells[1]) && (isTag(cells[0]) || !startsAsComment(cells[0])));
  return tagged ? (cell) => startsAsComment(cell) && !isTag(cell) : startsAsComment;
}
