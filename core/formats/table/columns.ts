import { looksNumeric, meansMissing, NumberCollector, waysToRead } from '../numbers';
import { Refusal } from '../problems';
import { columnTitle, quote, quoteSome, type TableReading } from '../report';
import { blankSentinels, type Readings } from '../sentinels';
import { cellsOf, share } from './grid';
import { plainName } from './names';
import { rowOf, type Table } from './table';

type Headed = Pick<TableReading, 'file' | 'header'>;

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

interface NumberHints extends Pick<Readings, 'accepted'> {
  /** Reads a further way of writing numbers, and gives NaN for any other. */
  readonly notation?: (text: string) => number;
}

/** A column as numbers, by the file's decimal mark, with NaN for gaps and sentinels. Any other text makes a bad row. */
export function numberColumn(table: Table, column: number, { notation, accepted }: NumberHints = {}): Float64Array {
  const collector = new NumberCollector(table.numbers);
  table.columns[column].forEach((text, row) => {
    const value = notation?.(text) ?? NaN;
    if (!Number.isNaN(value)) return collector.setNumber(row, value);
    if (meansMissing(text) || collector.trySet(row, text, table.lines[row])) return;
    const fault = `${quote(text)} in the column ${quote(columnTitle(table, column))} is not a number. Correct or empty the cell.`;
    table.badRows.add(rowOf(table, row), fault, waysToRead(text));
  });
  table.badRows.settle();
  const values = collector.finish(table.file, table.lines.length);
  if (!table.numbers.keepSentinels)
    blankSentinels([{ name: columnTitle(table, column), values, accepted }], table.notices, table);
  return values;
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
