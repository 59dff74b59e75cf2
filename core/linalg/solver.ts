import type { Monitor } from '../monitor';
import type { Engine } from './engine';
import type { SparseRows, SparseVector } from './sparse';
import type { Forecast } from './timing';

/** The tolerance for an x = A⁻¹v of which only vᵀx is used. Conjugate gradients leave that with the square of x's error. */
export const OF_FORMS = 1e-5;

/** d = diag CA⁻¹Cᵀ and q = diag CA⁻¹WA⁻¹Cᵀ, for a diagonal W. C is I unless it was given. */
export interface Diagonals {
  d: Float64Array;
  q: Float64Array;
  /** tr WA⁻¹ */
  trace: number;
}

/**
 * A positive definite matrix A, ready to be solved with. It holds kernel memory that the garbage collector cannot
 * see, so whoever makes or forks one disposes of it: `using solver = …`.
 */
export interface Solver extends Disposable {
  readonly engine: Engine;
  readonly size: number;
  /** False when A was too large to factor: solves are then iterative, and diagonals are estimates. */
  readonly exact: boolean;
  /** The memory that a fork takes once it is changed. */
  readonly bytes: number;
  readonly forecast: Forecast;
  /**
   * Overwrites each column b with A⁻¹b. Eight or more columns in one call cost far less each than one alone.
   * An iterative solver stops at a relative error of about `tolerance`.
   */
  solve(columns: readonly Float64Array[], monitor?: Monitor, tolerance?: number): void;
  /** A += weight · vvᵀ, for weight > 0. A single node, or the two ends of an edge, costs at most one solve, which a known `column` A⁻¹v may save. */
  addOuterProduct(vector: SparseVector, weight: number, column?: Float64Array): void;
  /** diag A⁻¹, for about twice the work of factoring. */
  inverseDiagonal(monitor?: Monitor): Float64Array;
  /** Both diagonals, for about eight times the work of factoring. W defaults to I. A row of C that is no node or edge costs up to a solve. */
  diagonals(weights?: Float64Array, monitor?: Monitor, rows?: SparseRows): Diagonals;
  /** An independent copy. It shares memory with this one until either changes. */
  fork(): Solver;
}
