import type { Monitor } from '../../monitor';
import type { Engine } from '../engine';
import { factorize } from '../factorize';
import { multiply, type SymmetricMatrix } from '../sparse';
import { addScaled, scale } from '../vectors';
import { projectOut } from './basis';
import type { Eigenpairs } from './dense';
import { largestEigenpairs, type Operator } from './lanczos';

/** A positive definite matrix, or a semidefinite one with its only null vector, of unit length. */
export interface Semidefinite {
  readonly matrix: SymmetricMatrix;
  readonly nullVector?: Float64Array;
}

export interface PseudoInverse extends Operator, Disposable {
  readonly exact: boolean;
}

/**
 * A⁺, from one factor. Adding to one diagonal entry makes a singular A regular and, for b at right angles to the
 * null vector, gives a solution of Ax = b that vanishes at that entry. A⁺b is that solution less its null part.
 */
export function pseudoInverse(engine: Engine, { matrix, nullVector }: Semidefinite, monitor: Monitor): PseudoInverse {
  const diagonal = matrix.diagonal.slice();
  if (nullVector) {
    const ground = nullVector.reduce((best, entry, i) => (Math.abs(entry) > Math.abs(nullVector[best]) ? i : best), 0);
    diagonal[ground] += diagonal[ground] || 1;
  }
  const nullSpace = nullVector ? [nullVector] : [];
  const solver = factorize(engine, { ...matrix, diagonal }, monitor);
  return {
    size: solver.size,
    exact: solver.exact,
    apply(b) {
      const x = b.slice();
      projectOut(nullSpace, x);
      solver.solve([x], monitor);
      projectOut(nullSpace, x);
      return x;
    },
    [Symbol.dispose]: () => solver[Symbol.dispose](),
  };
}

/** The `count` lowest eigenpairs, ascending: the largest of the inverse, which lie far apart. */
export function lowestEigenpairs(engine: Engine, problem: Semidefinite, count: number, monitor: Monitor): Eigenpairs {
  const without = problem.nullVector ? [problem.nullVector] : [];
  const known = { values: without.map(() => 0), vectors: without };
  if (count === without.length) return known;

  using inverse = pseudoInverse(engine, problem, monitor);
  // Where no factor fits, a solve is hundreds of products, and Lanczos makes better use of those itself.
  const bound = normBound(problem.matrix);
  const operator = inverse.exact ? inverse : reflected(problem.matrix, bound);
  const { values, vectors } = largestEigenpairs(operator, count - without.length, { without, monitor });
  return {
    values: [...known.values, ...values.map((value) => (inverse.exact ? 1 / value : bound - value))],
    vectors: [...known.vectors, ...vectors],
  };
}

/** bound · I − A */
function reflected(matrix: SymmetricMatrix, bound: number): Operator {
  return {
    size: matrix.diagonal.length,
    apply(x) {
      const product = multiply(matrix, x);
      scale(product, -1);
      addScaled(product, bound, x);
      return product;
    },
  };
}

/** Gershgorin's bound on the largest eigenvalue. */
function normBound({ offsets, values, diagonal }: SymmetricMatrix): number {
  let bound = 0;
  for (let row = 0; row < diagonal.length; row++) {
    let total = diagonal[row];
    for (let at = offsets[row]; at < offsets[row + 1]; at++) total += Math.abs(values[at]);
    bound = Math.max(bound, total);
  }
  return bound;
}
