import { findEndpoints } from '../table/names';
import { openTable, readingOf } from '../table/table';
import { readEdgeRows } from './edge-table';
import type { Reading } from './format';
import { guessLayout } from './table-layout';
import { readListRows, readMatrixRows } from './wide-tables';

/** A text table or a sheet: edges, an adjacency matrix, adjacency lists, or nodes to be joined by distance. */
export async function read(reading: Reading): Promise<void> {
  const { file, options, draft, understood, monitor } = reading;
  const isWantedHeader = (cells: readonly string[]): boolean => findEndpoints(cells) !== undefined;
  const table = await openTable(file, options, { isWantedHeader, monitor, skipLines: options.skipLines });
  understood.table = readingOf(table);
  const layout = (understood.layout = guessLayout(table, reading));
  if (layout === 'edges') {
    const skipLines = readEdgeRows(table, reading);
    if (skipLines !== undefined) {
      draft.clear();
      return read({ ...reading, options: { ...options, skipLines, headerRow: 0 } });
    }
  } else if (layout === 'matrix') readMatrixRows(table, reading);
  else if (layout === 'lists') readListRows(table, reading);
  else (await import('./point-table')).readPointRows(table, reading);
  draft.notices.list.unshift(...table.notices.list);
}
