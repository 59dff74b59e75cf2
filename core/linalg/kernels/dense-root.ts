import { BLOCK, PANEL_WIDTH } from './constants';
import { job, waitUntil } from './job';
import { addScaled, at, dot, numberAt, scale, setNumber } from './memory';
import { enterTask, firstColumn, panelOf, squareOf, widthOf } from './panels';
import { square } from './scratch';
import { backwardPanel, forwardPanel } from './solve';
import { copy } from './squares';

// See ../cholesky/dense-root.ts for the formula. A task takes the columns of one of the root's panels, BLOCK at a time.

/** In the order in which ../cholesky/dense-root.ts writes them. */
@unmanaged
class Root {
  firstPanel: i32;
  panelCount: i32;
  /** The diagonal of W, and the sums for q, in elimination order. */
  weights: usize;
  sums: usize;
  /** Y = FΣ, in blocks of BLOCK columns. */
  pulled: usize;
}

export function runRootPass(isSecond: bool, task: i32, factor: usize, inverse: usize, operands: usize): void {
  const root = changetype<Root>(operands);
  enterTask(job().structure, task);
  const first = firstColumn(root.firstPanel);
  const weights = root.weights;
  const panelCount = root.panelCount;
  const size = firstColumn(panelCount);
  const side = size - first;
  const x = square(0);
  const z = at(x, size * BLOCK);
  const sums = at(z, size * BLOCK);
  memory.fill(sums, 0, at(0, size));
  for (let column = task * PANEL_WIDTH; column < min(side, (task + 1) * PANEL_WIDTH); column += BLOCK) {
    const lanes = min(BLOCK, side - column);
    memory.fill(x, 0, at(0, (isSecond ? 2 : 1) * size * BLOCK));
    readColumns(inverse, first, size, first + column, lanes, x);
    extend(root, factor, x);
    if (isSecond) {
      readRows(root.pulled, side, column, lanes, at(z, first * BLOCK));
      extend(root, factor, z);
      for (let i = 0; i < size; i++)
        setNumber(sums, i, numberAt(sums, i) + dot(at(x, i * BLOCK), at(z, i * BLOCK), BLOCK));
    } else {
      for (let i = 0; i < size; i++) {
        if (numberAt(weights, i) != 1) scale(at(x, i * BLOCK), numberAt(weights, i), BLOCK);
      }
      for (let panel = 0; panel < root.firstPanel; panel++) {
        inline.always(forwardPanel(true, panel, 0, panelCount, factor, x, 0));
      }
      copy(at(x, first * BLOCK), side * BLOCK, at(root.pulled, column * side));
    }
  }
  if (!isSecond) return;
  // The tasks add up in a fixed order.
  if (task > 0) waitUntil(job().done + (((task - 1) as usize) << 2), 1);
  addScaled(root.sums, 1, sums, size);
}

/** x = E x, for an x that is zero outside the root. */
function extend(root: Root, factor: usize, x: usize): void {
  for (let panel = root.firstPanel - 1; panel >= 0; panel--) {
    inline.always(backwardPanel(true, panel, i32.MAX_VALUE, factor, x));
  }
}

/** Some columns of the symmetric matrix whose lower triangle the root's panels hold. */
function readColumns(plane: usize, first: i32, size: i32, column: i32, lanes: i32, x: usize): void {
  const own = panelOf(column);
  const start = firstColumn(own);
  for (let row = first; row < start; row += PANEL_WIDTH) {
    const mirrored = at(squareOf(plane, panelOf(row)), (column - row) * PANEL_WIDTH);
    for (let lane = 0; lane < lanes; lane++) {
      for (let i = 0; i < PANEL_WIDTH; i++)
        setNumber(x, (row + i) * BLOCK + lane, numberAt(mirrored, lane * PANEL_WIDTH + i));
    }
  }
  const values = at(squareOf(plane, own), column - start);
  const width = widthOf(own);
  for (let row = start; row < size; row++) copy(at(values, (row - start) * width), lanes, at(x, row * BLOCK));
}

/** Some rows of a square matrix that is stored in blocks of columns, as columns. */
function readRows(blocks: usize, side: i32, row: i32, lanes: i32, z: usize): void {
  for (let column = 0; column < side; column++) {
    const entries = at(blocks, (column & -BLOCK) * side + row * BLOCK + (column & (BLOCK - 1)));
    for (let lane = 0; lane < lanes; lane++) setNumber(z, column * BLOCK + lane, numberAt(entries, lane * BLOCK));
  }
}
