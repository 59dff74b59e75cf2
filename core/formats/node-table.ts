import { formatCount } from '../numbers';
import { unpack, type InputFile } from './bytes';
import type { Draft } from './draft';
import type { Reading } from './graphs/format';
import { IdMatcher, MERGE_IDS, spellingPairs } from './ids';
import { nodeTableKeys, type ImportOptions } from './options';
import { Lines, Refusal } from './problems';
import { columnTitle, quote, quoteSome, type Roles, type TableReading, type WayOut } from './report';
import { unifySpellings } from './spellings';
import { isRowNumberColumn, numberColumn } from './table/columns';
import { findEndpoints, findRole } from './table/names';
import { collectNodeRows, type PackedTable } from './table/packed-column';
import { positionsOf, readPlaces, type Places } from './table/places';
import { spreadReadings } from './table/readings';
import { describeColumns, isNumeric, type Column } from './table/roles/columns';
import { findNearness } from './table/roles/nearness';
import { findNodeRoles } from './table/roles/nodes';
import { openTable, readingOf, type Table, type TableSource } from './table/table';

/** An attribute, with a cell for each row of its table: in `values` if they have been read as numbers. */
type Values = Column & { readonly texts: readonly string[]; readonly values?: Float64Array; readonly typed?: boolean };

interface NodeRows {
  readonly table: Table;
  readonly ids: readonly string[];
  readonly columns: readonly Values[];
  readonly places?: Places;
}

/** A table without edges. Each row is a node, to be joined to its nearest. */
export function readNodeRows(source: TableSource, shown: TableReading, { options, draft, understood }: Reading): void {
  const table = collectNodeRows(source);
  const { id, time } = (shown.roles = findNodeRoles(table, options));
  const own = id === undefined ? (time === undefined ? undefined : positionsOf(table, shown.roles)) : table.columns[id];
  understood.numbered = !own || (id !== undefined && !options.idColumn && isRowNumberColumn(table, id));
  const ids = own ?? table.lines.map((_, row) => String(row + 1));
  const rows = nodeRows(table, ids, shown.roles, options);
  const nearness = (draft.nearness = findNearness(rows.table, rows.columns, rows.places, options, understood));
  const measures = new Set(nearness.measure === 'text' ? [] : nearness.columns);
  const columns = rows.columns.map((column) => {
    const isMeasure = measures.has(column.name) && !column.typed;
    return isMeasure ? fromNumbers(column, numberColumn(rows.table, column.at)) : column;
  });
  addRows(draft, { ...rows, columns });
}

/** Adds the table's nodes and columns to the draft. @returns its nodes, in its order */
export async function joinNodeTable(
  file: InputFile,
  { draft, options, understood, monitor }: Omit<Reading, 'file'>,
): Promise<number[]> {
  const matcher = new IdMatcher({ ids: draft.ids.slice() });
  const isId = (cell: string): boolean =>
    draft.find(cell) !== undefined || (/^\d/.test(cell) && matcher.hasAsNumber(cell));
  const isWantedHeader = (cells: readonly string[]): boolean =>
    findRole(cells, 'id') !== undefined && !findEndpoints(cells);
  const own = {
    ...options,
    ...Object.fromEntries(Object.entries(nodeTableKeys).map(([key, own]) => [key, options[own]])),
  };
  try {
    const source = await openTable(await unpack(file), own, { isId, isWantedHeader, monitor });
    const shown = (understood.nodeTable = readingOf(source));
    const table = collectNodeRows(source);
    const roles = (shown.roles = findNodeRoles(table, own, isId));
    const ids = matchedIds(draft, table, roles.id!, matcher);
    const nodes = addRows(draft, nodeRows(table, ids, roles, own));
    for (const notice of table.notices.list)
      draft.notices.list.push(notice.waysOut ? { ...notice, waysOut: notice.waysOut.map(forNodeTable) } : notice);
    return nodes;
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    throw new Refusal(error.file, error.reason, { ...error.circumstances, waysOut: error.waysOut.map(forNodeTable) });
  }
}

/** The ids as the edges spell them. They are taken as they stand unless a spreadsheet has plainly rewritten them. */
function matchedIds(draft: Draft, table: Table, idColumn: number, matcher: IdMatcher): readonly string[] {
  const cells = table.columns[idColumn] ?? [];
  const filled = cells.filter(Boolean);
  if (filled.length === 0) throw new Refusal(table.file, 'The node table has no ids.', { line: table.headerRow });
  const listed = new Set(filled.map((cell) => draft.find(cell)));
  const rewritten = (cell: string): string | undefined => {
    const node = draft.find(cell) === undefined ? matcher.find(cell) : undefined;
    return node === undefined || listed.has(node) ? undefined : draft.ids[node];
  };
  const example = listed.has(undefined) ? filled.find(rewritten) : undefined;
  if (example) {
    table.notices.warn(
      `Ids that were rewritten as numbers, such as ${quote(example)}, were matched to the edges' ids.`,
    );
    return cells.map(
      (cell) => rewritten(cell) ?? (draft.find(cell) === undefined ? cell.replace(/^(\d+)\.0$/, '$1') : cell),
    );
  }
  if (draft.ids.length === 0 || listed.size > Number(listed.has(undefined))) return cells;
  const here = `the column ${quote(columnTitle(table, idColumn))} has ${quoteSome(filled, 3)}`;
  const reason = `No id of the node table is in the graph: ${here}, and the graph has ${quoteSome(draft.ids, 3)}.`;
  throw new Refusal(table.file, `${reason} Check that the files belong together, or choose the id column.`, {
    line: table.lines[0],
    waysOut: spellingPairs([...filled, ...draft.ids]).length > 0 ? [MERGE_IDS] : [],
  });
}

