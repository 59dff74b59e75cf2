import { formatCount } from '../../numbers';
import { Refusal } from '../problems';
import type { TableReading } from '../report';
import { isNumericColumn } from '../table/columns';
import { labelsMatrix } from '../table/header';
import type { TableSource } from '../table/table';
import type { Reading } from './format';

const ZERO = /^-?0*[.,]?0*(e[+-]?\d+)?$/i;

/** An adjacency matrix, with or without names. Rows and columns with different names make a bipartite graph. */
export function readMatrixRows(table: TableSource, { draft }: Reading): void {
  const { header, headerRow } = table;
  const namedRows = hasRowNames(table);
  const names = header.slice(namedRows ? 1 : 0).map((name, column) => name || String(column + 1));
  const byPosition = headerRow === 0 && namedRows;
  const columns = byPosition ? [] : names.map((name) => draft.declare(name, headerRow));
  const weights = draft.edgeColumn((draft.weightName = 'Matrix entries'), table.numbers);
  let rows = 0;
  let onlyColumnNames = true;
  table.scan((cells, line) => {
    const id = namedRows ? cells[0] : names[rows];
    if (!id || cells.length > header.length)
      throw new Refusal(table.file, 'The row has no name, or the matrix is not square.', { line });
    const known = draft.find(id);
    onlyColumnNames &&= known !== undefined;
    const source = known ?? draft.declare(id, line);
    for (let column = 0; column < names.length; column++) {
      const text = cells[namedRows ? column + 1 : column] ?? '';
      // A dash marks an empty cell, most often on the diagonal.
      if (text === '0' || ZERO.test(text) || (columns[column] === source && !/\d/.test(text))) continue;
      weights.set(draft.addEdge(source, byPosition ? column : columns[column], line), text, line);
    }
    rows++;
  });
  if ((onlyColumnNames || byPosition) && rows !== names.length) {
    const reason = `The matrix has ${formatCount(names.length, 'column')} but ${formatCount(rows, 'row')}, so it is truncated or not an adjacency matrix.`;
    throw new Refusal(table.file, reason);
  }
}

function hasRowNames(table: TableReading): boolean {
  const { header, headerRow, sample } = table;
  return !isNumericColumn(table, 0) || (headerRow > 0 && (header[0] === '' || labelsMatrix({ cells: header }, sample)));
}

/** Each row is a node followed by its neighbours. */
export function readListRows(table: TableSource, { draft }: Reading): void {
  draft.weightName = null;
  table.scan(([first, ...neighbours], line) => {
    if (first === '') throw new Refusal(table.file, 'The row does not start with a node.', { line });
    const source = draft.node(first.replace(/:$/, ''), line);
    for (const id of neighbours) if (id !== '') draft.addEdge(source, draft.node(id, line), line);
  });
}
