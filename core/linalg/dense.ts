import type { SparseVector } from './sparse';
import { dot, scale } from './vectors';

/** A matrix stored row after row. At most one of its sides may grow with the graph. */
export interface Dense {
  readonly rows: number;
  readonly columns: number;
  readonly values: Float64Array;
}

export function zeros(rows: number, columns: number): Dense {
  return { rows, columns, values: new Float64Array(rows * columns) };
}

export function asColumn(values: Float64Array): Dense {
  return { rows: values.length, columns: 1, values };
}

export function copyOf(matrix: Dense): Dense {
  return { ...matrix, values: matrix.values.slice() };
}

/** A view, which shares the matrix's numbers. */
export function rowAt({ columns, values }: Dense, row: number): Float64Array {
  return values.subarray(row * columns, (row + 1) * columns);
}

/** A view of some adjacent rows. */
export function stripOf({ columns, values }: Dense, top: number, bottom: number): Dense {
  return { rows: bottom - top, columns, values: values.subarray(top * columns, bottom * columns) };
}

export function rowsOf(matrix: Dense): Float64Array[] {
  return Array.from({ length: matrix.rows }, (_, row) => rowAt(matrix, row));
}

export function fromRows(rows: readonly ArrayLike<number>[], columns: number = rows[0].length): Dense {
  const matrix = zeros(rows.length, columns);
  rows.forEach((row, at) => matrix.values.set(row, at * columns));
  return matrix;
}

export function takeRows(matrix: Dense, rows: ArrayLike<number>): Dense {
  return fromRows(
    Array.from(rows, (row) => rowAt(matrix, row)),
    matrix.columns,
  );
}

type Range = readonly [start: number, end: number];

/** A copy of some adjacent rows and columns. */
export function part({ columns, values }: Dense, [top, bottom]: Range, [left, right]: Range): Dense {
  const copy = zeros(bottom - top, right - left);
  for (let row = top; row < bottom; row++)
    copy.values.set(values.subarray(row * columns + left, row * columns + right), (row - top) * copy.columns);
  return copy;
}

/** CA, for the matrix C that has these rows. */
export function combineRows(matrix: Dense, rows: readonly SparseVector[]): Dense {
  const { columns, values: from } = matrix;
  const combined = zeros(rows.length, columns);
  const to = combined.values;
  rows.forEach(({ indices, values }, row) => {
    for (let at = 0; at < indices.length; at++) {
      const [share, start] = [values[at], indices[at] * columns];
      for (let k = 0; k < columns; k++) to[row * columns + k] += share * from[start + k];
    }
  });
  return combined;
}

/** Rows move in runs, so that both matrices are read and written within the cache. */
const RUN = 32;

export function transposed({ rows, columns, values }: Dense): Dense {
  const turned = new Float64Array(values.length);
  for (let top = 0; top < rows; top += RUN) {
    const bottom = Math.min(rows, top + RUN);
    for (let column = 0; column < columns; column++) {
      for (let row = top; row < bottom; row++) turned[column * rows + row] = values[row * columns + column];
    }
  }
  return { rows: columns, columns: rows, values: turned };
}

/** The matrices side by side, each times its factor. */
export function joinColumns(parts: readonly Dense[], factors?: readonly number[]): Dense {
  const width = parts.reduce((total, { columns }) => total + columns, 0);
  const joined = zeros(parts[0].rows, width);
  let left = 0;
  parts.forEach(({ rows, columns, values }, part) => {
    const factor = factors?.[part] ?? 1;
    for (let row = 0; row < rows; row++) {
      for (let k = 0; k < columns; k++) joined.values[row * width + left + k] = factor * values[row * columns + k];
    }
    left += columns;
  });
  return joined;
}

export function columnMeans({ rows, columns, values }: Dense): Float64Array {
  const means = new Float64Array(columns);
  for (let row = 0; row < rows; row++) for (let k = 0; k < columns; k++) means[k] += values[row * columns + k];
  scale(means, 1 / Math.max(1, rows));
  return means;
}

export function squaredRowLengths({ rows, columns, values }: Dense): Float64Array {
  const squares = new Float64Array(rows);
  for (let row = 0; row < rows; row++) {
    let total = 0;
    for (let at = row * columns, end = at + columns; at < end; at++) total += values[at] * values[at];
    squares[row] = total;
  }
  return squares;
}

// The rest change the matrix in place, and return it.

export function addToRows(matrix: Dense, factor: number, shift: Float64Array): Dense {
  const { rows, columns, values } = matrix;
  for (let row = 0; row < rows; row++) for (let k = 0; k < columns; k++) values[row * columns + k] += factor * shift[k];
  return matrix;
}

export function scaleRows(matrix: Dense, factors: Float64Array): Dense {
  const { rows, columns, values } = matrix;
  for (let row = 0; row < rows; row++) for (let k = 0; k < columns; k++) values[row * columns + k] *= factors[row];
  return matrix;
}

export function scaleColumns(matrix: Dense, factors: ArrayLike<number>): Dense {
  const { rows, columns, values } = matrix;
  for (let row = 0; row < rows; row++) for (let k = 0; k < columns; k++) values[row * columns + k] *= factors[k];
  return matrix;
}

export function centre(matrix: Dense): Dense {
  return addToRows(matrix, -1, columnMeans(matrix));
}

/** A square this small, among numbers of about 1, is what rounding leaves of zero. */
const VANISHED = 1e-20;

/** Centres the columns, and gives the rows a mean square length of 1. A constant matrix becomes zero. */
export function standardise(matrix: Dense): Dense {
  const meanSquare = dot(centre(matrix).values, matrix.values) / matrix.rows;
  scale(matrix.values, meanSquare > VANISHED ? 1 / Math.sqrt(meanSquare) : 0);
  return matrix;
}

/** A row of zeros stays one. */
export function normaliseRows(matrix: Dense): Dense {
  return scaleRows(
    matrix,
    squaredRowLengths(matrix).map((square) => (square > VANISHED ? 1 / Math.sqrt(square) : 0)),
  );
}
