import { formatCount } from '../numbers';
import type { Monitor } from '../monitor';
import { unpack, type InputFile } from './bytes';
import type { Draft } from './draft';
import { IdMatcher } from './ids';
import { nodeTableKeys, type ImportOptions, type SpellingRule, type TableOptions } from './options';
import { Lines, Refusal } from './problems';
import { quote, quoteSome, type Notice, type Understanding, type WayOut } from './report';
import { unifySpellings } from './spellings';
import { columnTitle, isNumericColumn, isRowNumberColumn } from './table/columns';
import { cellsOf } from './table/grid';
import { findIdColumn } from './table/id-column';
import { findEndpoints, findRole } from './table/names';
import { collectRows, openTable, readingOf, type Table } from './table/table';

/** Adds the table's nodes and columns to the draft. @returns its nodes, in its order */
export async function joinNodeTable(
  draft: Draft,
  file: InputFile,
  options: ImportOptions,
  understood: Understanding,
  monitor: Monitor,
): Promise<number[]> {
  const matcher = new IdMatcher({ ids: draft.ids.slice() });
  const isId = (cell: string): boolean =>
    draft.find(cell) !== undefined || (/^\d/.test(cell) && matcher.hasAsNumber(cell));
  const isWantedHeader = (cells: readonly string[]): boolean =>
    findRole(cells, 'id') !== undefined && !findEndpoints(cells);
  const tableOptions = Object.fromEntries(Object.entries(nodeTableKeys).map(([key, own]) => [key, options[own]]));
  try {
    const source = await openTable(await unpack(file), tableOptions, { isId, isWantedHeader, monitor });
    understood.nodeTable = readingOf(source);
    const idColumn = (understood.roles.id = findIdColumn(source, options.idColumn, isId));
    const table = collectRows(source);
    const nodes = addRows(draft, table, matchedIds(draft, table, idColumn, matcher), idColumn, options.nodesSpellings);
    draft.notices.list.push(...table.notices.list.map(noticeForNodeTable));
    return nodes.filter((node) => node >= 0);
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
  if (draft.ids.length === 0 || filled.some((cell) => draft.find(cell) !== undefined)) return cells;
  if (filled.some(matcher.has)) {
    table.notices.warn(
      `Ids that were rewritten as numbers, such as ${quote(filled[0])}, were matched to the edges' ids.`,
    );
    return cells.map((cell) => draft.ids[matcher.find(cell) ?? -1] ?? cell.replace(/^(\d+)\.0$/, '$1'));
  }
  const here = `the column ${quote(columnTitle(table, idColumn))} has ${quoteSome(filled, 3)}`;
  const reason = `No id of the node table is in the graph: ${here}, and the graph has ${quoteSome(draft.ids, 3)}.`;
  throw new Refusal(table.file, `${reason} Check that the files belong together, or choose the id column.`, {
    line: table.lines[0],
  });
}

/** Makes a node of each row and an attribute of each other column. @returns each row's node, or −1 if it was skipped */
export function addRows(
  draft: Draft,
  table: Table,
  ids: readonly string[],
  idColumn: number | undefined,
  spellings: SpellingRule,
): number[] {
  const { notices, lines } = table;
  const firstRows = new Int32Array(draft.ids.length + ids.length).fill(-1);
  const [withoutId, repeated, conflicting] = [new Lines(), new Lines(), new Lines()];
  const columns = [...table.header.keys()].filter(
    (column) =>
      column !== idColumn &&
      !isRowNumberColumn(table, column) &&
      (table.header[column] || table.columns[column].some(Boolean)),
  );
  const nodes = ids.map((id, row) => {
    if (id === '') {
      withoutId.add(lines[row]);
      return -1;
    }
    const node = draft.node(id, lines[row]);
    const first = firstRows[node];
    if (first < 0) {
      firstRows[node] = row;
      return node;
    }
    const same = columns.every((column) => table.columns[column][row] === table.columns[column][first]);
    (same ? repeated : conflicting).add(lines[row]);
    return -1;
  });
  notices.warn(`Skipped ${formatCount(withoutId.lineCount, 'row')} without an id.`, withoutId);
  notices.note(`Skipped ${formatCount(repeated.lineCount, 'exact repeat')} of an earlier row.`, repeated);
  notices.warn(
    `Skipped ${formatCount(conflicting.lineCount, 'row')} whose id has other values in an earlier row.`,
    conflicting,
  );

  draft.checkCells(draft.nodeData.size + columns.length, draft.ids.length);
  const names = new Set<string>();
  for (const column of columns) {
    const texts = new Array<string>(draft.ids.length).fill('');
    const cells = holdsClasses(table, column)
      ? unifySpellings(table.columns[column], lines, notices, { spellings, option: 'nodesSpellings' })
      : table.columns[column];
    nodes.forEach((node, row) => node >= 0 && (texts[node] = cells[row]));
    const title = columnTitle(table, column);
    const name = names.has(title) ? `${title} (${column + 1})` : title;
    names.add(name);
    draft.nodeData.set(name, { file: table.file, texts, numbers: table.numbers, joined: draft.edgeCount > 0 });
  }
  return nodes;
}

function holdsClasses(table: Table, column: number): boolean {
  const cells = cellsOf(table.sample, column);
  return !isNumericColumn(table, column) && new Set(cells).size <= Math.min(50, 0.75 * cells.length);
}

function noticeForNodeTable(notice: Notice): Notice {
  return notice.waysOut ? { ...notice, waysOut: notice.waysOut.map(forNodeTable) } : notice;
}

/** The same way out, with each table option under its name for the node table. */
export function forNodeTable({ label, options }: WayOut): WayOut {
  const renamed = Object.entries(options).map(([key, value]) => [
    nodeTableKeys[key as keyof TableOptions] ?? key,
    value,
  ]);
  return { label, options: Object.fromEntries(renamed) };
}
