import { looksNumeric, meansMissing } from '../numbers';
import { Refusal } from '../problems';
import type { Row } from '../report';
import { cellsOf, commentTest, commonest, filledCells, HEAD_ROWS, share, startsAsComment, type Grid } from './grid';
import { findEndpoints, headingsOf, isColumnName, plainName, roleOf, suggests } from './names';

export interface HeaderHints {
  /** Recognises the ids of the graph. A row that holds one is data. */
  readonly isId?: (cell: string) => boolean;
  /** So many lines at the top are neither header nor data. */
  readonly skipLines?: number;
}

export interface Heading {
  /** Absent if the table has no header. */
  readonly header?: Row;
  /** The line where the data start. */
  readonly firstLine: number;
}

/** Titles and export details are looked for in this many rows. */
const TITLE_ROWS = 30;

const UNMISTAKABLE = [
  ['source', 'target'],
  ['from', 'to'],
  ['id', 'label'],
];

/** Finds the header below any titles and comments, or finds that there is none. */
export function findHeading(grid: Grid, headerRow: number | undefined, hints: HeaderHints): Heading {
  const head = grid.head.filter(({ line }) => line > (hints.skipLines ?? 0));
  const comments = leadingComments({ ...grid, head });
  const rows = withoutSentences(head.slice(comments.length), grid, hints);
  if (headerRow) return headedBy(chosenHeader(grid, headerRow), grid);
  if (rows.length === 0) return { firstLine: Infinity };
  const start = firstTableRow(rows, hints);
  if (headerRow === 0) return { firstLine: rows[start].line };
  const body = rows.slice(start + 1);
  if (isHeader(rows[start], body, hints)) return headedBy(rows[start], grid);
  const header = comments.map(uncommented).findLast((row) => namesAllColumns(row, rows[start]));
  return { header, firstLine: rows[start].line };
}

function chosenHeader({ head, origin }: Grid, line: number): Row {
  const row = head.find((row) => row.line === line);
  if (row) return startsAsComment(row.cells[0]) && origin.separator === 'space' ? uncommented(row) : row;
  const waysOut = [{ label: 'read the table without a header', options: { headerRow: 0 } }];
  throw new Refusal(origin.file, 'The line chosen as the header is empty.', { line, waysOut });
}

