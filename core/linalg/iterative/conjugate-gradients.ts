import { SondeError } from '../../errors';
import type { Monitor } from '../../monitor';
import { ADVANCE, APPLY, BLOCK, REDIRECT } from '../kernels/constants';
import { sparseDot } from '../sparse';
import { sum } from '../vectors';
import type { OuterProduct, System } from './system';
import { Workspace, type RightHandSides } from './workspace';

const MOST_ITERATIONS = 20_000;

export interface Iteration {
  /** By how much each preconditioned residual must fall. */
  readonly tolerance: number;
  /** Returns after this many steps, converged or not. */
  readonly giveUpAfter?: number;
}

/** Overwrites each column b with A⁻¹b. Returns the number of iterations. */
export function conjugateGradients(
  system: System,
  columns: RightHandSides,
  { tolerance, giveUpAfter }: Iteration,
  monitor: Monitor,
): number {
  using workspace = new Workspace(system, monitor);
  const { p, ap, alphas, betas, levels } = workspace;
  workspace.load(columns);
  const { level, outerProducts } = system;
  const seen = level ? outerProducts.map(({ vector, weight }) => weight * sparseDot(vector, level) ** 2) : [];
  const levelEnergy = system.levelEnergy + sum(seen);

  /** Returns rᵀM⁻¹r. */
  const advance = (): number[] => {
    const [squares, alongLevel] = workspace.step(ADVANCE);
    if (system.factor) return workspace.precondition();
    levels.set(alongLevel.map((along) => along / levelEnergy));
    return squares.map((square, lane) => square + levels[lane] * alongLevel[lane]);
  };
  // With α = 0, advancing only measures the residual.
  let residuals = advance();
  const goals = residuals.map((residual) => tolerance ** 2 * residual);
  for (let iteration = 0; ; iteration++) {
    const isActive = residuals.map((residual, lane) => residual > goals[lane]);
    workspace.step(REDIRECT);
    if (!isActive.includes(true) || iteration === giveUpAfter) {
      workspace.unload(columns);
      return iteration;
    }
    const [curvatures] = workspace.step(APPLY);
    for (const outerProduct of outerProducts) applyOuterProduct(outerProduct, p, ap, curvatures);
    if (iteration === MOST_ITERATIONS || curvatures.some((curvature, lane) => isActive[lane] && !(curvature > 0))) {
      throw new SondeError('ill-posed', 'The prior is too close to singular for a graph this large. Add a ridge.');
    }
    alphas.set(isActive.map((active, lane) => (active ? residuals[lane] / curvatures[lane] : 0)));
    const after = advance();
    betas.set(isActive.map((active, lane) => (active ? after[lane] / residuals[lane] : 0)));
    residuals = after;
  }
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
