import type { TableReading } from '../../report';
import { isRowNumberColumn, requireColumn } from '../columns';
import { cellsOf, share } from '../grid';
import { findRole } from '../names';

/**
 * The column that identifies each row's node: the analyst's choice, or else the one named like an id. Where that
 * holds none of the graph's ids, as when edges use names, it is the column of distinct values that holds the most.
 */
export function findIdColumn(table: TableReading, choice: string | undefined, isId: (cell: string) => boolean): number {
  if (choice) return requireColumn(table, choice);
  const named = findRole(table.header, 'id');
  const matches = (column: number): number => {
    const cells = cellsOf(table.sample, column);
    return cells.length > 0 ? (share([...new Set(cells)], isId) * new Set(cells).size) / table.sample.length : 0;
  };
  if (named !== undefined && /id/i.test(table.header[named]) && matches(named) > 0) return named;
  const columns = [...table.header.keys()].slice(0, 50);
  // Row numbers are the ids only if no other column comes close.
  const scores = columns.map(
    (column) => matches(column) * (isRowNumberColumn(table, column) ? 0.9 : column === named ? 1.5 : 1),
  );
  const best = Math.max(...scores);
  if (best > 0) return scores.indexOf(best);
  return named ?? columns.find((column) => !isRowNumberColumn(table, column)) ?? 0;
}
