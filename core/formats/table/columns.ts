import { looksNumeric, meansMissing, NumberCollector } from '../numbers';
import { Lines, Refusal } from '../problems';
import { quote, quoteSome, type TableReading } from '../report';
import { cellsOf, share } from './grid';
import { plainName } from './names';
import type { Table } from './table';

type Headed = Pick<TableReading, 'file' | 'header'>;

/** The column's name, or "Column 3" if it has none. */
export function columnTitle({ header }: Headed, column: number): string {
  return header[column] || `Column ${column + 1}`;
}

/** The first of the names that heads a column, ignoring case, spaces and punctuation. */
export function findColumn({ header }: Headed, ...names: string[]): number | undefined {
  const plain = header.map(plainName);
  for (const name of names) {
    const column = header.includes(name) ? header.indexOf(name) : plain.indexOf(plainName(name) || name);
    if (column >= 0) return column;
  }
}

/** The column that the analyst chose, by its name or its number from 1. */
export function requireColumn(table: Headed, choice: string): number {
  const position = Number(/^(?:column )?(\d+)$/i.exec(choice)?.[1]) - 1;
  const column = findColumn(table, choice) ?? position;
  if (column >= 0 && column < table.header.length) return column;
  const titles = table.header.map((_, column) => columnTitle(table, column));
  throw new Refusal(table.file, `There is no column ${quote(choice)}. The columns are ${quoteSome(titles, 12)}.`);
}

/** A column as numbers, by the file's decimal mark, with NaN for empty cells and NA. Refuses any other text. */
export function numberColumn(
  table: Pick<Table, 'file' | 'header' | 'numbers' | 'columns' | 'lines'>,
  column: number,
): Float64Array {
  const collector = new NumberCollector(table.numbers);
  table.columns[column].forEach((text, row) => meansMissing(text) || collector.set(row, text, table.lines[row]));
  if (!collector.firstBad) return collector.finish(table.file, table.lines.length);
  const { text, line } = collector.firstBad;
  const reason = `${quote(text)} in the column ${quote(columnTitle(table, column))} is not a number. Correct or empty the cell.`;
  throw new Refusal(table.file, reason, { line, all: Lines.of(collector.badLines) });
}

/** Whether the first rows of a column are mostly numbers. */
export function isNumericColumn({ sample }: Pick<TableReading, 'sample'>, column: number): boolean {
  return (
    share(
      cellsOf(sample, column).filter((cell) => !meansMissing(cell)),
      looksNumeric,
    ) > 0.6
  );
}

/** Whether a column holds the row numbers that pandas, R or a spreadsheet put before the data. */
export function isRowNumberColumn({ header, sample, headerRow }: TableReading, column: number): boolean {
  if (headerRow === 0 || !/^(|#|unnamed: ?\d+|index|no\.?|nr\.?|\.\.\.1|x)$/i.test(header[column])) return false;
  // R calls its row names X once they have been read back.
  if (/^x$/i.test(header[column]) && header.some((name) => /^y$/i.test(name))) return false;
  const cells = cellsOf(sample, column);
  if (!cells.every((cell) => /^\d+$/.test(cell))) return false;
  return (
    /^(|#|unnamed.*)$/i.test(header[column]) || cells.every((cell, row) => Number(cell) === Number(cells[0]) + row)
  );
}

/** Whether next to none of the first cells of a column repeat. */
export function isDistinct({ sample }: TableReading, column: number): boolean {
  const cells = cellsOf(sample, column);
  return new Set(cells).size > 0.95 * cells.length;
}

/** Whether a column holds measurements, which ids seldom resemble. */
export function hasDecimals({ sample }: TableReading, column: number): boolean {
  const cells = cellsOf(sample, column);
  return share(cells, looksNumeric) > 0.6 && share(cells, (cell) => /[.,]\d*[1-9]/.test(cell)) > 0.3;
}
