import { unmonitored, type Monitor } from '../monitor';
import { CholeskyFactor } from './cholesky/factor';
import { findSupernodes } from './cholesky/supernodes';
import { buildSymbolic, predictCost, type Symbolic } from './cholesky/symbolic';
import { DirectSolver } from './direct-solver';
import type { Engine } from './engine';
import { IterativeSolver } from './iterative/iterative-solver';
import { minimumFillOrder } from './ordering/minimum-fill';
import type { Solver } from './solver';
import type { Pattern, SymmetricMatrix } from './sparse';

/** Selection takes nine times the factor's operations: about a minute on two cores at this limit. */
const MOST_FLOPS = 300e9;
/** Selection holds three arrays of this many numbers, which must fit the kernels' 2 GiB wherever the first lies. */
const MOST_ENTRIES = 60e6;

const analyses = new WeakMap<Int32Array, Symbolic | undefined>();

/** The symbolic factor of a pattern, computed once. Nothing where the factor would pass the limits above. */
export function symbolicOf(engine: Engine, pattern: Pattern, monitor: Monitor = unmonitored): Symbolic | undefined {
  if (engine.neverFactor) return undefined;
  if (analyses.has(pattern.offsets)) return analyses.get(pattern.offsets);
  engine.expect(500 * pattern.indices.length);
  const order = minimumFillOrder(pattern, MOST_FLOPS, monitor);
  const supernodes = order && findSupernodes(pattern, order);
  const cost = supernodes && predictCost(supernodes);
  monitor.checkpoint();
  const fits = cost && cost.flops <= MOST_FLOPS && cost.entries <= MOST_ENTRIES;
  analyses.set(pattern.offsets, fits ? buildSymbolic(pattern, supernodes) : undefined);
  return analyses.get(pattern.offsets);
}

/** A direct solver where the factor fits, and an iterative one where it does not. */
export function factorize(engine: Engine, matrix: SymmetricMatrix, monitor: Monitor = unmonitored): Solver {
  const symbolic = symbolicOf(engine, matrix, monitor);
  if (!symbolic) return IterativeSolver.create(engine, matrix, monitor);
  return new DirectSolver(CholeskyFactor.compute(engine, symbolic, matrix, monitor));
}
