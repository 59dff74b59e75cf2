import { SondeError } from '../../errors';
import type { Monitor } from '../../monitor';
import type { System } from './system';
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
  const { alphas, betas } = workspace;
  let residuals = workspace.start(columns);
  const goals = residuals.map((residual) => tolerance ** 2 * residual);
  for (let iteration = 0; ; iteration++) {
    // NaN must not pass for converged.
    const isActive = residuals.map((residual, lane) => !(residual <= goals[lane]));
    if (!isActive.includes(true) || iteration === giveUpAfter) {
      workspace.unload(columns);
      return iteration;
    }
    const curvatures = workspace.redirect();
    if (iteration === MOST_ITERATIONS || curvatures.some((curvature, lane) => isActive[lane] && !(curvature > 0))) {
      throw new SondeError('ill-posed', 'The prior is too close to singular for a graph this large. Add a ridge.');
    }
    alphas.set(isActive.map((active, lane) => (active ? residuals[lane] / curvatures[lane] : 0)));
    const after = workspace.advance();
    betas.set(isActive.map((active, lane) => (active ? after[lane] / residuals[lane] : 0)));
    residuals = after;
  }
}