/** In a CSV file a first row such as `#cycling,#running` is data, while `# made by…` is a comment. */
function leadingComments({ head, origin }: Grid): readonly Row[] {
  const whitespace = origin.separator === 'space' || origin.separator === 'tab';
  const isComment = commentTest(head);
  const end = head.findIndex(({ cells }, at) => {
    if (!isComment(cells[0])) return true;
    if (cells[0] === '#' && cells.length > 1 && origin.separator !== 'space') return at === 0; // a column of row numbers
    return !whitespace && cells.length > 1 && !/^[#%]+\s/.test(cells[0]);
  });
  return end < 0 ? head : head.slice(0, end);
}

/** Where spaces separate cells, a title falls into cells too. It has words where the list has numbers, or more of them. */
function withoutSentences(rows: readonly Row[], grid: Grid, { isId }: HeaderHints): readonly Row[] {
  if (grid.origin.separator !== 'space') return rows;
  const width = commonest(rows.map(({ cells }) => cells.length));
  const body = rows.slice(rows.findIndex(({ cells }) => cells.length === width));
  if (body.length < 2 || share(body, ({ cells }) => cells.length === width) < 0.8) return rows;
  const numbered = share(body.slice(1), ({ cells }) => cells.slice(0, 2).every(looksNumeric)) === 1;
  const isSentence = (row: Row): boolean => {
    const { cells, line } = row;
    const mayBeHeader = cells.length === width - 1 && (grid.startsQuoted(line) || cells.every(isColumnName));
    if (cells.length === width || mayBeHeader || findEndpoints(cells) || cells.some((cell) => isId?.(cell)))
      return false;
    return (numbered || cells.length > width) && cells.slice(0, 2).some(isWord) && !recurs(row, body);
  };
  return rows.slice(rows.findIndex((row) => !isSentence(row)));
}

function uncommented({ line, cells }: Row): Row {
  const first = cells[0].replace(/^[#%]+\s*/, '');
  return { line, cells: first === '' ? cells.slice(1) : [first, ...cells.slice(1)] };
}

/** Whether a comment such as `# source target weight` is the header. */
function namesAllColumns({ cells }: Row, firstRow: Row): boolean {
  return cells.length === firstRow.cells.length && cells.filter(isColumnName).length >= Math.min(2, cells.length);
}

function firstTableRow(rows: readonly Row[], hints: HeaderHints): number {
  const width = commonest(rows.map((row) => filledCells(row).length));
  const top = rows.slice(0, TITLE_ROWS);
  // "ID" is also Idaho, in a row that has its numbers where the one above has.
  const outline = (row?: Row): string => row?.cells.map(looksNumeric).join() ?? '';
  const continues = (at: number): boolean =>
    outline(top[at]).includes('true') && outline(top[at]) === outline(top[at - 1]);
  const named = top.findIndex(
    (row, at) =>
      namesRoles(row, width) &&
      !continues(at) &&
      !(at === 1 && continues(2) && top[0].cells.length === row.cells.length) &&
      !recurs(row, rows.slice(at + 1)),
  );
  if (named < 0 && namesGroups(rows, hints)) return 1;
  if (top[0].cells[0] === 'id' && top[0].cells.length >= width) return 0;
  if (named >= 0 && top.slice(0, named).every((row) => !isLikeData(row, rows.slice(named + 1)))) return named;
  if (width < 2) return 0;
  const wide = top.findIndex((row) => filledCells(row).length >= width);
  const setApart = wide > 0 && top[wide].line > top[wide - 1].line + 1;
  if (setApart && isHeader(top[wide], rows.slice(wide + 1), hints)) return wide;
  // A lone cell that looks like the ids below it is a node without edges.
  const isLoneId = (row: Row): boolean =>
    looksNumeric(row.cells[0]) || row.cells[0].length === 1 || recurs(row, rows.slice(Math.max(1, wide)));
  const isTitle = (row: Row): boolean =>
    !isLoneId(row) &&
    filledCells(row).length < 2 &&
    row.cells.length !== width &&
    !row.cells.some((cell) => hints.isId?.(cell));
  return Math.max(
    0,
    top.findIndex((row) => !isTitle(row)),
  );
}

/** Whether the first row, with gaps in it, names groups of the columns that the second row names. */
function namesGroups([first, second, ...body]: readonly Row[], hints: HeaderHints): boolean {
  if (!second || filledCells(first).length >= filledCells(second).length || !filledCells(first).every(isWord))
    return false;
  return second.cells.filter(isColumnName).length >= 2 && !isLikeData(first, body) && isHeader(second, body, hints);
}

function namesRoles({ cells }: Row, width: number): boolean {
  if (cells.length < Math.min(width, 2)) return false;
  const names = cells.filter(isColumnName);
  if (names.length >= 2) return findEndpoints(cells) !== undefined || names.some((name) => roleOf(name) === 'id');
  return cells.length >= width && names.some((name) => /^id$/i.test(name));
}

/** Whether a row above the supposed header shares an id with the rows below it. */
function isLikeData(row: Row, body: readonly Row[]): boolean {
  return row.cells.length > 1 && recurs({ ...row, cells: row.cells.slice(0, 2) }, body);
}

/** Whether the row's first texts appear again among the ids below it, if only with other numbers, as node1 in node7. */
function recurs({ cells }: Row, body: readonly Row[]): boolean {
  const names = cells.map(plainName);
  if (UNMISTAKABLE.some((pair) => pair.every((name) => names.includes(name)))) return false;
  const shape = (cell = ''): string => cell.replace(/\d+/g, '0');
  const shapes = new Set(
    cells
      .slice(0, 2)
      .filter((cell) => cell !== '' && !looksNumeric(cell))
      .map(shape),
  );
  const others = body.filter((row) => row.cells[0] !== cells[0] || row.cells[1] !== cells[1]);
  return others.some((row) => shapes.has(shape(row.cells[0])) || shapes.has(shape(row.cells[1])));
}

/** The tests run from the surest sign to the weakest. */
function isHeader(row: Row, body: readonly Row[], { isId }: HeaderHints): boolean {
  const { cells } = row;
  const standsOutAt = (cell: string, column: number): boolean => standsOut(cell, cellsOf(body, column));
  if (cells[0] === 'id' && cells.length > 1 && !cells.some(looksNumeric)) return true;
  if (labelsMatrix(row, body) || isWrittenByPandas(cells, body)) return true;
  if (cells.some((cell, column) => isColumnName(cell) && standsOutAt(cell, column))) return true;
  if (isId && body.some((below) => below.cells.some(isId))) {
    const column = commonest(body.map((below) => below.cells.findIndex(isId)).filter((column) => column >= 0));
    if (isId(cells[column] ?? '')) return false;
    if (!cells.some(looksNumeric) && !sharesValue(row, body) && !recurs(row, body)) return true;
  }
  if (recurs(row, body)) return false;
  // A wide table may have years among its column names. In a narrow one, a number makes the row data.
  if (cells.some(standsOutAt) && (cells.length > 3 || !cells.some(looksNumeric))) return true;
  if (cells.some(looksNumeric)) return false;
  const names = cells.filter(isColumnName);
  return names.length >= Math.min(2, cells.length) || names.some(roleOf) || isShortPair(cells, body);
}

/** Its index has an empty heading, and columns without names are headed 0, 1, 2… */
function isWrittenByPandas(cells: readonly string[], body: readonly Row[]): boolean {
  if (body.length === 0) return false;
  if (cells[0] === '') return cells.length > 2 && body.every((below) => below.cells[0] !== '');
  return cells.every((cell, column) => cell === String(column)) && share(cellsOf(body, 0), looksNumeric) === 0;
}

function sharesValue({ cells }: Row, body: readonly Row[]): boolean {
  return cells.some(
    (cell, column) => cell !== '' && body.some((row) => row.cells[column] === cell && row.cells[0] !== cells[0]),
  );
}

/** `u,v` above ids that are longer than a letter, or R's `V1,V2` and the like above ids without digits. */
function isShortPair(cells: readonly string[], body: readonly Row[]): boolean {
  const pair = cells.slice(0, 2).join();
  const ids = [...cellsOf(body, 0), ...cellsOf(body, 1)];
  if (/^(u,v|i,j|s,t|x,y)$/i.test(pair)) return share(ids, (id) => id.length > 1) === 1;
  return /^(\D+)1,\1[2]$/.test(pair) && share(ids, (id) => !/\d/.test(id)) === 1;
}

/** Neither a number, with or without a unit, nor what stands in for one. */
function isWord(cell: string): boolean {
  return !meansMissing(cell) && !/^[-+~<>≈$€£.\s]*\p{Nd}|^#[A-Z]|^[+-]?inf(inity)?$/iu.test(cell);
}

/** Whether a cell is a word above numbers, or has no digit above ids that all have one, or names the texts below. */
function standsOut(cell: string, below: readonly string[]): boolean {
  if (!isWord(cell) || below.length === 0) return false;
  const values = below.filter((value) => !meansMissing(value) && value !== cell);
  if (share(values, looksNumeric) > 0.6) return true;
  if (!cell.includes(' ') && suggests(cell, 'prose')) return share(values, (value) => value.includes(' ')) > 0.6;
  return (
    below.length > 2 && !/\d/.test(cell) && !below.includes(cell) && share(values, (value) => /[\d@]/.test(value)) === 1
  );
}

/** Whether the row names the columns of a square matrix whose rows start with the same names. */
export function labelsMatrix({ cells }: Pick<Row, 'cells'>, body: readonly Row[]): boolean {
  const names = new Set(cells);
  const isNamed = ({ cells: [name] }: Row): boolean => headingsOf(name).some((spelling) => names.has(spelling));
  const corner = body.length > 0 && isNamed(body[0]) && cells[0] !== body[0].cells[0];
  if (body.length < 2 || cells.length < body.length || new Set(cellsOf(body, 0)).size < body.length) return false;
  if (cells[0] !== '' && body.length < Math.min(cells.length - 1, HEAD_ROWS - TITLE_ROWS)) return false;
  if (cells.every(looksNumeric) || !(corner || cells[0] === body[0].cells[0])) return false;
  const values = body.flatMap((row) => row.cells.slice(1, 20)).filter((cell) => !meansMissing(cell));
  return body.every(isNamed) && share(values, looksNumeric) > 0.6;
}

/** R's write.table gives the row names no heading, which leaves the header one cell short. */
function headedBy(header: Row, grid: Grid): Heading {
  const body = grid.head.filter(({ line }) => line > header.line);
  const first = cellsOf(body, 0);
  const oneShort = share(body, ({ cells }) => cells.length === header.cells.length + 1) >= 0.5;
  const counted = first.every((cell) => /^\d+$/.test(cell));
  const rowNames =
    oneShort &&
    new Set(first).size === body.length &&
    (labelsMatrix(header, body) ||
      (grid.startsQuoted(body[0].line) && (counted || roleOf(header.cells[0]) === undefined)) ||
      (counted && share(cellsOf(body, 1), looksNumeric) === 0));
  return { header: rowNames ? { ...header, cells: ['', ...header.cells] } : header, firstLine: header.line + 1 };
}
