import { PANEL_WIDTH } from './constants';
import { reportFailedColumn } from './job';
import { at, intAt, numberAt, scale, subtractAt, subtractFour } from './memory';
import {
  awaitPanel,
  belowOf,
  firstColumn,
  firstUpdate,
  heightOf,
  isRun,
  locateRows,
  rowsOf,
  squareOf,
  Update,
  updateAt,
  widthOf,
} from './panels';
import { Into, multiply } from './product';
import { rowPositions, square } from './scratch';
import { copy, factorSquare, invertTriangle, transpose } from './squares';
import { timesTriangle } from './triangles';

// The sweep up the elimination tree. Each panel collects its descendants' updates in a fixed order and only its own
// task writes to it, so the result is the same on any number of threads.

/** F −= Σ L_d L_dᵀ, then L_JJ = chol F_JJ and L_RJ = F_RJ Tᵀ, with T = L_JJ⁻¹. */
export function factorPanel(panel: i32, factor: usize): void {
  collectUpdates(panel, factor, 0);
  const failed = factorSquare(squareOf(factor, panel), widthOf(panel));
  if (failed >= 0) reportFailedColumn(firstColumn(panel) + failed);
  divideRows(panel, factor, factor);
}

/**
 * The derivative of that step. The panel holds F′ and ends with G = T F′_JJ Tᵀ in its square and
 * M = F′_RJ Tᵀ − ½ L_RJ G below it, for then the derivative of its update L_RJ L_RJᵀ is M L_RJᵀ + L_RJ Mᵀ.
 */
export function tangentPanel(panel: i32, factor: usize, tangent: usize): void {
  const width = widthOf(panel);
  const own = squareOf(tangent, panel);
  collectUpdates(panel, factor, tangent);
  divideRows(panel, factor, tangent);
  multiply(Into.Set, width, width, width, own, width, square(1), width, square(2), width);
  multiply(Into.Set, width, width, width, square(0), width, square(2), width, own, width);
  subtractHalfTangent(panel, factor, tangent);
}

/** The tangent's rows lose ½ L_RJ G. */
export function subtractHalfTangent(panel: i32, factor: usize, tangent: usize): void {
  const width = widthOf(panel);
  const half = square(2);
  copy(squareOf(tangent, panel), width * width, half);
  scale(half, 0.5, width * width);
  const rows = belowOf(tangent, panel, 0);
  multiply(Into.Subtract, heightOf(panel), width, width, belowOf(factor, panel, 0), width, half, width, rows, width);
}

/** Multiplies the plane's rows by Tᵀ. Leaves T in scratch square 0 and Tᵀ in square 1. */
function divideRows(panel: i32, factor: usize, plane: usize): void {
  const width = widthOf(panel);
  const height = heightOf(panel);
  invertTriangle(squareOf(factor, panel), width, square(0));
  transpose(square(0), width, width, square(1));
  for (let from = 0; from < height; from += PANEL_WIDTH) {
    const count = min(PANEL_WIDTH, height - from);
    const rows = belowOf(plane, panel, from);
    copy(rows, count * width, square(2));
    timesTriangle(false, count, width, square(2), square(1), rows);
  }
}

/** Below this many multiplications a row, tiles are mostly empty and plain loops win. */
const THIN_UPDATE = 6;

/** Subtracts each descendant's update from the factor's panel or, given a tangent, its derivative from that one's. */
function collectUpdates(panel: i32, factor: usize, tangent: usize): void {
  for (let index = firstUpdate(panel); index < firstUpdate(panel + 1); index++) {
    const update = updateAt(index);
    const height = heightOf(update.source) - update.from;
    locateRows(panel, rowsOf(update.source, update.from), update.count, height, rowPositions());
    awaitPanel(update.source);
    const width = widthOf(update.source);
    if (width == 1 || width * update.count <= THIN_UPDATE) applyThinUpdate(panel, update, factor, tangent);
    else applyUpdate(panel, update, factor, tangent);
  }
}

function applyThinUpdate(panel: i32, update: Update, factor: usize, tangent: usize): void {
  const depth = widthOf(update.source);
  const height = heightOf(update.source) - update.from;
  const count = update.count;
  const values = belowOf(factor, update.source, update.from);
  const slopes = belowOf(tangent, update.source, update.from);
  const target = squareOf(tangent ? tangent : factor, panel);
  const width = widthOf(panel);
  const positions = rowPositions();
  for (let i = 0; i < height; i++) {
    const row = at(target, intAt(positions, i) * width);
    for (let k = 0; k < depth; k++) {
      const value = numberAt(values, i * depth + k);
      if (tangent) {
        const slope = numberAt(slopes, i * depth + k);
        for (let j = 0; j < count; j++) {
          const change = slope * numberAt(values, j * depth + k) + value * numberAt(slopes, j * depth + k);
          subtractAt(row, intAt(positions, j), change);
        }
      } else {
        for (let j = 0; j < count; j++) subtractAt(row, intAt(positions, j), value * numberAt(values, j * depth + k));
      }
    }
  }
}

function applyUpdate(panel: i32, update: Update, factor: usize, tangent: usize): void {
  const depth = widthOf(update.source);
  const height = heightOf(update.source) - update.from;
  const count = update.count;
  const values = belowOf(factor, update.source, update.from);
  const slopes = belowOf(tangent, update.source, update.from);
  const target = squareOf(tangent ? tangent : factor, panel);
  const width = widthOf(panel);
  const positions = rowPositions();
  transpose(values, count, depth, square(0));
  if (tangent) transpose(slopes, count, depth, square(1));
  for (let from = 0; from < height; from += PANEL_WIDTH) {
    const rows = min(PANEL_WIDTH, height - from);
    const inPlace = isRun(positions, 0, count) && isRun(positions, from, rows);
    const out = inPlace ? at(target, intAt(positions, from) * width + intAt(positions, 0)) : square(2);
    const stride = inPlace ? width : count;
    const left = at(tangent ? slopes : values, from * depth);
    multiply(inPlace ? Into.Subtract : Into.Set, rows, count, depth, left, depth, square(0), count, out, stride);
    if (tangent) {
      const into = inPlace ? Into.Subtract : Into.Add;
      multiply(into, rows, count, depth, at(values, from * depth), depth, square(1), count, out, stride);
    }
    if (inPlace) continue;
    for (let i = 0; i < rows; i++) {
      const row = at(target, intAt(positions, from + i) * width);
      const changes = at(out, i * count);
      let j = 0;
      for (; j + 4 <= count; j += 4) {
        const four = at(changes, j);
        inline.always(subtractFour(row, positions + ((j as usize) << 2), v128.load(four), v128.load(four, 16)));
      }
      for (; j < count; j++) subtractAt(row, intAt(positions, j), numberAt(changes, j));
    }
  }
}
