import type { Monitor } from '../monitor';
import { BLOCK } from './kernels/constants';
import type { Solver } from './solver';
import { toDense, type SparseVector } from './sparse';

/** Visits A⁻¹v for each of `count` vectors, holding one block of columns at a time. */
export function forEachSolution(
  solver: Pick<Solver, 'size' | 'solve'>,
  vectors: { readonly count: number; at(index: number): SparseVector },
  monitor: Monitor,
  visit: (solution: Float64Array, index: number) => void,
): void {
  for (let first = 0; first < vectors.count; first += BLOCK) {
    const length = Math.min(BLOCK, vectors.count - first);
    const columns = Array.from({ length }, (_, lane) => toDense(vectors.at(first + lane), solver.size));
    solver.solve(columns, monitor);
    columns.forEach((column, lane) => visit(column, first + lane));
  }
}
