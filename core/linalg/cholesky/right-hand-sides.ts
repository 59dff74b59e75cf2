import type { Symbolic } from './symbolic';

// The kernels want right-hand sides in elimination order, with `lanes` of them side by side.

/** Nodes move in runs, so that the lanes of a run are still in the cache when the next column comes. */
const RUN = 1024;

/** Fills x, and marks the panels that the forward sweep reaches from its non-zeros. Both start as zero. */
export function loadColumns(
  { place, panelOfColumn, parentPanels }: Symbolic,
  columns: readonly Float64Array[],
  lanes: number,
  x: Float64Array,
  reached: Uint8Array,
): void {
  let nonZeros = 0;
  for (let start = 0; start < place.length; start += RUN) {
    const end = Math.min(start + RUN, place.length);
    for (let lane = 0; lane < columns.length; lane++) {
      const column = columns[lane];
      for (let node = start; node < end; node++) {
        if (column[node] === 0) continue;
        x[place[node] * lanes + lane] = column[node];
        // Past this many, looking up panels costs more than sweeping over all of them.
        if (nonZeros++ < reached.length) reached[panelOfColumn[place[node]]] = 1;
      }
    }
  }
  for (let panel = 0; panel < reached.length; panel++) {
    if (nonZeros > reached.length) reached[panel] = 1;
    else if (reached[panel] && parentPanels[panel] >= 0) reached[parentPanels[panel]] = 1;
  }
}

export function unloadColumns(
  { place }: Symbolic,
  x: Float64Array,
  lanes: number,
  columns: readonly Float64Array[],
): void {
  for (let start = 0; start < place.length; start += RUN) {
    const end = Math.min(start + RUN, place.length);
    for (let lane = 0; lane < columns.length; lane++) {
      const column = columns[lane];
      for (let node = start; node < end; node++) column[node] = x[place[node] * lanes + lane];
    }
  }
}
