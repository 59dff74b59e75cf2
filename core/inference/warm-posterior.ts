import { solveEach } from '../linalg/columns';
import { addSparse, sparseDot } from '../linalg/sparse';
import type { Solver } from '../linalg/solver';
import { isSameObservation, type Observation } from '../model/measurements';
import type { Model } from '../model/model';
import type { Monitor } from '../monitor';
import { rowKey, sampleRows } from './rows';

/** Beyond about one new observation for each megabyte of the factor, factoring afresh is cheaper than updating. */
const MOST_UPDATES = { least: 12, perByte: 2 ** -20, most: 120 };
/** How many observations get a solve of their own where the diagonal of Σ cannot give their leverage. */
const MOST_LEVERAGE_SOLVES = { exact: 256, iterative: 48 };

/** The posterior for a list of observations that mostly grows by one, with the diagonal of its covariance Σ. */
export class WarmPosterior implements Disposable {
  private solver?: Solver;
  private observations: readonly Observation[] = [];
  private diagonal?: Float64Array;
  private solvedLeverages?: Map<string, number>;

  constructor(private readonly model: Model) {}

  get count(): number {
    return this.observations.length;
  }

  /** The solver for these observations. It stays this object's, and holds until the next call. */
  update(observations: readonly Observation[], monitor: Monitor): Solver {
    const added = this.solver && addedTo(this.observations, observations);
    try {
      const worthwhile = Math.min(MOST_UPDATES.most, MOST_UPDATES.perByte * (this.solver?.bytes ?? 0));
      if (added && added.length <= Math.max(MOST_UPDATES.least, worthwhile))
        for (const each of added) this.add(each, monitor);
      else {
        this[Symbol.dispose]();
        this.solver = this.model.posterior(observations, monitor);
      }
    } catch (error) {
      // A cancelled update leaves the solver between two lists.
      this[Symbol.dispose]();
      throw error;
    }
    this.observations = observations;
    return this.solver!;
  }

  /** diag Σ, not to be changed. */
  variances(monitor: Monitor): Float64Array {
    return (this.diagonal ??= this.solver!.inverseDiagonal(monitor));
  }

  /**
   * Each observation's weight in its own fitted value, row Σ rowᵀ / variance; its leave-one-out residual is the plain
   * one over 1 − leverage. Where each would need a solve, only a sample has one.
   */
  leverages(monitor: Monitor): (number | undefined)[] {
    const { observations } = this;
    const solver = this.solver!;
    const worthDiagonal = this.diagonal || observations.length > MOST_LEVERAGE_SOLVES.exact;
    if (solver.exact && worthDiagonal && observations.every(({ row }) => row.indices.length === 1)) {
      this.solvedLeverages = undefined;
      const diagonal = this.variances(monitor);
      return observations.map(({ row, variance }) => (row.values[0] ** 2 * diagonal[row.indices[0]]) / variance);
    }
    const rows = observations.map(({ row }) => row);
    const sample = sampleRows(rows, MOST_LEVERAGE_SOLVES[solver.exact ? 'exact' : 'iterative']);
    const known = (this.solvedLeverages ??= new Map());
    const leverages = new Array<number | undefined>(rows.length).fill(undefined);
    solveEach(
      solver,
      sample.map((at) => rows[at]).filter((row) => !known.has(rowKey(row))),
      {
        fill: (column, row) => addSparse(column, 1, row),
        use: (column, row) => known.set(rowKey(row), sparseDot(row, column)),
      },
      monitor,
    );
    for (const at of sample) leverages[at] = known.get(rowKey(rows[at]))! / observations[at].variance;
    return leverages;
  }

  [Symbol.dispose](): void {
    this.solver?.[Symbol.dispose]();
    this.solver = this.diagonal = this.solvedLeverages = undefined;
  }

  /** Σ −= ccᵀ / (variance + row · c), with c = Σ rowᵀ. */
  private add({ row, variance }: Observation, monitor: Monitor): void {
    const solver = this.solver!;
    // Estimated diagonals would come to depend on the order in which the answers arrived.
    if (!solver.exact) this.diagonal = undefined;
    const { diagonal, solvedLeverages } = this;
    if (diagonal || solvedLeverages) {
      const column = new Float64Array(solver.size);
      addSparse(column, 1, row);
      solver.solve([column], monitor);
      const total = variance + sparseDot(row, column);
      if (diagonal) {
        for (let node = 0; node < column.length; node++) diagonal[node] -= column[node] ** 2 / total;
        // The observed node's own variance has just cancelled nearly all its digits.
        if (row.indices.length === 1)
          diagonal[row.indices[0]] = (column[row.indices[0]] / row.values[0]) * (variance / total);
      }
      if (solvedLeverages) this.solvedLeverages = this.downdated(solvedLeverages, column, total);
    }
    solver.addOuterProduct(row, 1 / variance);
  }

  private downdated(known: Map<string, number>, column: Float64Array, total: number): Map<string, number> {
    const updated = new Map<string, number>();
    for (const { row } of this.observations) {
      const key = rowKey(row);
      if (known.has(key)) updated.set(key, known.get(key)! - sparseDot(row, column) ** 2 / total);
    }
    return updated;
  }
}

/** What `after` has beyond `before`, in any order; undefined if it lacks any of `before`. */
function addedTo(before: readonly Observation[], after: readonly Observation[]): Observation[] | undefined {
  if (after.length < before.length) return undefined;
  let shared = 0;
  while (shared < before.length && isSameObservation(before[shared], after[shared])) shared++;
  const keyOf = ({ row, variance }: Observation): string => `${rowKey(row)}/${variance}`;
  const missing = new Map<string, number>();
  for (const key of before.slice(shared).map(keyOf)) missing.set(key, (missing.get(key) ?? 0) + 1);
  const added = after.slice(shared).filter((observation) => {
    const key = keyOf(observation);
    const count = missing.get(key) ?? 0;
    if (count > 0) missing.set(key, count - 1);
    return count === 0;
  });
  return added.length === after.length - before.length ? added : undefined;
}
