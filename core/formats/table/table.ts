import { formatCount } from '../../numbers';
import { unmonitored, type Monitor } from '../../monitor';
import { startsWithBytes, unpack, type InputFile } from '../bytes';
import { provenMark, type NumberStyle } from '../numbers';
import type { TableOptions } from '../options';
import { Lines, Notices, Refusal } from '../problems';
import { quote, type Row, type TableReading } from '../report';
import { BodyFilter } from './body';
import { openDelimited } from './delimited';
import { startsAsComment, type Grid, type RowVisitor } from './grid';
import { findHeading, type HeaderHints, type Heading } from './header';

const PREVIEW_ROWS = 12;
const PREVIEW_COLUMNS = 40;

export interface TableHints extends HeaderHints {
  /** Recognises the wanted sheet of a workbook by a row near its top. */
  readonly isWantedHeader?: (cells: readonly string[]) => boolean;
  readonly monitor?: Monitor;
}

/** A table whose rows are yet to be read. */
export interface TableSource extends TableReading {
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

/** The part of a table that a preview shows, as plain data. */
export function readingOf({
  file,
  encoding,
  separator,
  sheet,
  sheets,
  headerRow,
  header,
  sample,
}: TableReading): TableReading {
  const shown = sample
    .slice(0, PREVIEW_ROWS)
    .map(({ line, cells }) => ({ line, cells: cells.slice(0, PREVIEW_COLUMNS) }));
  return { file, encoding, separator, sheet, sheets, headerRow, header, sample: shown };
}

/** Works out the form of an unpacked table from its first rows. */
export async function openTable(file: InputFile, options: TableOptions, hints: TableHints = {}): Promise<TableSource> {
  const notices = new Notices(file.name);
  const grid = startsWithBytes(file.bytes, 'PK\x03\x04')
    ? await (await import('./workbook')).openWorkbook(file, options, hints, notices)
    : await openDelimited(file, options, notices);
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
  return {
    ...grid.origin,
    headerRow: heading.header?.line ?? 0,
    header,
    sample,
    numbers: { ...grid.numbers, seen: provenMark(sample.slice(0, 50).flatMap(({ cells }) => cells.slice(0, 50))) },
    notices,
    scan(visit) {
      let rows = 0;
      const filter = new BodyFilter(grid, heading, hints, header.length, (cells, line) => {
        if (cells.length > header.length && heading.header) throw overfullRow(grid, { cells, line }, header.length);
        if (++rows % 16_384 === 0) monitor.checkpoint();
        visit(cells, line);
      });
      grid.scan((cells, line) => filter.add(cells, line));
      filter.finish(notices);
    },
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

function overfullRow({ origin }: Grid, { cells, line }: Row, width: number): Refusal {
  const found = `The row has ${formatCount(cells.length, 'cell')} but the header names ${width}`;
  const advice = origin.sheet
    ? 'Give that column a name.'
    : 'Put quotes around a cell that holds the separator, or name the column.';
  return new Refusal(origin.file, `${found}, so ${quote(cells[cells.length - 1])} is in no column. ${advice}`, {
    line,
  });
}
