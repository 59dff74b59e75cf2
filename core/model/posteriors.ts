import { SondeError } from '../errors';
import type { Engine } from '../linalg/engine';
import { factorize, isFactored } from '../linalg/factorize';
import type { Solver } from '../linalg/solver';
import { sparseDot, type SparseVector, type SymmetricMatrix } from '../linalg/sparse';
import type { Monitor } from '../monitor';
import { assemble } from './assemble';
import { isSameObservation, type Observation } from './measurements';

/** Up to this many new observations, updating a kept factor beats factoring again. */
const MOST_UPDATES = 12;
/** A second factor is kept only while factors are smaller than this. */
const SMALL_FACTOR_BYTES = 64 * 2 ** 20;

interface Kept {
  readonly observations: readonly Observation[];
  /** The prior's path under the patience that it was made with. */
  readonly factored: boolean;
  readonly solver: Solver;
}

/** Factors of Ω₀ with observations added. The latest are kept, since an analyst's list grows by one at a time. */
export class Posteriors implements Disposable {
  private kept: Kept[] = [];

  constructor(
    private readonly engine: Engine,
    private readonly precision: SymmetricMatrix,
    private readonly nullVector: Float64Array | undefined,
  ) {}

  get(observations: readonly Observation[], monitor: Monitor, patience?: number): Solver {
    const factored = isFactored(this.engine, this.precision, monitor, patience);
    const [start] = this.kept
      .filter((kept) => kept.factored === factored && startsWith(observations, kept.observations))
      .sort((a, b) => b.observations.length - a.observations.length);
    const added = observations.slice(start?.observations.length);
    if (start && added.length === 0) return start.solver.fork();
    const extend = start && added.length <= MOST_UPDATES;
    const solver = extend ? addAll(start.solver.fork(), added, monitor) : this.factor(observations, monitor, patience);
    // The bare prior is what the goal *classes* and every new plan start from.
    const spare = solver.bytes < SMALL_FACTOR_BYTES && this.kept.find((kept) => kept.observations.length === 0);
    const keep = observations.length === 0 && solver.bytes < SMALL_FACTOR_BYTES ? this.kept[0] : spare;
    for (const kept of this.kept) if (kept !== keep) kept.solver[Symbol.dispose]();
    this.kept = [{ observations: [...observations], factored, solver }, ...(keep ? [keep] : [])];
    return solver.fork();
  }

  [Symbol.dispose](): void {
    for (const { solver } of this.kept.splice(0)) solver[Symbol.dispose]();
  }

  private factor(observations: readonly Observation[], monitor: Monitor, patience?: number): Solver {
    const { engine, precision, nullVector } = this;
    const pivotal = nullVector && pivotalObservation(observations, nullVector);
    const factored = isFactored(engine, precision, monitor, patience);
    const { matrix, rest } = assemble(precision, observations, pivotal, factored);
    const base = !nullVector && matrix.values === precision.values ? precision : matrix;
    return addAll(factorize(engine, matrix, monitor, base, patience), rest, monitor);
  }
}

/** Whether the measurement depends on the level that a singular prior leaves free. */
export function seesLevel(row: SparseVector, nullVector: Float64Array): boolean {
  let size = 0;
  for (let at = 0; at < row.indices.length; at++) size += Math.abs(row.values[at] * nullVector[row.indices[at]]);
  return Math.abs(sparseDot(row, nullVector)) > 1e-9 * Math.max(size, 1e-3 / nullVector.length);
}

/** The sparsest observation that makes a singular prior regular. */
function pivotalObservation(observations: readonly Observation[], nullVector: Float64Array): Observation {
  const seeing = observations.filter(({ row }) => seesLevel(row, nullVector));
  if (seeing.length === 0) {
    throw new SondeError(
      'ill-posed',
      'The prior leaves the overall level free, and no measurement fixes it. Set an anchor above 0, or measure a node.',
    );
  }
  return seeing.reduce((best, next) => (next.row.indices.length < best.row.indices.length ? next : best));
}

export function startsWith(list: readonly Observation[], prefix: readonly Observation[]): boolean {
  return prefix.length <= list.length && prefix.every((observation, at) => isSameObservation(observation, list[at]));
}

function addAll(solver: Solver, observations: readonly Observation[], monitor: Monitor): Solver {
  try {
    for (const { row, variance } of observations) {
      monitor.checkpoint();
      solver.addOuterProduct(row, 1 / variance);
    }
    return solver;
  } catch (error) {
    solver[Symbol.dispose]();
    throw error;
  }
}
