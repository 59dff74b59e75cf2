import { bisectLeft } from 'd3-array';
import { PANEL_WIDTH } from '../kernels/constants';
import type { Pattern } from '../sparse';
import type { Ordering } from './elimination-tree';
import { storedEntries, TASK_SHARE, type Supernodes } from './supernodes';

/** Supernodes cut to at most PANEL_WIDTH columns. A panel is stored row by row: its square, then the rows below. */
interface Panels {
  /** One more entry than there are panels, as in `valueStarts`. */
  readonly firstColumns: Int32Array;
  readonly valueStarts: Int32Array;
  readonly heights: Int32Array;
  /** Where in `rows` the indices of the rows below the square begin. Panels of one supernode share a list. */
  readonly rowStarts: Int32Array;
  readonly rows: Int32Array;
  readonly panelOfColumn: Int32Array;
}

/** All that a factorisation needs to know before it sees a value. */
export interface Symbolic extends Ordering, Panels, Cost {
  /** For each panel, the earlier panels that reach into its columns, as triples: panel, first such row, count. */
  readonly updateStarts: Int32Array;
  readonly updates: Int32Array;
  /** Runs of panels that one thread does at a stretch. */
  readonly taskStarts: Int32Array;
  readonly taskOfPanel: Int32Array;
  /** The first panel above the low subtrees. */
  readonly landmarks: Int32Array;
  readonly parentPanels: Int32Array;
  /** Where each entry of the matrix goes in the factor; −1 above the diagonal. */
  readonly entrySlots: Int32Array;
  readonly diagonalSlots: Int32Array;
  readonly tallest: number;
}

/** The numbers stored and the operations of one factorisation. */
export interface Cost {
  readonly entries: number;
  readonly flops: number;
}

/** It is known before any row list is built. */
export function predictCost({ firstColumns, heights }: Supernodes): Cost {
  let entries = 0;
  let flops = 0;
  for (let supernode = 0; supernode < heights.length; supernode++) {
    const width = firstColumns[supernode + 1] - firstColumns[supernode];
    const height = heights[supernode];
    entries += storedEntries(width, height);
    flops += width * (height * (height + width) + (width * width) / 3);
  }
  return { entries, flops };
}

export function buildSymbolic(pattern: Pattern, supernodes: Supernodes): Symbolic {
  const { panels, supernodeOfPanel } = cutPanels(supernodes);
  const cost = predictCost(supernodes);
  const slots = fillRows(pattern, supernodes, panels, supernodeOfPanel);
  const parentPanels = panels.heights.map((height, panel) =>
    height > 0 ? panels.panelOfColumn[panels.rows[panels.rowStarts[panel]]] : -1,
  );
  const firstHighColumn = supernodes.firstColumns[supernodes.lowCount];
  return {
    order: supernodes.order,
    place: supernodes.place,
    ...panels,
    ...slots,
    ...cost,
    ...listUpdates(panels),
    ...cutTasks(panels, parentPanels, firstHighColumn),
    landmarks: Int32Array.of(panels.panelOfColumn[firstHighColumn] ?? panels.heights.length),
    parentPanels,
    tallest: panels.heights.reduce((most, height) => Math.max(most, height), 0),
  };
}

/** Where entry (row, column) of the factor is stored, for row ≥ column; −1 outside its pattern. */
export function slotOf(panels: Panels, row: number, column: number): number {
  const panel = panels.panelOfColumn[column];
  const first = panels.firstColumns[panel];
  const width = panels.firstColumns[panel + 1] - first;
  let position = row - first;
  if (position >= width) {
    const start = panels.rowStarts[panel];
    const end = start + panels.heights[panel];
    const at = bisectLeft(panels.rows, row, start, end);
    if (at === end || panels.rows[at] !== row) return -1;
    position = width + at - start;
  }
  return panels.valueStarts[panel] + position * width + column - first;
}

function cutPanels(supernodes: Supernodes): { panels: Panels; supernodeOfPanel: Int32Array } {
  const size = supernodes.order.length;
  let count = 0;
  let listed = 0;
  for (let supernode = 0; supernode < supernodes.heights.length; supernode++) {
    const width = supernodes.firstColumns[supernode + 1] - supernodes.firstColumns[supernode];
    count += Math.ceil(width / PANEL_WIDTH);
    listed += Math.max(width - PANEL_WIDTH, 0) + supernodes.heights[supernode];
  }
  const firstColumns = new Int32Array(count + 1);
  const valueStarts = new Int32Array(count + 1);
  const heights = new Int32Array(count);
  const rowStarts = new Int32Array(count);
  const rows = new Int32Array(listed);
  const panelOfColumn = new Int32Array(size);
  const supernodeOfPanel = new Int32Array(count);
  for (let supernode = 0, panel = 0, used = 0; supernode < supernodes.heights.length; supernode++) {
    const start = supernodes.firstColumns[supernode];
    const end = supernodes.firstColumns[supernode + 1];
    for (let first = start; first < end; first += PANEL_WIDTH, panel++) {
      const after = Math.min(first + PANEL_WIDTH, end);
      for (let column = first; column < after; column++) {
        panelOfColumn[column] = panel;
        if (first > start) rows[used++] = column;
      }
      firstColumns[panel + 1] = after;
      heights[panel] = end - after + supernodes.heights[supernode];
      valueStarts[panel + 1] = valueStarts[panel] + (after - first) * (after - first + heights[panel]);
      rowStarts[panel] = used;
      supernodeOfPanel[panel] = supernode;
    }
    used += supernodes.heights[supernode];
  }
  return { panels: { firstColumns, valueStarts, heights, rowStarts, rows, panelOfColumn }, supernodeOfPanel };
}

