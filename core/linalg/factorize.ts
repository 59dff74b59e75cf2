import { unmonitored, type Monitor } from '../monitor';
import { analyse } from './cholesky/analysis';
import { CholeskyFactor } from './cholesky/factor';
import { buildSymbolic, type Symbolic } from './cholesky/symbolic';
import { DirectSolver } from './direct-solver';
import type { Engine } from './engine';
import { IterativeSolver } from './iterative/iterative-solver';
import type { Solver } from './solver';
import type { Pattern, SymmetricMatrix } from './sparse';

/**
 * Exact results are worth about a minute on two cores, which is what selection takes at this many operations a factor.
 * Estimating is quicker than that on all graphs but meshes, and those reach the limit of memory first.
 */
const MOST_FLOPS = 300e9;
/** Selection works on two arrays of this many numbers, which must fit the kernels' 2 GiB. */
const MOST_ENTRIES = 110e6;
/** With the factor they are three, and may take half of the machine's memory. */
const MACHINE_BYTES_PER_ENTRY = 2 * 3 * 8;

const analyses = new WeakMap<Int32Array, Symbolic | undefined>();

/** The symbolic factor of a pattern, computed once. Nothing where the factor would pass the limits above. */
export function symbolicOf(engine: Engine, pattern: Pattern, monitor: Monitor = unmonitored): Symbolic | undefined {
  if (engine.neverFactor) return undefined;
  if (analyses.has(pattern.offsets)) return analyses.get(pattern.offsets);
  engine.expect(500 * pattern.indices.length);
  const analysis = analyse(engine, pattern, MOST_FLOPS, monitor);
  const mostEntries = Math.min(MOST_ENTRIES, engine.machineBytes / MACHINE_BYTES_PER_ENTRY);
  const fits = analysis && analysis.flops <= MOST_FLOPS && analysis.entries <= mostEntries;
  analyses.set(pattern.offsets, fits ? buildSymbolic(pattern, analysis.supernodes) : undefined);
  return analyses.get(pattern.offsets);
}

/** A direct solver where the factor fits, and an iterative one where it does not. `base` is a positive definite matrix that this one adds to on the diagonal. */
export function factorize(
  engine: Engine,
  matrix: SymmetricMatrix,
  monitor: Monitor = unmonitored,
  base: SymmetricMatrix = matrix,
): Solver {
  const symbolic = symbolicOf(engine, matrix, monitor);
  if (!symbolic) return IterativeSolver.create(engine, matrix, base, monitor);
  return new DirectSolver(CholeskyFactor.compute(engine, symbolic, matrix, monitor));
}
