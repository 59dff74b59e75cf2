import { SondeError } from '../../errors';
import type { Monitor } from '../../monitor';
import { ADVANCE, APPLY, BLOCK, REDIRECT } from '../kernels/constants';
import { pivotsOf } from './sampled-factor';
import { diagonalOf, kernelArrays, type OuterProduct, type System } from './system';

/** A task's four vectors then fit the second-level cache. */
const ROWS_PER_TASK = 512;
const MOST_ITERATIONS = 20_000;

/** The step lengths α and the ratios β of one column's iterations, which define its Lanczos matrix. */
export interface Recurrence {
  readonly alphas: number[];
  readonly betas: number[];
}

export interface Iteration {
  /** By how much each preconditioned residual must fall. */
  readonly tolerance: number;
  /** Returns after this many steps, converged or not. */
  readonly giveUpAfter?: number;
  /** Preconditions by the diagonal even if the system has a factor. */
  readonly plain?: boolean;
}

/** Overwrites up to BLOCK columns b with A⁻¹b. */
export function conjugateGradients(
  system: System,
  columns: readonly Float64Array[],
  { tolerance, giveUpAfter, plain }: Iteration,
  monitor: Monitor,
): Recurrence[] {
  const { engine, matrix } = system;
  const { arena } = engine;
  const factor = plain ? undefined : system.factor;
  const size = matrix.diagonal.length;
  const taskCount = Math.ceil(size / ROWS_PER_TASK);
  const lengths = [size * BLOCK, size * BLOCK, size * BLOCK, size * BLOCK, BLOCK, taskCount * BLOCK];
  const leases = [size, size, ...lengths];
  using entries = system.entries.hold();
  using workspace = engine.zeros(leases.reduce((total, length) => total + length + BLOCK, 0));
  let next = workspace.address;
  const arrays = leases.map((length) => {
    const array = arena.numbers({ ...workspace, address: next }, length);
    next += 8 * BLOCK * Math.ceil(length / BLOCK);
    return array;
  });
  const [diagonal, scaling, x, r, p, ap, coefficients, sums] = arrays;
  next = entries.address;
  const addresses = kernelArrays(system).map(({ byteLength }) => (next += byteLength) - byteLength);
  const words = [size, ROWS_PER_TASK, Number(!!factor), ...addresses, ...arrays.map(({ byteOffset }) => byteOffset)];
  using structure = arena.lease(4 * words.length);
  arena.integers(structure, words.length).set(words);
  diagonal.set(matrix.diagonal);
  const pivots = factor ? pivotsOf(factor, { ...matrix, diagonal: diagonalOf(system) }) : diagonalOf(system);
  pivots.forEach((pivot, row) => (scaling[row] = 1 / pivot));
  columns.forEach((column, lane) => {
    for (let row = 0; row < size; row++) r[row * BLOCK + lane] = column[row];
  });

  const step = (kind: number): number[] => {
    const operands = [structure.address, 0, 0, 0, 0] as const;
    const nanoseconds = 10 * size + (kind === APPLY ? 3 * matrix.indices.length : 0);
    engine.run({ kind, taskCount, operands, scratchBytes: 0, nanoseconds }, monitor);
    const totals = new Array<number>(BLOCK).fill(0);
    for (let at = 0; at < sums.length; at++) totals[at % BLOCK] += sums[at];
    return totals;
  };
  const advance = (): number[] => {
    const plainResiduals = step(ADVANCE);
    if (!factor) return plainResiduals;
    engine.kernels.precondition(structure.address);
    return Array.from(sums.subarray(0, BLOCK));
  };
  const recurrences = columns.map((): Recurrence => ({ alphas: [], betas: [] }));
  // With α = 0, advancing only measures the residual.
  let residuals = advance();
  const goals = residuals.map((residual) => tolerance ** 2 * residual);
  for (let iteration = 0; residuals.some((residual, lane) => residual > goals[lane]); iteration++) {
    if (iteration === giveUpAfter) break;
    const isActive = residuals.map((residual, lane) => residual > goals[lane]);
    step(REDIRECT);
    const curvatures = step(APPLY);
    for (const outerProduct of system.outerProducts) applyOuterProduct(outerProduct, p, ap, curvatures);
    if (iteration === MOST_ITERATIONS || curvatures.some((curvature, lane) => isActive[lane] && !(curvature > 0))) {
      throw new SondeError('ill-posed', 'The prior is too close to singular for a graph this large. Add a ridge.');
    }
    isActive.forEach((active, lane) => (coefficients[lane] = active ? residuals[lane] / curvatures[lane] : 0));
    const after = advance();
    recurrences.forEach(({ alphas, betas }, lane) => {
      if (!isActive[lane]) return;
      alphas.push(coefficients[lane]);
      coefficients[lane] = after[lane] / residuals[lane];
      betas.push(coefficients[lane]);
    });
    residuals = after;
  }
  columns.forEach((column, lane) => {
    for (let row = 0; row < size; row++) column[row] = x[row * BLOCK + lane];
  });
  return recurrences;
}

function applyOuterProduct(
  { vector, weight }: OuterProduct,
  p: Float64Array,
  ap: Float64Array,
  curvatures: number[],
): void {
  const { indices, values } = vector;
  for (let lane = 0; lane < BLOCK; lane++) {
    let seen = 0;
    for (let at = 0; at < indices.length; at++) seen += values[at] * p[indices[at] * BLOCK + lane];
    for (let at = 0; at < indices.length; at++) ap[indices[at] * BLOCK + lane] += weight * seen * values[at];
    curvatures[lane] += weight * seen * seen;
  }
}
