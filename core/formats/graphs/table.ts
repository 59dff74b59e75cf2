import { extensionOf } from '../bytes';
import { readNodeRows } from '../node-table';
import type { ImportOptions } from '../options';
import { Refusal } from '../problems';
import type { Roles, TableReading } from '../report';
import { findEndpoints } from '../table/names';
import { findEdgeRoles } from '../table/roles/edges';
import { openTable, readingOf } from '../table/table';
import { readEdgeRows } from './edge-table';
import type { Reading } from './format';
import { isMatrix, readListRows, readMatrixRows } from './wide-tables';

/** A text table or a sheet: edges, an adjacency matrix, adjacency lists, or nodes to be joined by distance. */
export async function read(reading: Reading): Promise<void> {
  const { file, options, draft, understood, monitor } = reading;
  const isWantedHeader = (cells: readonly string[]): boolean => findEndpoints(cells) !== undefined;
  const table = await openTable(file, options, { isWantedHeader, monitor, skipLines: options.skipLines });
  const shown = (understood.table = readingOf(table));
  if (table.sample.length === 0)
    throw new Refusal(table.file, 'The table is empty: it has no rows of data.', { line: table.headerRow });
  const layout = options.layout ?? layoutByShape(table, reading);
  const roles: Roles | undefined = (layout ?? 'edges') === 'edges' ? findEdgeRoles(table, options) : undefined;
  understood.layout = layout ?? (roles ? 'edges' : 'points');
  if (roles) {
    const skipLines = readEdgeRows(table, (shown.roles = roles), reading);
    if (skipLines !== undefined) {
      draft.clear();
      return read({ ...reading, options: { ...options, skipLines, headerRow: 0 } });
    }
  } else if (layout === 'matrix') readMatrixRows(table, reading);
  else if (layout === 'lists') readListRows(table, reading);
  else readNodeRows(table, shown, reading);
  draft.notices.list.unshift(...table.notices.list);
}

/** The layout where the options or the table's outline settle it. Otherwise the roles of the columns do. */
function layoutByShape(table: TableReading, { file, options }: Reading): ImportOptions['layout'] {
  const { header, sample, headerRow } = table;
  if (options.sourceColumn || options.targetColumn) return 'edges';
  if (options.neighbourColumns) return 'points';
  const colons = sample.every(({ cells }) => cells.every((cell, at) => cell.endsWith(':') === (at === 0)));
  if (extensionOf(file) === 'adjlist' || (colons && headerRow === 0)) return 'lists';
  if (isMatrix(table)) return 'matrix';
  const ragged = headerRow === 0 && header.length > 3 && new Set(sample.map(({ cells }) => cells.length)).size > 2;
  if (!ragged || sample.some(({ cells }) => cells[2]?.startsWith('{'))) return undefined;
  throw new Refusal(table.file, 'The rows differ in length, so they may be edges, lists of neighbours or texts.', {
    line: sample[0].line,
    waysOut: [
      { label: 'read each row as a node and its neighbours', options: { layout: 'lists' } },
      { label: 'read one edge a row', options: { layout: 'edges' } },
      { label: 'read each line as a text', options: { layout: 'points', separator: 'tab' } },
    ],
  });
}
