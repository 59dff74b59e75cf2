import type { Monitor } from '../monitor';
import type { Solver } from './solver';

/** Columns solved in one call: enough to share the passes over the factor, few enough for a million nodes. */
const SOLVE_BLOCK = 16;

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
