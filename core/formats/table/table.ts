import { formatCount } from '../../numbers';
import { unmonitored } from '../../monitor';
import { cleanText, startsWithBytes, unpack, type InputFile } from '../bytes';
import { provenMark, type NumberStyle } from '../numbers';
import type { TableOptions } from '../options';
import { Lines, Notices, Refusal } from '../problems';
import { quote, type Row, type TableReading } from '../report';
import { BadRows } from './bad-rows';
import { BodyFilter } from './body';
import { openDelimited } from './delimited';
import { dropTrailingBlanks, startsAsComment, type Grid, type RowVisitor } from './grid';
import { findHeading, type HeaderHints, type Heading } from './header';
import type { SheetHints } from './workbook';

const PREVIEW_ROWS = 12;
const PREVIEW_COLUMNS = 40;

export type TableHints = HeaderHints & SheetHints;

/** A table whose rows are yet to be read. */
export interface TableSource extends Omit<TableReading, 'roles' | 'bad'> {
  /** `scan` settles them. Whoever adds more afterwards must do so again. */
  readonly badRows: BadRows;
  readonly numbers: NumberStyle;
  /** What was skipped, and why. Complete once the rows have been read. */
  readonly notices: Notices;
  /** Visits the rows of data, once. A row ends with its last filled cell. */
  scan(visit: RowVisitor): void;
}

export interface Table extends Omit<TableSource, 'scan'> {
  /** `columns[c][r]`, trimmed; empty where the row has no such cell. */
  readonly columns: readonly (readonly string[])[];
  /** The line of each row. */
  readonly lines: readonly number[];
}

/** Reads CSV, TSV, a list separated by spaces, bars or `::`, or a sheet of a workbook; any of them gzipped. */
export async function readTable(file: InputFile, options: TableOptions = {}, hints: TableHints = {}): Promise<Table> {
  return collectRows(await openTable(await unpack(file), options, hints));
}

export function collectRows({ scan, ...source }: TableSource): Table {
  const columns: string[][] = source.header.map(() => []);
  const lines: number[] = [];
  scan((cells, line) => {
    for (let column = 0; column < columns.length; column++) columns[column].push(cells[column] ?? '');
    lines.push(line);
  });
  return { ...source, columns, lines };
}

export function rowOf({ lines, columns }: Pick<Table, 'lines' | 'columns'>, row: number): Row {
  return { line: lines[row], cells: columns.map((cells) => cells[row]) };
}

/** The part of a table that a preview shows, as plain data. Its bad rows are filled in as they are found. */
export function readingOf(table: Omit<TableSource, 'scan'>): TableReading {
  const { file, encoding, separator, sheet, sheets, headerRow, header } = table;
  const sample = table.sample
    .slice(0, PREVIEW_ROWS)
    .map(({ line, cells }) => ({ line, cells: cells.slice(0, PREVIEW_COLUMNS) }));
  return { file, encoding, separator, sheet, sheets, headerRow, header, sample, bad: table.badRows.shown };
}

/** Works out the form of an unpacked table from its first rows. */
export async function openTable(file: InputFile, options: TableOptions, hints: TableHints = {}): Promise<TableSource> {
  const notices = new Notices(file.name);
  const written = startsWithBytes(file.bytes, 'PK\x03\x04')
    ? await (await import('./workbook')).openWorkbook(file, options, hints, notices)
    : await openDelimited(file, options, notices);
  const grid = options.corrections ? corrected(written, options.corrections) : written;
  if (grid.head.length === 0) throw new Refusal(file.name, 'The table is empty. Export it again.');
  const heading = findHeading(grid, options.headerRow, hints);
  const titles = grid.head.filter(
    ({ line, cells }) => line < (heading.header?.line ?? heading.firstLine) && !startsAsComment(cells[0]),
  );
  notices[heading.header ? 'note' : 'warn'](
    'Lines above the table were skipped.',
    Lines.of(titles.map(({ line }) => line)),
  );

  const sample = sampleOf(grid, heading, hints);
  const header = columnNames(heading, sample);
  if (header.length === 0) throw new Refusal(file.name, 'The table is empty: it has no rows of data.');
  const monitor = hints.monitor ?? unmonitored;
  const badRows = new BadRows(notices, header, options.skipBadRows);
  const seen = provenMark(sample.slice(0, 50).flatMap(({ cells }) => cells.slice(0, 50)));
  return {
    ...grid.origin,
    headerRow: heading.header?.line ?? 0,
    header,
    sample,
    numbers: { ...grid.numbers, seen, belowLimit: options.belowLimit, keepSentinels: options.keepSentinels },
    notices,
    badRows,
    scan(visit) {
      const filter = new BodyFilter(grid, heading, hints, header.length, (cells, line) => {
        if (++badRows.rowCount % 16_384 === 0) monitor.checkpoint();
        if (cells.length <= header.length || !heading.header) visit(cells, line);
        else badRows.add({ cells, line }, describeOverfull(grid, cells, header.length));
      });
      grid.scan((cells, line, unclosed) =>
        unclosed && line >= heading.firstLine ? badRows.add({ cells, line }, UNCLOSED) : filter.add(cells, line),
      );
      filter.finish(notices);
      badRows.settle();
      const mended = Object.keys(options.corrections ?? {}).map(Number);
      notices.note('Rows were corrected by hand.', Lines.of(mended));
    },
  };
}

const UNCLOSED =
  'A quotation mark is not closed, so the file is truncated or the cell is mistyped. Inside a quoted cell, write " as "".';

function corrected(grid: Grid, corrections: NonNullable<TableOptions['corrections']>): Grid {
  const cellsAt = (line: number): string[] | undefined =>
    corrections[line] && dropTrailingBlanks(corrections[line].map(cleanText));
  return {
    ...grid,
    head: grid.head
      .map(({ line, cells }) => ({ line, cells: cellsAt(line) ?? cells }))
      .filter(({ cells }) => cells.length > 0),
    scan: (visit) =>
      grid.scan((written, line, unclosed) => {
        const cells = cellsAt(line) ?? written;
        if (cells.length > 0) visit(cells, line, unclosed && cells === written);
      }),
  };
}

function sampleOf(grid: Grid, heading: Heading, hints: HeaderHints): Row[] {
  const sample: Row[] = [];
  const width = Math.max(...grid.head.map(({ cells }) => cells.length));
  const filter = new BodyFilter(grid, heading, hints, width, (cells, line) => sample.push({ line, cells }));
  for (const { cells, line } of grid.head) filter.add([...cells], line);
  return sample;
}

function columnNames({ header }: Heading, sample: readonly Row[]): string[] {
  const names = header?.cells ?? [];
  const widest = Math.max(0, ...sample.map(({ cells }) => cells.length));
  // A cell beyond the header is a fault, unless the header names only an edge's ends and every row has more.
  const open = !header || (names.length === 2 && sample.every(({ cells }) => cells.length === widest));
  return Array.from(
    { length: open ? Math.max(widest, names.length) : names.length },
    (_, column) => names[column] ?? '',
  );
}

function describeOverfull({ origin }: Grid, cells: readonly string[], width: number): string {
  const found = `The row has ${formatCount(cells.length, 'cell')} but the header names ${width}`;
  const advice = origin.sheet
    ? 'Give that column a name.'
    : 'Put quotes around a cell that holds the separator, or name the column.';
  return `${found}, so ${quote(cells[cells.length - 1])} is in no column. ${advice}`;
}
