import { randomNormal, createRandom } from '../random';
import {
  addToRows,
  centre,
  columnMeans,
  fromRows,
  rowsOf,
  scaleColumns,
  takeRows,
  transposed,
  zeros,
  type Dense,
} from './dense';
import { symmetricEigenpairs } from './eigen/dense';
import type { Engine } from './engine';
import { sparseTimes, times, transposedTimes } from './products';
import { rowCount, rowOf, rowsFromVectors, transpose, type SparseRows } from './sparse';

/** The leading directions of this many rows are those of all, for a part of the work. */
const SAMPLED_ROWS = 8000;
/** A direction with this share of the largest one's variance is rounding. */
const NEGLIGIBLE = 1e-11;

/** All indices below `size` or, if they are more than `most`, that many spread by the golden section. */
export function evenSample(size: number, most: number): Int32Array {
  if (size <= most) return new Int32Array(size).map((_, at) => at);
  return new Int32Array(most).map((_, at) => Math.floor(((at + ((at * 0.6180339887498949) % 1)) * size) / most));
}

/** The largest eigenvalues of a small positive semidefinite matrix, descending, with their vectors as columns. */
export function leadingAxes(matrix: Dense, rank: number): { variances: number[]; axes: Dense } {
  const { values, vectors } = symmetricEigenpairs(rowsOf(matrix));
  const variances = values.reverse().filter((value, at) => at < rank && value > Math.max(0, NEGLIGIBLE * values[0]));
  return { variances, axes: transposed(fromRows(vectors.reverse().slice(0, variances.length), matrix.rows)) };
}

/** The rows along their leading axes, and the mean square along each. Centre the matrix first for principal components. */
export function rotateToLeading(engine: Engine, matrix: Dense, rank: number): { scores: Dense; variances: number[] } {
  const sample = matrix.rows > SAMPLED_ROWS ? takeRows(matrix, evenSample(matrix.rows, SAMPLED_ROWS)) : matrix;
  const { variances, axes } = leadingAxes(transposedTimes(engine, sample, sample), rank);
  return { scores: times(engine, matrix, axes), variances: variances.map((total) => total / sample.rows) };
}

/** An orthonormal basis of the columns' span. */
export function orthonormal(engine: Engine, matrix: Dense): Dense {
  const { variances, axes } = leadingAxes(transposedTimes(engine, matrix, matrix), matrix.columns);
  const lengths = variances.map((variance) => 1 / Math.sqrt(variance));
  return times(engine, matrix, scaleColumns(axes, lengths));
}

export function randomMatrix(rows: number, columns: number): Dense {
  const random = createRandom(0);
  const matrix = zeros(rows, columns);
  for (let at = 0; at < matrix.values.length; at++) matrix.values[at] = randomNormal(random);
  return matrix;
}

/** A matrix M, as MX or MᵀX. */
export type Mixing = (rows: Dense, transposed: boolean) => Dense;

/**
 * The leading principal components of a sparse matrix X with `width` columns, by randomised subspace iteration (Halko,
 * Martinsson and Tropp, 2011). The basis is kept on the side of the sampled rows, which is the shorter for texts. Given
 * `mix`, they are X's rows along the leading directions of MX.
 */
export function sparseComponents(engine: Engine, matrix: SparseRows, width: number, rank: number, mix?: Mixing): Dense {
  const sample = mix
    ? matrix
    : rowsFromVectors(Array.from(evenSample(rowCount(matrix), SAMPLED_ROWS), (row) => rowOf(matrix, row)));
  const turned = transpose(sample, width);
  const mixed: Mixing = mix ?? ((rows) => rows);
  const imageOf = (basis: Dense): { directions: Dense; image: Dense } => {
    const directions = sparseTimes(engine, turned, mix ? centre(mix(basis, true)) : basis);
    return { directions, image: sparseTimes(engine, sample, directions) };
  };
  let basis = centre(randomMatrix(rowCount(sample), Math.ceil(1.25 * rank)));
  for (let round = 0; round < 3; round++)
    basis = orthonormal(engine, centre(mixed(centre(imageOf(basis).image), false)));
  const { directions, image } = imageOf(basis);
  const { variances, axes } = leadingAxes(transposedTimes(engine, directions, directions), rank);
  scaleColumns(
    axes,
    variances.map((variance) => 1 / Math.sqrt(variance)),
  );
  const all = image.rows === rowCount(matrix) ? image : sparseTimes(engine, matrix, directions);
  return times(engine, addToRows(all, -1, columnMeans(image)), axes);
}
