import { job, waitUntil } from './job';
import { at, intAt, setInt } from './memory';

// The symbolic factor (see ../cholesky/symbolic.ts), as this thread's globals. A panel is a run of at most PANEL_WIDTH columns
// of the factor with the same rows below them, stored row by row: first its square, then those rows.

let firstColumns: usize = 0;
let heights: usize = 0;
let rowStarts: usize = 0;
let valueStarts: usize = 0;
let rows: usize = 0;
let panelOfColumn: usize = 0;
let updateStarts: usize = 0;
let updates: usize = 0;
let taskStarts: usize = 0;
let taskOfPanel: usize = 0;
let firstHighPanel: i32 = 0;
let currentTask: i32 = 0;

/** `structure` lists the arrays' addresses, in the order of `STRUCTURE` in ../cholesky/structure.ts. */
export function enterTask(structure: usize, task: i32): void {
  firstColumns = intAt(structure, 0);
  heights = intAt(structure, 1);
  rowStarts = intAt(structure, 2);
  valueStarts = intAt(structure, 3);
  rows = intAt(structure, 4);
  panelOfColumn = intAt(structure, 5);
  updateStarts = intAt(structure, 6);
  updates = intAt(structure, 7);
  taskStarts = intAt(structure, 8);
  taskOfPanel = intAt(structure, 9);
  firstHighPanel = intAt(intAt(structure, 10), 0);
  currentTask = task;
}

export function firstPanelOf(task: i32): i32 {
  return intAt(taskStarts, task);
}

/** Whether all of the panel's descendants are in its own task. */
export function isLow(panel: i32): bool {
  return panel < firstHighPanel;
}

export function firstColumn(panel: i32): i32 {
  return intAt(firstColumns, panel);
}

export function widthOf(panel: i32): i32 {
  return firstColumn(panel + 1) - firstColumn(panel);
}

/** How many rows lie below the panel's square. */
export function heightOf(panel: i32): i32 {
  return intAt(heights, panel);
}

/** The indices of the rows below the square, from the given one on. */
export function rowsOf(panel: i32, from: i32): usize {
  return rows + (((intAt(rowStarts, panel) + from) as usize) << 2);
}

export function panelOf(column: i32): i32 {
  return intAt(panelOfColumn, column);
}

export function squareOf(plane: usize, panel: i32): usize {
  return at(plane, intAt(valueStarts, panel));
}

/** The values of the rows below the square, from the given one on. */
export function belowOf(plane: usize, panel: i32, from: i32): usize {
  const width = widthOf(panel);
  return at(squareOf(plane, panel), (width + from) * width);
}

/** Rows `from` to `from + count` of the source panel are columns of the panel that it updates. */
@unmanaged
export class Update {
  source: i32;
  from: i32;
  count: i32;
}

export function firstUpdate(panel: i32): i32 {
  return intAt(updateStarts, panel);
}

export function updateAt(index: i32): Update {
  return changetype<Update>(updates + (index as usize) * offsetof<Update>());
}

/** Waits until another task has finished the panel. */
export function awaitPanel(panel: i32): void {
  const task = intAt(taskOfPanel, panel);
  if (task == currentTask) return;
  const flag = job().done + ((task as usize) << 2);
  if (atomic.load<i32>(flag) == 0) waitUntil(flag, 1);
}

/** Where the run of rows that ends before `end` and lies in one panel starts. */
export function runStart(indices: usize, end: i32): i32 {
  const lowest = firstColumn(panelOf(intAt(indices, end - 1)));
  let start = end - 1;
  while (start > 0 && intAt(indices, start - 1) >= lowest) start--;
  return start;
}

/**
 * Finds the stored row of each of the ascending `indices` in the panel. The first `inSquare` are its own columns.
 * Indices rise by at least one a row, which bounds each search, and ends it at once where the panel is dense.
 */
export function locateRows(panel: i32, indices: usize, inSquare: i32, count: i32, positions: usize): void {
  const first = firstColumn(panel);
  const width = widthOf(panel);
  const own = rowsOf(panel, 0);
  const last = heightOf(panel) - 1;
  for (let i = 0; i < inSquare; i++) setInt(positions, i, intAt(indices, i) - first);
  for (let i = inSquare, low = 0; i < count; i++, low++) {
    const wanted = intAt(indices, i);
    let high = min(last, low + wanted - intAt(own, low));
    if (intAt(own, high) == wanted) low = high;
    while (low < high) {
      const middle = (low + high) >> 1;
      const before = intAt(own, middle) < wanted;
      low = select(middle + 1, low, before);
      high = select(high, middle, before);
    }
    setInt(positions, i, width + low);
  }
}

/** Whether these ascending positions are consecutive. */
export function isRun(positions: usize, from: i32, count: i32): bool {
  return intAt(positions, from + count - 1) - intAt(positions, from) == count - 1;
}
