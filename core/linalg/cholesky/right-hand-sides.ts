import type { Engine } from '../engine';
import { NON_ZEROS, VECTOR_RUN } from '../kernels/constants';
import { sum } from '../vectors';
import type { Symbolic } from './symbolic';

/**
 * Writes a column's non-zeros to x in elimination order, `lanes` apart, and marks the panels that the forward sweep
 * reaches from them. Gives up, and returns false, once that would cost more than sweeping over all panels.
 */
export function loadSparse(
  engine: Engine,
  { place, panelOfColumn, parentPanels }: Symbolic,
  column: Float64Array,
  x: Float64Array,
  lanes: number,
  reached: Uint8Array,
): boolean {
  let allowance = reached.length >> 4;
  const counts = engine.arena.holds(column) ? engine.pass(NON_ZEROS, [column]) : undefined;
  if (counts && sum(counts) > allowance + 1) return false;
  for (let node = nextNonZero(column, 0, counts); node < column.length; node = nextNonZero(column, node + 1, counts)) {
    if (allowance-- < 0) return false;
    x[place[node] * lanes] = column[node];
    for (let panel = panelOfColumn[place[node]]; panel >= 0 && !reached[panel]; panel = parentPanels[panel]) {
      reached[panel] = 1;
    }
  }
  return true;
}

/** `counts`, if known, are those of the runs. */
function nextNonZero(column: Float64Array, from: number, counts?: Float64Array): number {
  let node = from;
  while (node < column.length && column[node] === 0) {
    node += node % VECTOR_RUN === 0 && counts?.[node / VECTOR_RUN] === 0 ? VECTOR_RUN : 1;
  }
  return node;
}
