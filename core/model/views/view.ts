import { combineRows, fromRows, rowAt, rowsOf, transposed, zeros, type Dense } from '../../linalg/dense';
import type { Engine } from '../../linalg/engine';
import { BLOCK } from '../../linalg/kernels/constants';
import { times, transposedTimes } from '../../linalg/products';
import { addSparse, sparseDot, type SparseVector } from '../../linalg/sparse';
import type { Monitor } from '../../monitor';
import { rowKey } from '../measurements';
import type { TermWeights } from '../../features/text';

/** What a view looks at. docs/inference.md has the kernel of each. */
export type ViewKind =
  | 'field'
  | 'position'
  | 'broad'
  | 'place'
  | 'column'
  | 'columns'
  | 'columnsAround'
  | 'text'
  | 'textAround'
  | 'size'
  | 'words'
  | 'title';

export interface ViewInfo {
  readonly kind: ViewKind;
  /** In the analyst's words. Views with one title are shown as one. */
  readonly title: string;
  /** Its weight before any answer, for a kernel whose typical variance is 1. */
  readonly usualWeight: number;
}

/** One term of the covariance K = Σ wⱼKⱼ + w₀I: a way in which two nodes can be alike. C stands for the given rows. */
export interface View extends ViewInfo {
  /** Φ, where K = ΦΦᵀ + diag(gaps). */
  readonly features?: Dense;
  /** The variance that a node has alone: where its value is missing. */
  readonly gaps?: Float64Array;
  /** The points between which a radial kernel measures distance. */
  readonly points?: Dense;
  /** For a view of the nodes' own texts. */
  readonly text?: { readonly terms: TermWeights; of(node: number): string };
  /** CKCᵀ, without the gaps. */
  among(rows: readonly SparseVector[], monitor: Monitor): Dense;
  /** KCᵀA, without the gaps: a row for each node, or for each of the rows `at`. */
  spread(rows: readonly SparseVector[], coefficients: Dense, monitor: Monitor, at?: readonly SparseVector[]): Dense;
}

export function featureView(engine: Engine, info: Omit<View, 'among' | 'spread'>, features: Dense): View {
  return {
    ...info,
    features,
    among(rows) {
      const seen = combineRows(features, rows);
      return times(engine, seen, transposed(seen));
    },
    spread: (rows, coefficients, _, at) =>
      times(
        engine,
        at ? combineRows(features, at) : features,
        transposedTimes(engine, combineRows(features, rows), coefficients),
      ),
  };
}

/** Overwrites each column x with Kx. */
export type Operator = (columns: readonly Float64Array[], monitor: Monitor) => void;

/** Visits K rowᵀ for each row. `use` must not keep its column. */
export function eachColumn(
  apply: Operator,
  size: number,
  rows: readonly SparseVector[],
  monitor: Monitor,
  use: (column: Float64Array, at: number) => void,
): void {
  const block = rowsOf(zeros(Math.min(BLOCK, rows.length), size));
  for (let first = 0; first < rows.length; first += BLOCK) {
    monitor.checkpoint();
    const columns = block.slice(0, rows.length - first);
    columns.forEach((column, k) => addSparse(column.fill(0), 1, rows[first + k]));
    apply(columns, monitor);
    columns.forEach((column, k) => use(column, first + k));
  }
}

/** A view that is known by what it does. It remembers its last block, so that a further answer costs one product. */
export function operatorView(info: ViewInfo, size: number, apply: Operator): View {
  let last = { places: new Map<string, number>(), block: zeros(0, 0) };
  return {
    ...info,
    among(rows, monitor) {
      const keys = rows.map(rowKey);
      const former = keys.map((key) => last.places.get(key) ?? -1);
      const block = fromRows(
        former.map((from) => {
          const known = from < 0 ? undefined : rowAt(last.block, from);
          return former.map((to) => known?.[to] ?? 0);
        }),
        rows.length,
      );
      const fresh = [...rows.keys()].filter((at) => former[at] < 0);
      eachColumn(
        apply,
        size,
        fresh.map((at) => rows[at]),
        monitor,
        (column, k) => {
          rows.forEach((row, j) => {
            block.values[fresh[k] * rows.length + j] = block.values[j * rows.length + fresh[k]] = sparseDot(
              row,
              column,
            );
          });
        },
      );
      // A sample of the rows must not drive the rest out.
      if (fresh.length > 0) last = { places: new Map(keys.map((key, at) => [key, at])), block };
      return block;
    },
    spread(rows, coefficients, monitor, wanted) {
      const result = zeros(coefficients.columns, size);
      const columns = rowsOf(result);
      columns.forEach((column, k) => {
        for (let at = 0; at < rows.length; at++)
          addSparse(column, coefficients.values[at * columns.length + k], rows[at]);
      });
      apply(columns, monitor);
      if (!wanted) return transposed(result);
      const seen = zeros(columns.length, wanted.length);
      columns.forEach((column, k) =>
        wanted.forEach((row, at) => (seen.values[k * wanted.length + at] = sparseDot(row, column))),
      );
      return transposed(seen);
    },
  };
}

/** The diagonal of C diag(gaps) Cᵀ at one row. Without gaps, that of CCᵀ. */
export function ownVariance({ indices, values }: SparseVector, gaps?: Float64Array): number {
  let total = 0;
  for (let at = 0; at < indices.length; at++) total += values[at] ** 2 * (gaps ? gaps[indices[at]] : 1);
  return total;
}
