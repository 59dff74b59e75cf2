import { OF_FORMS, type Solver } from '../../linalg/solver';
import { sparseDot } from '../../linalg/sparse';
import { sampleRows, type Observation } from '../../model/measurements';
import { eachColumn } from '../../model/views/view';
import type { Monitor } from '../../monitor';

/** How many observations get a solve of their own where the diagonal of Σ cannot give their leverage. */
const MOST_SOLVES = { exact: 256, iterative: 48 };

/**
 * Each observation's weight in its own fitted value, row Σ rowᵀ / variance; its leave-one-out residual is the plain one
 * over 1 − leverage. Where each would need a solve, only a sample has one. `variances` is diag Σ.
 */
export function leveragesOf(
  posterior: Solver,
  observations: readonly Observation[],
  variances: Float64Array,
  monitor: Monitor,
): (number | undefined)[] {
  const rows = observations.map(({ row }) => row);
  if (posterior.exact && rows.every(({ indices }) => indices.length === 1)) {
    return observations.map(({ row, variance }) => (row.values[0] ** 2 * variances[row.indices[0]]) / variance);
  }
  const leverages = rows.map((): number | undefined => undefined);
  const sample = sampleRows(rows, MOST_SOLVES[posterior.exact ? 'exact' : 'iterative']);
  eachColumn(
    (columns) => posterior.solve(columns, monitor, OF_FORMS),
    posterior.size,
    sample.map((at) => rows[at]),
    monitor,
    (column, k) => {
      const { row, variance } = observations[sample[k]];
      leverages[sample[k]] = sparseDot(row, column) / variance;
    },
  );
  return leverages;
}
