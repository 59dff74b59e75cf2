import type { Solver } from '../linalg/solver';
import type { SparseVector } from '../linalg/sparse';
import type { Monitor } from '../monitor';

/** Columns solved in one call: enough to share the passes over the factor, few enough for a million nodes. */
const SOLVE_BLOCK = 16;

/** Equal for equal rows only. */
export function rowKey({ indices, values }: SparseVector): string {
  if (indices.length === 1) return `${indices[0]}:${values[0]}`;
  return `${Array.from(indices).join()}:${Array.from(values).join()}`;
}

/** Solves for one right-hand side an item, a block at a time. `fill` gets zeros; `use` must not keep its column. */
export function solveEach<Item>(
  solver: Solver,
  items: readonly Item[],
  steps: { fill(column: Float64Array, item: Item): void; use(column: Float64Array, item: Item, at: number): void },
  monitor: Monitor,
): void {
  const block = Array.from({ length: Math.min(SOLVE_BLOCK, items.length) }, () => new Float64Array(solver.size));
  for (let first = 0; first < items.length; first += SOLVE_BLOCK) {
    const columns = block.slice(0, items.length - first);
    columns.forEach((column, k) => steps.fill(column.fill(0), items[first + k]));
    solver.solve(columns, monitor);
    columns.forEach((column, k) => {
      monitor.checkpoint();
      steps.use(column, items[first + k], first + k);
    });
  }
}

/** A fixed pseudo-random rank in [0, 1), for samples that do not depend on the order of the input. */
export function scramble(index: number): number {
  const word = Math.imul(index + 1, 0x9e3779b1);
  return (Math.imul(word ^ (word >>> 15), 0x85ebca6b) >>> 0) / 2 ** 32;
}

/** The positions of at most `most` of the rows, chosen by their content. */
export function sampleRows(rows: readonly SparseVector[], most: number): number[] {
  const all = [...rows.keys()];
  if (rows.length <= most) return all;
  const ranks = rows.map(({ indices }) => scramble(indices[0] + 7919 * indices[indices.length - 1]));
  return all.sort((a, b) => ranks[a] - ranks[b]).slice(0, most);
}
