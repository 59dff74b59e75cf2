import { extensionOf } from '../bytes';
import { parseNumber } from '../../number-text';
import { looksNumeric } from '../numbers';
import type { ImportOptions } from '../options';
import { Refusal } from '../problems';
import type { Row, TableReading, WayOut } from '../report';
import { hasDecimals, isDistinct, isNumericColumn, isRowNumberColumn } from '../table/columns';
import { cellsOf, HEAD_ROWS, share } from '../table/grid';
import { labelsMatrix } from '../table/header';
import { findEndpoints, findRole, roleOf } from '../table/names';
import { findInteractions } from './edge-roles';
import type { Reading } from './format';

type Layout = NonNullable<ImportOptions['layout']>;

const readAs: Record<Layout, WayOut> = {
  edges: { label: 'read one edge a row', options: { layout: 'edges' } },
  matrix: { label: 'read it as an adjacency matrix', options: { layout: 'matrix' } },
  lists: { label: 'read each row as a node and its neighbours', options: { layout: 'lists' } },
  points: { label: 'join each row to its nearest neighbours', options: { layout: 'points' } },
};

/** What the rows of a table stand for. Refuses where two readings are about as likely. */
export function guessLayout(table: TableReading, { file, options }: Reading): Layout {
  const { header, sample, headerRow } = table;
  if (sample.length === 0)
    throw new Refusal(table.file, 'The table is empty: it has no rows of data.', { line: headerRow });
  if (options.layout) return options.layout;
  if (options.sourceColumn || options.targetColumn) return 'edges';
  if (options.neighbourColumns) return 'points';
  if (extensionOf(file) === 'adjlist' || namesWithColons(table)) return 'lists';
  if (headerRow > 0 && labelsMatrix({ cells: header }, sample)) return 'matrix';
  const [source] = findEndpoints(header) ?? [];
  if (source !== undefined && (roleOf(header[source]) === 'source' || !hasDecimals(table, source))) return 'edges';
  if (findInteractions(table) !== undefined) return 'edges';
  if (isBareMatrix(table)) return 'matrix';
  if (listsNodes(table)) return 'points';

  const refuse = (reason: string, ...layouts: Layout[]): never => {
    throw new Refusal(table.file, reason, { line: sample[0].line, waysOut: layouts.map((layout) => readAs[layout]) });
  };
  const widths = new Set(sample.map(({ cells }) => cells.length));
  if (
    headerRow === 0 &&
    widths.size > 2 &&
    header.length > 3 &&
    !sample.some(({ cells }) => cells[2]?.startsWith('{'))
  ) {
    refuse('The rows differ in length, so they may be edges or lists of neighbours.', 'lists', 'edges');
  }
  if (header.join().toLowerCase() === 'x,y' && isNumericColumn(table, 0) && isNumericColumn(table, 1)) {
    refuse('The columns x and y may be positions or the ends of edges.', 'points', 'edges');
  }
  const wide =
    header.length > 3 ||
    (header.length > 2 && headerRow > 0 && sample.length > 2 && findRole(header, 'weight') === undefined);
  const measured = wide && header.every((_, column) => column === 0 || isNumericColumn(table, column));
  if (measured && isDistinct(table, 0) && !isNumericColumn(table, 0)) {
    refuse('Each row has a name and numbers, but no column is named source or target.', 'points', 'matrix', 'edges');
  }
  return 'edges';
}

/** As in `a: b c`. */
function namesWithColons({ sample, headerRow }: TableReading): boolean {
  return headerRow === 0 && sample.every(({ cells }) => cells.every((cell, at) => cell.endsWith(':') === (at === 0)));
}

/** A square block of numbers. Up to four columns it could be a list of edges, so it must look like a graph's matrix. */
function isBareMatrix({ header, sample }: TableReading): boolean {
  const size = header.length;
  const square = sample.length === size || (size > sample.length && sample.length > HEAD_ROWS / 2);
  if (
    size < 2 ||
    !square ||
    !sample.every(({ cells }) => cells.length === size && cells.slice(0, 20).every(looksNumeric))
  )
    return false;
  const entry = ({ cells }: Row, column: number): number => parseNumber(cells[column].replace(',', '.'));
  const hollow = sample.every((row, at) => entry(row, at) === 0);
  const symmetric = sample.every((row, i) => sample.every((other, j) => entry(row, j) === entry(other, i)));
  return size > 3
    ? hollow || symmetric || (size > 4 && header[0] === '')
    : size === 3 && hollow && (symmetric || sample.some((row, at) => entry(row, (at + 1) % 3) === 0));
}

/** Whether each row describes one node. */
function listsNodes(table: TableReading): boolean {
  const { header } = table;
  const has = (role: Parameters<typeof findRole>[1]): boolean => findRole(header, role) !== undefined;
  if (has('latitude') && has('longitude')) return true;
  const [first, second] = [...header.keys()].filter((column) => !isRowNumberColumn(table, column));
  if (second === undefined) return true;
  if (
    has('x') &&
    has('y') &&
    (header.length > 2 || hasDecimals(table, first)) &&
    !(has('weight') && header.length === 3)
  )
    return true;
  if (roleOf(header[first]) === 'weight' || roleOf(header[second]) === 'weight')
    return has('id') && isDistinct(table, first);
  // Ids such as 1.1 and 1.2 recur from row to row, and measurements do not.
  const ends = new Set(cellsOf(table.sample, first));
  const linked = share(cellsOf(table.sample, second), (cell) => ends.has(cell)) > 0.2;
  if (hasDecimals(table, second) && !linked) return hasDecimals(table, first) || isDistinct(table, first);
  const described = ['label', 'name'].includes(roleOf(header[second]) ?? '') || /^name$/i.test(header[second]);
  const refers = header.some((name, column) => column > second && /(\b|_)id$|[a-z]Id$/.test(name));
  return !refers && roleOf(header[first]) === 'id' && isDistinct(table, first) && described;
}
