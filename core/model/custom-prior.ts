import { SondeError } from '../errors';
import { NotPositiveDefinite } from '../linalg/cholesky/factor';
import type { Engine } from '../linalg/engine';
import { factorize } from '../linalg/factorize';
import {
  fromTriplets,
  hasNoPositiveLinks,
  multiply,
  rowCount,
  type SparseRows,
  type SymmetricMatrix,
} from '../linalg/sparse';
import { dot, scale, unitVector } from '../linalg/vectors';

/** Files hold about this many digits, so a smaller relative difference is rounding. */
const TOLERANCE = 1e-9;

export interface CheckedPrior {
  readonly matrix: SymmetricMatrix;
  /** No off-diagonal entry is positive, so the guarantee of greedy selection applies. */
  readonly stieltjes: boolean;
}

/** Accepts an Ω₀ that is symmetric and positive semidefinite with rank ≥ n − 1, and otherwise names what is wrong. */
export function checkPriorMatrix(engine: Engine, entries: SparseRows, ids: readonly string[]): CheckedPrior {
  const matrix = toSymmetric(entries, ids);
  try {
    findNullVector(engine, matrix);
  } catch (error) {
    if (!(error instanceof NotPositiveDefinite)) throw error;
    throw new SondeError(
      'invalid-input',
      `The prior matrix has no positive pivot at node "${ids[error.row]}". It must be positive semidefinite with ` +
        'rank at least n − 1: check the signs in that row, or raise the diagonal.',
    );
  }
  return { matrix, stieltjes: hasNoPositiveLinks(matrix) };
}

/** Ω + κ e eᵀ at one node, with κ of the size of the diagonal there. */
function grounded(matrix: SymmetricMatrix, node: number): { matrix: SymmetricMatrix; spring: number } {
  const diagonal = matrix.diagonal.slice();
  const spring = Math.abs(diagonal[node]) || 1;
  diagonal[node] += spring;
  return { matrix: { ...matrix, diagonal }, spring };
}

/**
 * The unit null vector of a matrix of rank n − 1, or nothing if it is positive definite. With G the inverse of the
 * matrix grounded at v, ΩGe_v = (1 − κ G_vv) e_v: that factor is zero if Ω is singular, and negative if indefinite.
 */
export function findNullVector(engine: Engine, matrix: SymmetricMatrix): Float64Array | undefined {
  const node = weakestNode(engine, matrix);
  if (node === undefined) return undefined;
  const { matrix: held, spring } = grounded(matrix, node);
  using solver = factorize(engine, held);
  const vector = unitVector(solver.size, node);
  solver.solve([vector]);
  if (1 - spring * vector[node] < -TOLERANCE * solver.size) throw new NotPositiveDefinite(node);
  scale(vector, 1 / Math.sqrt(dot(vector, vector)));
  return vector;
}

/** Where the null vector is not zero. Rounding can hide a zero pivot, so inverse iteration looks for one. */
function weakestNode(engine: Engine, matrix: SymmetricMatrix): number | undefined {
  try {
    using solver = factorize(engine, matrix);
    const vector = matrix.diagonal.map((entry, node) => entry * (1.5 + Math.sin(node)));
    solver.solve([vector]);
    const energy = dot(vector, multiply(matrix, vector));
    const size = vector.reduce((total, value, node) => total + matrix.diagonal[node] * value ** 2, 0);
    return energy > 1e-13 * size ? undefined : largestEntry(vector);
  } catch (error) {
    if (error instanceof NotPositiveDefinite) return error.row;
    throw error;
  }
}

export function largestEntry(vector: Float64Array): number {
  return vector.reduce((best, value, node) => (Math.abs(value) > Math.abs(vector[best]) ? node : best), 0);
}

/** Gathers each entry with its mirror image twice: as their mean, and as their difference, which must vanish. */
function toSymmetric(entries: SparseRows, ids: readonly string[]): SymmetricMatrix {
  const size = ids.length;
  if (rowCount(entries) !== size) {
    throw new SondeError('invalid-input', `The prior matrix has ${rowCount(entries)} rows, for ${size} nodes.`);
  }
  const diagonal = new Float64Array(size);
  const [rows, columns, halves, differences]: number[][] = [[], [], [], []];
  for (let row = 0; row < size; row++) {
    for (let at = entries.offsets[row]; at < entries.offsets[row + 1]; at++) {
      const [column, value] = [entries.indices[at], entries.values[at]];
      if (column === row) diagonal[row] = value;
      if (column === row || value === 0) continue;
      rows.push(row, column);
      columns.push(column, row);
      halves.push(value / 2, value / 2);
      differences.push(value / 2, -value / 2);
    }
  }
  const mean = fromTriplets(size, size, { rows, columns, values: halves });
  const skew = fromTriplets(size, size, { rows, columns, values: differences }).values;
  const at = skew.findIndex((half, entry) => Math.abs(half) > TOLERANCE * Math.abs(mean.values[entry]));
  if (at < 0) return { ...mean, diagonal };
  const [row, column] = [ids[mean.offsets.findIndex((offset) => offset > at) - 1], ids[mean.indices[at]]];
  const [here, there] = [1, -1].map((sign) => Number((mean.values[at] + sign * skew[at]).toPrecision(12)));
  throw new SondeError(
    'invalid-input',
    `The prior matrix is not symmetric: row "${row}", column "${column}" holds ${here}, and its mirror image ` +
      `${there}. Give both triangles, with equal entries.`,
  );
}