/** Adds each row to the supernodes on the paths from its entries up to its own, so that every list comes out sorted. */
function fillRows(
  { offsets, indices }: Pattern,
  supernodes: Supernodes,
  panels: Panels,
  supernodeOfPanel: Int32Array,
): Pick<Symbolic, 'entrySlots' | 'diagonalSlots'> {
  const { order, place, parents } = supernodes;
  const { firstColumns, valueStarts, rowStarts, rows, panelOfColumn } = panels;
  const listEnd = new Int32Array(parents.length);
  for (let panel = 0; panel < rowStarts.length; panel++) listEnd[supernodeOfPanel[panel]] = rowStarts[panel];
  const lastRow = new Int32Array(parents.length).fill(-1);
  const entrySlots = new Int32Array(indices.length).fill(-1);
  const diagonalSlots = new Int32Array(order.length);
  for (let row = 0; row < order.length; row++) {
    const own = supernodeOfPanel[panelOfColumn[row]];
    lastRow[own] = row;
    diagonalSlots[order[row]] = slotOf(panels, row, row);
    for (let at = offsets[order[row]], end = offsets[order[row] + 1]; at < end; at++) {
      const column = place[indices[at]];
      if (column > row) continue;
      const panel = panelOfColumn[column];
      const home = supernodeOfPanel[panel];
      for (let supernode = home; lastRow[supernode] !== row; supernode = parents[supernode]) {
        lastRow[supernode] = row;
        rows[listEnd[supernode]++] = row;
      }
      const first = firstColumns[panel];
      const width = firstColumns[panel + 1] - first;
      const position = home === own ? row - first : width + listEnd[home] - 1 - rowStarts[panel];
      entrySlots[at] = valueStarts[panel] + position * width + column - first;
    }
  }
  return { entrySlots, diagonalSlots };
}

function listUpdates(panels: Panels): Pick<Symbolic, 'updateStarts' | 'updates'> {
  const count = panels.heights.length;
  const updateStarts = new Int32Array(count + 1);
  fileUpdates(panels, updateStarts.subarray(1), new Int32Array());
  for (let panel = 0; panel < count; panel++) updateStarts[panel + 1] += updateStarts[panel];
  const updates = new Int32Array(3 * updateStarts[count]);
  fileUpdates(panels, updateStarts.slice(), updates);
  return { updateStarts, updates };
}

/** Puts each update at its target's `next` place. With no room in `updates`, it only counts them. */
function fileUpdates(
  { firstColumns, heights, rowStarts, rows, panelOfColumn }: Panels,
  next: Int32Array,
  updates: Int32Array,
): void {
  for (let source = 0; source < heights.length; source++) {
    const start = rowStarts[source];
    for (let from = 0, to = 0; from < heights[source]; from = to) {
      const target = panelOfColumn[rows[start + from]];
      while (to < heights[source] && rows[start + to] < firstColumns[target + 1]) to++;
      const at = 3 * next[target]++;
      if (at >= updates.length) continue;
      updates[at] = source;
      updates[at + 1] = from;
      updates[at + 2] = to - from;
    }
  }
}

/** Below this many entries, claiming a task costs more than sharing it saves. */
const SMALLEST_TASK = 4096;

/** Low subtrees go whole, so that their tasks are independent. The panels above them overlap in a pipeline. */
function cutTasks(
  { firstColumns, valueStarts, heights }: Panels,
  parentPanels: Int32Array,
  firstHighColumn: number,
): Pick<Symbolic, 'taskStarts' | 'taskOfPanel'> {
  const count = heights.length;
  const lowTask = Math.max(valueStarts[count] * TASK_SHARE, SMALLEST_TASK);
  const starts = [0];
  const taskOfPanel = new Int32Array(count);
  for (let panel = 0; panel < count; panel++) {
    taskOfPanel[panel] = starts.length - 1;
    const entries = valueStarts[panel + 1] - valueStarts[starts[starts.length - 1]];
    const isLow = firstColumns[panel] < firstHighColumn;
    const endsSubtree = parentPanels[panel] < 0 || firstColumns[parentPanels[panel]] >= firstHighColumn;
    const isFull = isLow ? endsSubtree && entries >= lowTask : entries >= SMALLEST_TASK;
    if (isFull || firstColumns[panel + 1] === firstHighColumn || panel === count - 1) starts.push(panel + 1);
  }
  return { taskStarts: Int32Array.from(starts), taskOfPanel };
}
