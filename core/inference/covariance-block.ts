import { CholeskyDecomposition, Matrix } from 'ml-matrix';
import { solveEach } from '../linalg/columns';
import type { Solver } from '../linalg/solver';
import { addSparse, sparseDot, type SparseVector } from '../linalg/sparse';
import type { Model } from '../model/model';
import type { Monitor } from '../monitor';
import { groundedPrior } from '../model/grounding';
import { rowKey } from './rows';
import type { Evidence, ValueData } from './value-solution';

/** CΩ₀⁻¹Cᵀ for a short list of rows. A row that was in the previous list costs nothing, any other one solve. */
export class CovarianceBlock implements Disposable {
  private prior?: Solver;
  private positions = new Map<string, number>();
  private block = new Matrix(0, 0);

  constructor(private readonly model: Model) {}

  solver(monitor: Monitor): Solver {
    return (this.prior ??= groundedPrior(this.model, monitor));
  }

  of(rows: readonly SparseVector[], monitor: Monitor): Matrix {
    const keys = rows.map(rowKey);
    const former = keys.map((key) => this.positions.get(key));
    const block = new Matrix(rows.length, rows.length);
    former.forEach((from, i) => {
      if (from !== undefined) former.forEach((to, j) => to !== undefined && block.set(i, j, this.block.get(from, to)));
    });
    solveEach(
      this.solver(monitor),
      [...rows.keys()].filter((i) => former[i] === undefined),
      {
        fill: (column, i) => addSparse(column, 1, rows[i]),
        use(column, i) {
          rows.forEach((row, j) => {
            const covariance = sparseDot(row, column);
            block.set(i, j, covariance).set(j, i, covariance);
          });
        },
      },
      monitor,
    );
    this.positions = new Map(keys.map((key, i) => [key, i]));
    return (this.block = block);
  }

  [Symbol.dispose](): void {
    this.prior?.[Symbol.dispose]();
  }
}

/** The evidence from the dense V = block + ratio · R; undefined where rounding has made V indefinite. */
export function evidenceFromBlock(block: Matrix, data: ValueData, ratio: number): Evidence | undefined {
  const covariance = block.clone();
  data.relativeNoise.forEach((noise, at) => covariance.set(at, at, block.get(at, at) + ratio * noise));
  const cholesky = new CholeskyDecomposition(covariance);
  if (!cholesky.isPositiveDefinite()) return undefined;
  const sides = new Matrix([data.values, data.exposures]);
  const [[squares, cross], [, information]] = sides.mmul(cholesky.solve(sides.transpose())).to2DArray();
  const hasLevel = information > 0;
  const pivots = cholesky.lowerTriangularMatrix.diag();
  return {
    logDeterminant: pivots.reduce((total, pivot) => total + 2 * Math.log(pivot), Math.log(hasLevel ? information : 1)),
    misfit: Math.max(0, hasLevel ? squares - cross ** 2 / information : squares),
    freedom: block.rows - Number(hasLevel),
  };
}
