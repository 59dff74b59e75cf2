import { parseNumber } from '../../number-text';
import { formatCount } from '../../numbers';
import { looksNumeric, waysToRead, ZERO } from '../numbers';
import { Refusal } from '../problems';
import { quote, type TableReading } from '../report';
import { isNumericColumn } from '../table/columns';
import { HEAD_ROWS } from '../table/grid';
import { labelsMatrix } from '../table/header';
import { findEndpoints, headingsOf, suggests } from '../table/names';
import type { TableSource } from '../table/table';
import type { Reading } from './format';

const valueOf = (cell = ''): number => parseNumber(cell.replace(',', '.'));

/** Names on both sides, or a bare block of numbers. A narrow block could be edges, so it must look like a matrix. */
export function isMatrix({ header, headerRow, sample }: TableReading): boolean {
  if (headerRow > 0 && labelsMatrix({ cells: header }, sample)) return true;
  const size = header.length;
  if (size < 3 || (headerRow > 0 && findEndpoints(header))) return false;
  if (!sample.every(({ cells }) => cells.length === size && cells.slice(0, 20).every(looksNumeric))) return false;
  if (headerRow === 0 && sample.length > 2 && sample.every(({ cells }) => cells.every((cell) => /^[01]$/.test(cell))))
    return true;
  if (sample.length !== size && (size < sample.length || sample.length < HEAD_ROWS / 2)) return false;
  const entry = (row: number, column: number): number => valueOf(sample[row].cells[column]);
  const hollow = sample.every((_, at) => entry(at, at) === 0);
  const symmetric = sample.every((_, i) => sample.every((_, j) => entry(i, j) === entry(j, i)));
  if (size === 3) return hollow && (symmetric || sample.some((_, at) => entry(at, (at + 1) % 3) === 0));
  return hollow || symmetric || (size > 4 && headerRow === 0);
}

/** An adjacency matrix, with or without names. Rows and columns with different names make a bipartite graph. */
export function readMatrixRows(table: TableSource, reading: Reading): void {
  const { header, headerRow, sample } = table;
  const { draft } = reading;
  const named =
    !isNumericColumn(table, 0) || (headerRow > 0 && (header[0] === '' || labelsMatrix({ cells: header }, sample)));
  const margin = Number(named);
  const width = header.length - margin;
  const weights = draft.edgeColumn((draft.weightName = 'Matrix entries'), table.numbers);
  draft.holdsDistances = holdsDistances(table, margin, reading);
  // Until every row has been seen, an edge's ends are its row and its column.
  const rows: { name: string; line: number }[] = [];
  table.scan((cells, line) => {
    if (named && !cells[0]) return table.badRows.add({ cells, line }, 'The row has no name.');
    const first = draft.edgeCount;
    for (let column = margin; column < cells.length; column++) {
      const text = cells[column];
      // A dash marks an empty cell, most often on the diagonal.
      if (
        text === '0' ||
        ZERO.test(text) ||
        (/^([-–—x]|NA|NaN)$/.test(text) && (column - margin === rows.length || header[column] === cells[0]))
      )
        continue;
      if (
        column < header.length &&
        (weights.trySet(draft.edgeCount, text, line) || reading.options.weights === 'ignore')
      ) {
        draft.addEdge(rows.length, column - margin, line);
        continue;
      }
      table.badRows.add(
        { cells, line },
        `The entry ${quote(text)} is not a number, or is in no column.`,
        waysToRead(text),
      );
      weights.forget((draft.edgeCount = first));
      break;
    }
    rows.push({ name: named ? cells[0] : '', line });
  });

  const square = rows.length === width;
  const spelt = new Map(rows.flatMap(({ name }) => headingsOf(name).map((spelling) => [spelling, name] as const)));
  const own = new Set(rows.map(({ name }) => name));
  const columnNames = header.slice(margin).map((name, at) => {
    if (name) return own.has(name) ? name : (spelt.get(name) ?? name);
    return square ? rows[at].name || String(at + 1) : `c${at + 1}`;
  });
  const columns = columnNames.map((name) => draft.declare(name, headerRow));
  const rowNodes = rows.map(({ name, line }, at) => {
    const id = name || (square ? columnNames[at] : `r${at + 1}`);
    return draft.find(id) ?? draft.declare(id, line);
  });
  const corner = sample.slice(0, Math.min(width, 20)).map(({ cells }) => cells.slice(margin));
  const mirrored =
    corner.length > 2 &&
    rows.length < width &&
    corner.every((row, i) => corner.every((other, j) => row[j] === other[i]));
  if (!square && table.badRows.lines.size === 0 && (draft.ids.length === width || mirrored)) {
    const reason = `The matrix has ${formatCount(width, 'column')} but ${formatCount(rows.length, 'row')}, so it is truncated or not an adjacency matrix.`;
    throw new Refusal(table.file, reason);
  }
  if (!square && !named) table.notices.warn('The matrix is not square, so its rows and columns are two kinds of node.');
  for (let edge = 0; edge < draft.edgeCount; edge++) {
    draft.sources[edge] = rowNodes[draft.sources[edge]];
    draft.targets[edge] = columns[draft.targets[edge]];
  }
}

/** Distances fill a matrix but for its diagonal, and no detour is much shorter than the direct way. Strengths may too. */
function holdsDistances(table: TableSource, margin: number, { options }: Reading): boolean {
  const block = table.sample.slice(0, 30).map(({ cells }) => cells.slice(margin, margin + 30).map(valueOf));
  const entry = (i: number, j: number): number => block[i][j] || block[j]?.[i] || 0;
  const pairs = block.flatMap((_, i) => block.slice(0, i).map((_, j) => [i, j]));
  const filled = pairs.map(([i, j]) => entry(i, j)).filter((value) => value > 0);
  if (options.weights || filled.length < 0.9 * pairs.length || new Set(filled).size < 2) return false;
  if ([table.header[0], table.sheet ?? '', table.file.replace(/\.\w+$/, '')].some((name) => suggests(name, 'distance')))
    return true;
  const isShortest = ([i, j]: number[]): boolean =>
    block.every((_, k) => k === i || k === j || entry(i, j) <= 1.1 * (entry(i, k) + entry(k, j)));
  if (
    block.length < 4 ||
    block.some((_, at) => entry(at, at) > 0) ||
    pairs.filter(isShortest).length < 0.9 * pairs.length
  )
    return false;
  throw new Refusal(table.file, 'The entries look like distances, where a small number means alike.', {
    waysOut: [
      { label: 'read them as distances', options: { weights: 'distance' } },
      { label: 'read them as strengths', options: { weights: 'strength' } },
    ],
  });
}

/** Each row is a node followed by its neighbours. */
export function readListRows(table: TableSource, { draft }: Reading): void {
  draft.weightName = null;
  table.scan((cells, line) => {
    if (cells[0] === '') return table.badRows.add({ cells, line }, 'The row does not start with a node.');
    const source = draft.node(cells[0].replace(/:$/, ''), line);
    for (const id of cells.slice(1)) if (id !== '') draft.addEdge(source, draft.node(id, line), line);
  });
}
