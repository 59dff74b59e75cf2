import { formatCount } from '../numbers';
import type { Network } from '../graph/network';
import { opening, unpack, type InputFile } from './bytes';
import { IdMatcher, spellingPairs } from './ids';
import { limits } from './limits';
import { Entries, type NodeMatrix } from './matrix-entries';
import type { MatrixOrder } from './matrix-order';
import { parseMatrixMarket } from './matrix-market';
import { looksNumeric, meansMissing } from './numbers';
import type { TableOptions } from './options';
import { Lines, Notices, Refusal, tooLarge } from './problems';
import { quoteSome } from './report';
import { isNumericColumn, isRowNumberColumn } from './table/columns';
import { findRole } from './table/names';
import { collectRows, openTable, type TableSource } from './table/table';

export interface NodeMatrixOptions extends TableOptions {
  /** The rows are nodes too, as in Ω₀. Otherwise they are measurements with names of their own, as in C. */
  readonly square: boolean;
  readonly order?: MatrixOrder;
}

/**
 * Reads a matrix whose columns are nodes: Matrix Market or a bare block of numbers, by position; a table
 * with ids as its header; or rows of `row,column,value`. A square one may list a single triangle.
 */
export async function readNodeMatrix(
  input: InputFile,
  network: Pick<Network, 'ids'>,
  options: NodeMatrixOptions,
): Promise<NodeMatrix> {
  const file = await unpack(input);
  if (/^\s*%+MatrixMarket/i.test(opening(file.bytes, 100))) return readMarket(file, network, options);
  const matcher = new IdMatcher(network);
  const table = await openTable(file, {
    ...options,
    headerRow: options.headerRow ?? (await idHeaderRow(file, matcher, network, options)),
  });
  if (table.sample.length === 0) throw new Refusal(file.name, 'The table is empty: it has no rows of data.');
  const entries = new Entries(network, options.square, table.notices, table.numbers, options.order);
  const idCount = table.header.filter(matcher.has).length;
  const size = network.ids.length;
  const bare =
    table.header.length === size &&
    (table.sample.length === size || !table.sample.every(({ cells }) => matcher.has(cells[1] ?? ''))) &&
    isNumericColumn(table, 0);
  if (idCount >= Math.max(2, table.header.length / 2) || (table.headerRow === 0 && (bare || table.header.length > 3)))
    readBlock(table, entries);
  else readTriplets(table, entries);
  return entries.finish();
}

/** A header of numeric ids looks like data, unless it is known that they are ids. */
async function idHeaderRow(
  file: InputFile,
  matcher: IdMatcher,
  { ids }: Pick<Network, 'ids'>,
  options: TableOptions,
): Promise<number | undefined> {
  const { sample } = await openTable(file, { ...options, headerRow: 0 });
  const [first] = sample;
  if (
    sample.length === ids.length &&
    sample.every(({ cells }) => cells.length === ids.length && looksNumeric(cells[0]))
  )
    return undefined;
  const names = first?.cells.slice(1) ?? [];
  const allIds = names.every(matcher.has) && new Set(first?.cells).size === names.length + 1;
  return allIds && (names.length > 2 || (names.length >= ids.length - 1 && names.length > 0)) ? first.line : undefined;
}

async function readMarket(
  file: InputFile,
  network: Pick<Network, 'ids'>,
  { square, encoding, order }: NodeMatrixOptions,
): Promise<NodeMatrix> {
  const entries = new Entries(network, square, new Notices(file.name), { typed: true }, order);
  let mirror = 0;
  await parseMatrixMarket(file, encoding, ({ height, width, symmetry, line }) => {
    entries.checkSize(height, width, line);
    if (height > limits.nodes)
      throw tooLarge(file.name, `There are more than ${formatCount(limits.nodes, 'row')}`, line);
    for (let row = 1; !square && row <= height; row++) entries.row(String(row), line);
    mirror = { general: 0, symmetric: 1, 'skew-symmetric': -1 }[symmetry];
    return (row, column, text, line) =>
      entries.add(square ? entries.nodeAt(row) : row, entries.nodeAt(column), text ?? '1', line);
  });
  return entries.finish(mirror);
}