function fromNumbers(column: Pick<Column, 'name' | 'at'>, values: Float64Array): Values {
  return { ...column, kind: 'decimal', cells: [], texts: [], values, typed: true };
}

/** Every column but the id and the unused ones, with positions as numbers and readings spread over their times. */
function nodeRows(whole: PackedTable, rowIds: readonly string[], roles: Roles, options: ImportOptions): NodeRows {
  const sites = roles.time === undefined ? undefined : spreadReadings(whole, rowIds, roles, !!options.timeColumn);
  const { table = whole, ids = rowIds, varying = [], series = [] } = sites ?? {};
  const apart = [roles.id, roles.time, roles.geometry, ...roles.unused!, ...varying];
  const places = readPlaces(table, roles);
  const axes = places?.axes.map(({ name, column = -1, values }) => fromNumbers({ name, at: column }, values)) ?? [];
  const names = new Set<string>();
  const plain = describeColumns(table).flatMap((column): Values | [] => {
    const { at, kind, cells } = column;
    if (apart.includes(at) || kind === 'counter') return [];
    const values = !sites && isNumeric(column) ? whole.numbersOf(at) : undefined;
    const texts = values ? [] : table.columns[at];
    if (!column.name && !values && !texts.some(Boolean)) return [];
    const title = columnTitle(table, at);
    const name =
      names.has(title) || axes.some((axis) => axis.at < 0 && axis.name === title) ? `${title} (${at + 1})` : title;
    names.add(name);
    const holdsClasses =
      !isNumeric(column) &&
      kind !== 'time' &&
      new Set(cells).size <= Math.min(50, 0.75 * Math.max(cells.length, table.sample.length / 2));
    const spelling = { spellings: options.nodesSpellings, option: 'nodesSpellings' };
    return (
      axes.find((axis) => axis.at === at) ?? {
        ...column,
        name,
        ...(values && { values, typed: true }),
        texts: holdsClasses ? unifySpellings(texts, table.lines, table.notices, spelling) : texts,
      }
    );
  });
  const readings = series.map(({ name, values }) => fromNumbers({ name, at: -1 }, values));
  return { table, ids, places, columns: [...axes.filter(({ at }) => at < 0), ...plain, ...readings] };
}

/** Makes a node of each id, with the values of its first row. @returns the nodes, in order */
function addRows(draft: Draft, { table, ids, columns, places }: NodeRows): number[] {
  const { notices, lines, badRows } = table;
  badRows.settle();
  const firstRows = new Map<number, number>();
  const [withoutId, repeated, conflicting] = [new Lines(), new Lines(), new Lines()];
  ids.forEach((id, row) => {
    if (badRows.lines.has(lines[row])) return;
    if (id === '') return withoutId.add(lines[row]);
    const node = draft.node(id, lines[row]);
    const first = firstRows.get(node);
    if (first === undefined) return void firstRows.set(node, row);
    const same = columns.every(({ texts, values = texts }) => Object.is(values[row], values[first]));
    (same ? repeated : conflicting).add(lines[row]);
  });
  notices.warn(`Skipped ${formatCount(withoutId.lineCount, 'row')} without an id.`, withoutId);
  notices.note(`Skipped ${formatCount(repeated.lineCount, 'exact repeat')} of an earlier row.`, repeated);
  notices.warn(
    `Skipped ${formatCount(conflicting.lineCount, 'row')} whose id has other values in an earlier row.`,
    conflicting,
  );

  draft.checkCells(draft.nodeData.size + columns.length, draft.ids.length);
  const rows = new Int32Array(draft.ids.length).fill(-1);
  firstRows.forEach((row, node) => (rows[node] = row));
  for (const { name, texts, values, typed } of columns) {
    draft.nodeData.set(name, {
      file: table.file,
      texts: values ? [] : draft.ids.map((_, node) => (rows[node] < 0 ? '' : texts[rows[node]])),
      values: values && gathered(values, rows),
      numbers: typed ? { typed } : table.numbers,
      joined: draft.edgeCount > 0,
    });
  }
  if (places) draft.places = { columns: [places.axes[0].name, places.axes[1].name], geographic: places.geographic };
  return [...firstRows.keys()];
}

function gathered(values: Float64Array, rows: Int32Array): Float64Array {
  const byNode = new Float64Array(rows.length);
  for (let node = 0; node < rows.length; node++) byNode[node] = rows[node] < 0 ? NaN : values[rows[node]];
  return byNode;
}

/** The same way out, with each table option under its name for the node table. */
export function forNodeTable({ label, options }: WayOut): WayOut {
  const renamed = Object.entries(options).map(([key, value]) => [
    nodeTableKeys[key as keyof typeof nodeTableKeys] ?? key,
    value,
  ]);
  return { label, options: Object.fromEntries(renamed) };
}
