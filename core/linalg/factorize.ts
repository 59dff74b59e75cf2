import { unmonitored, type Monitor } from '../monitor';
import { analyse, type Analysis } from './cholesky/analysis';
import { rootToPassOver } from './cholesky/dense-root';
import { CholeskyFactor } from './cholesky/factor';
import { factorForecast, factoringSeconds, FACTORS_A_PLAN, STAGES } from './cholesky/forecast';
import { buildSymbolic, type Symbolic } from './cholesky/symbolic';
import { DirectSolver } from './direct-solver';
import type { Engine } from './engine';
import { iterativeForecast, IterativeSolver } from './iterative/iterative-solver';
import type { Solver } from './solver';
import { hasNoPositiveLinks, type Pattern, type SymmetricMatrix } from './sparse';
import type { Forecast } from './timing';
import { sum } from './vectors';

/** Exact results are worth this long on one core, about a minute on two. Past that the quicker path is taken. */
const PATIENCE_SECONDS = 135;
/** That of work which estimates serve as well, such as a plan that claims no optimum. */
export const SHORT_PATIENCE_SECONDS = 10;
/** A usual estimated plan costs as much as this many picks with a sampled factor: more on a mesh, less on a social graph. */
const USUAL_PICKS = 25;
/** Selection works on two arrays of this many numbers, which must fit the kernels' 2 GiB. */
const MOST_ENTRIES = 110e6;
/** With the factor they are three, and may take half of the machine's memory. */
const MACHINE_BYTES_PER_ENTRY = 2 * 3 * 8;
/** Nearly all work needs a factor and a copy of it. More than this could push other factors out of the kernels' memory. */
const MOST_TOUCHED = 64e6;

const analyses = new WeakMap<Int32Array, Analysis | undefined>();
const symbolics = new WeakMap<Int32Array, Symbolic>();

/** What a pattern's factor costs, computed once. Nothing where it would pass the limits above. */
export function analysisOf(engine: Engine, pattern: Pattern, monitor: Monitor): Analysis | undefined {
  if (engine.neverFactor) return undefined;
  if (!analyses.has(pattern.offsets)) {
    engine.expect(500 * pattern.indices.length);
    const flopLimit = mostFlops(pattern, PATIENCE_SECONDS);
    const analysis = analyse(engine, pattern, flopLimit, monitor);
    const mostEntries = Math.min(MOST_ENTRIES, engine.machineBytes / MACHINE_BYTES_PER_ENTRY);
    const fits = analysis && analysis.flops <= flopLimit && analysis.entries <= mostEntries;
    analyses.set(pattern.offsets, fits ? analysis : undefined);
  }
  return analyses.get(pattern.offsets);
}

/** The symbolic factor of such a pattern, likewise. */
export function symbolicOf(engine: Engine, pattern: Pattern, monitor: Monitor = unmonitored): Symbolic | undefined {
  const analysis = analysisOf(engine, pattern, monitor);
  if (analysis && !symbolics.has(pattern.offsets)) {
    const build = (): void => void symbolics.set(pattern.offsets, buildSymbolic(pattern, analysis.supernodes));
    engine.whileTouching(Math.min(2 * analysis.entries, MOST_TOUCHED), build);
  }
  return analysis && symbolics.get(pattern.offsets);
}

/** The one rule for the path: a plan's exact gains may take the `patience`, or as long as estimated ones would. */
function mostFlops(pattern: Pattern, patience: number): number {
  const { stages, pick } = iterativeForecast(pattern, 'withFactor');
  const estimating = sum(stages.map(([, seconds]) => seconds)) + USUAL_PICKS * pick;
  return Math.max(patience, estimating) / factoringSeconds(FACTORS_A_PLAN);
}

/** Whether the matrix takes the exact path, for a caller who waits that many seconds of one core for exact gains. */
export function isFactored(
  engine: Engine,
  matrix: SymmetricMatrix,
  monitor: Monitor,
  patience: number = PATIENCE_SECONDS,
): boolean {
  const analysis = analysisOf(engine, matrix, monitor);
  return !!analysis && (analysis.flops <= mostFlops(matrix, patience) || !hasNoPositiveLinks(matrix));
}

/** That of the solver for a matrix, with the factoring as its first stage. Nothing where it would not be factored. */
export function forecastOf(
  engine: Engine,
  matrix: SymmetricMatrix,
  monitor: Monitor,
  patience?: number,
): Forecast | undefined {
  if (!isFactored(engine, matrix, monitor, patience)) return undefined;
  const symbolic = symbolicOf(engine, matrix)!;
  const { stages, pick } = factorForecast(symbolic, rootToPassOver(engine, symbolic));
  return { stages: [[STAGES.factor, factoringSeconds(symbolic.flops)], ...stages], pick };
}

/** A direct solver where the factor fits, and an iterative one where it does not. `base` is a positive definite matrix that this one adds to on the diagonal. */
export function factorize(
  engine: Engine,
  matrix: SymmetricMatrix,
  monitor: Monitor = unmonitored,
  base: SymmetricMatrix = matrix,
  patience?: number,
): Solver {
  if (!isFactored(engine, matrix, monitor, patience)) return IterativeSolver.create(engine, matrix, base, monitor);
  return new DirectSolver(CholeskyFactor.compute(engine, symbolicOf(engine, matrix)!, matrix, monitor));
}