function readBlock(table: TableSource, entries: Entries): void {
  const { header, headerRow } = table;
  const first = (headerRow > 0 ? !entries.matcher.has(header[0]) : !isNumericColumn(table, 0)) ? 1 : 0;
  const names = header.slice(first);
  // Without a header, the names of a square block's rows are those of its columns too.
  const rowNames = headerRow === 0 && first > 0 && entries.square ? collectRows(table).columns[0] : undefined;
  if (headerRow === 0) entries.checkSize(rowNames?.length ?? names.length, names.length);
  const columns = names.map((id, at) =>
    headerRow > 0 || rowNames ? entries.node(rowNames?.[at] ?? id, headerRow) : entries.nodeAt(at),
  );
  let height = 0;
  table.scan((cells, line) => {
    if (cells.length > header.length) throw new Refusal(table.file, 'The row is longer than the first ones.', { line });
    height++;
    const row =
      first > 0
        ? entries.row(cells[0], line)
        : entries.square
          ? (columns[height - 1] ?? 0)
          : entries.row(String(height), line);
    columns.forEach((column, at) => entries.add(row, column, cells[first + at] ?? '', line));
  });
  if (headerRow === 0 || entries.square) entries.checkSize(height, columns.length);
}

function readTriplets(source: TableSource, entries: Entries): void {
  const table = collectRows(source);
  const usable = [...table.header.keys()].filter(
    (column) => table.header.length < 4 || !isRowNumberColumn(table, column),
  );
  const named = findRole(table.header, 'weight');
  const keys = usable.filter((column) => column !== named);
  const [row, node] = entries.square ? keys : rowAndNodeColumns(table.header, keys);
  const value =
    named ??
    keys.find((column) => column !== row && column !== node && table.columns[column].some((cell) => /\d/.test(cell)));
  if (row === undefined || node === undefined || (entries.square && value === undefined)) {
    throw new Refusal(table.file, 'A matrix needs the columns row, column and value, or one column for each node.', {
      line: table.headerRow,
    });
  }
  const asId = positionsAsIds(
    entries,
    entries.square ? [...table.columns[row], ...table.columns[node]] : table.columns[node],
  );
  const unpooled = new Lines();
  table.lines.forEach((line, at) => {
    const name = table.columns[row][at];
    if (value === undefined && meansMissing(name)) return unpooled.add(line);
    const text = value === undefined ? '1' : table.columns[value][at];
    if (text === '' || name === '') throw new Refusal(table.file, 'The entry lacks its row or its value.', { line });
    entries.add(
      entries.row(entries.square ? asId(name) : name.normalize('NFKC'), line),
      entries.node(asId(table.columns[node][at]), line),
      text,
      line,
    );
  });
  const twins = entries.square
    ? []
    : spellingPairs([...new Set(table.columns[row].map((name) => name.normalize('NFKC')))]);
  if (twins.length > 0)
    table.notices.warn(`${quoteSome(twins[0])} differ only in spelling, and are different measurements.`);
  table.notices.warn('Left out of every measurement, since none is named.', unpooled);
}

/** The columns that place an entry of C. Where the headings do not tell, the row comes first. */
function rowAndNodeColumns(header: readonly string[], keys: readonly number[]): (number | undefined)[] {
  const headed = (pattern: RegExp, among = keys): number | undefined =>
    among.find((column) => pattern.test(header[column]));
  const row = headed(/^(row|pool|group|batch|test|check|measure)/i);
  const others = keys.filter((column) => column !== row);
  const node = headed(/^node/i, others) ?? headed(/^(id|member|sample)/i, others) ?? others[row === undefined ? 1 : 0];
  return [row ?? keys.find((column) => column !== node), node];
}

/** Whole numbers none of which is an id are positions, from 1, or from 0 if there is a 0. */
function positionsAsIds(entries: Entries, cells: readonly string[]): (cell: string) => string {
  const { matcher, network, notices } = entries;
  if (cells.some((cell) => matcher.has(cell) || !/^\d+$/.test(cell))) return (cell) => cell;
  const base = cells.includes('0') ? 0 : 1;
  notices.warn(`The numbers are not ids, so they were read as positions, counted from ${base}.`);
  return (cell) => network.ids[entries.nodeAt(Number(cell) - base)] ?? cell;
}
