import type { Symbolic } from './symbolic';

/**
 * Writes a column's non-zeros to x in elimination order, `lanes` apart, and marks the panels that the forward sweep
 * reaches from them. Gives up, and returns false, once that would cost more than sweeping over all panels.
 */
export function loadSparse(
  { place, panelOfColumn, parentPanels }: Symbolic,
  column: Float64Array,
  x: Float64Array,
  lanes: number,
  reached: Uint8Array,
): boolean {
  let allowance = reached.length >> 4;
  for (let node = nextNonZero(column, 0); node < column.length; node = nextNonZero(column, node + 1)) {
    if (allowance-- < 0) return false;
    x[place[node] * lanes] = column[node];
    for (let panel = panelOfColumn[place[node]]; panel >= 0 && !reached[panel]; panel = parentPanels[panel]) {
      reached[panel] = 1;
    }
  }
  return true;
}

function nextNonZero(column: Float64Array, from: number): number {
  let node = from;
  while (node < column.length && column[node] === 0) node++;
  return node;
}
