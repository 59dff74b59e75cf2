import { PANEL_WIDTH } from './constants';
import { subtractHalfTangent } from './factor';
import { at, clear, intAt, numberAt, setNumber, subtractAt } from './memory';
import {
  awaitPanel,
  belowOf,
  heightOf,
  isRun,
  locateRows,
  panelOf,
  rowsOf,
  runStart,
  squareOf,
  widthOf,
} from './panels';
import { Into, multiply, multiplyTransposed } from './product';
import { rowPositions, square, tall } from './scratch';
import { invertTriangle } from './squares';
import { mirror, subtractLower, timesTriangle } from './triangles';

/**
 * Selected inversion, the sweep down the elimination tree: Σ = A⁻¹ on the pattern of the factor. With T = L_JJ⁻¹,
 *
 *     U = L_RJ T                     Σ_RJ  = −Σ_RR U                 Σ_JJ  = TᵀT − Uᵀ Σ_RJ
 *     U′ = (M − ½ L_RJ G) T          Σ′_RJ = −Σ′_RR U − Σ_RR U′      Σ′_JJ = −TᵀGT − U′ᵀ Σ_RJ − Uᵀ Σ′_RJ
 *
 * Σ overwrites the factor. The second line runs when there is a tangent, and overwrites its G and M with Σ′.
 * Panels from `tangentEnd` on have none.
 */
export function invertPanel(panel: i32, inverse: usize, tangent: usize, tangentEnd: i32): void {
  if (panel >= tangentEnd) tangent = 0;
  const width = widthOf(panel);
  const height = heightOf(panel);
  const own = squareOf(inverse, panel);
  const ownSlope = squareOf(tangent, panel);
  const below = belowOf(inverse, panel, 0);
  const belowSlope = belowOf(tangent, panel, 0);
  const t = square(0);
  invertTriangle(own, width, t);
  timesTriangle(true, height, width, below, t, tall(0));
  if (tangent) {
    subtractHalfTangent(panel, inverse, tangent);
    timesTriangle(true, height, width, belowSlope, t, tall(1));
    multiply(Into.Set, width, width, width, ownSlope, width, t, width, square(1), width);
    clear(ownSlope, (width + height) * width);
    multiplyTransposed(Into.Subtract, width, width, width, t, width, square(1), width, ownSlope, width);
  }
  multiplyTransposed(Into.Set, width, width, width, t, width, t, width, own, width);
  clear(below, height * width);

  // The highest ancestor finishes first, so starting there overlaps this panel's work with its parent's.
  for (let end = height; end > 0;) {
    const start = runStart(rowsOf(panel, 0), end);
    const ancestor = panelOf(intAt(rowsOf(panel, start), 0));
    locateRows(ancestor, rowsOf(panel, start), end - start, height - start, rowPositions());
    awaitPanel(ancestor);
    if (width <= THIN_PANEL) subtractThinAncestor(panel, ancestor, start, end - start, tangent, inverse);
    else subtractAncestor(panel, ancestor, start, end - start, tangent, inverse, ancestor < tangentEnd);
    end = start;
  }

  for (let from = 0; from < height; from += PANEL_WIDTH) {
    const rows = min(PANEL_WIDTH, height - from);
    const offset = at(0, from * width);
    subtractLower(own, tall(0) + offset, below + offset, rows, width);
    if (!tangent) continue;
    subtractLower(ownSlope, tall(1) + offset, below + offset, rows, width);
    subtractLower(ownSlope, tall(0) + offset, belowSlope + offset, rows, width);
  }
  mirror(own, width);
  if (tangent) mirror(ownSlope, width);
}

const THIN_PANEL = 2;

/** Applies the part of Σ_RR that the ancestor stores, its columns `start` to `start + count`, and its mirror image. */
function subtractAncestor(
  panel: i32,
  ancestor: i32,
  start: i32,
  count: i32,
  tangent: usize,
  inverse: usize,
  hasSlopes: bool,
): void {
  const width = widthOf(panel);
  const height = heightOf(panel) - start;
  const positions = rowPositions();
  const u = at(tall(0), start * width);
  const below = belowOf(inverse, panel, start);
  const belowSlope = belowOf(tangent, panel, start);
  for (let from = 0; from < height;) {
    const rows = from == 0 ? count : min(PANEL_WIDTH, height - from);
    const inPlace = isRun(positions, 0, count) && isRun(positions, from, rows);
    const stride = inPlace ? widthOf(ancestor) : count;
    const block = blockOf(inverse, ancestor, from, rows, count, inPlace);
    subtractBothWays(below, block, stride, u, from, rows, count, width);
    if (tangent) {
      subtractBothWays(belowSlope, block, stride, at(tall(1), start * width), from, rows, count, width);
    }
    if (tangent && hasSlopes) {
      const slopes = blockOf(tangent, ancestor, from, rows, count, inPlace);
      subtractBothWays(belowSlope, slopes, stride, u, from, rows, count, width);
    }
    from += rows;
  }
}

/** The located rows and columns of the ancestor as a dense block, gathered unless they already are one. */
function blockOf(plane: usize, ancestor: i32, from: i32, rows: i32, count: i32, inPlace: bool): usize {
  const source = squareOf(plane, ancestor);
  const width = widthOf(ancestor);
  const positions = rowPositions();
  if (inPlace) return at(source, intAt(positions, from) * width + intAt(positions, 0));
  for (let i = 0; i < rows; i++) {
    const row = at(source, intAt(positions, from + i) * width);
    const out = at(square(0), i * count);
    for (let j = 0; j < count; j++) setNumber(out, j, numberAt(row, intAt(positions, j)));
  }
  return square(0);
}

/** Y −= S U for one block of a symmetric S. The block at row 0 is on the diagonal, and has no mirror image. */
function subtractBothWays(
  y: usize,
  block: usize,
  stride: i32,
  u: usize,
  from: i32,
  rows: i32,
  count: i32,
  width: i32,
): void {
  multiply(Into.Subtract, rows, width, count, block, stride, u, width, at(y, from * width), width);
  if (from == 0) return;
  multiplyTransposed(Into.Subtract, count, width, rows, block, stride, at(u, from * width), width, y, width);
}

/** `subtractAncestor` for a panel too narrow to fill a tile. */
function subtractThinAncestor(panel: i32, ancestor: i32, start: i32, count: i32, tangent: usize, inverse: usize): void {
  const width = widthOf(panel);
  const height = heightOf(panel) - start;
  const positions = rowPositions();
  const stride = widthOf(ancestor);
  const values = squareOf(inverse, ancestor);
  const slopes = squareOf(tangent, ancestor);
  const u = at(tall(0), start * width);
  const uSlope = at(tall(1), start * width);
  const y = belowOf(inverse, panel, start);
  const ySlope = belowOf(tangent, panel, start);
  for (let i = 0; i < height; i++) {
    const row = intAt(positions, i) * stride;
    const mirrored = i >= count;
    for (let column = 0; column < width; column++) {
      const here = i * width + column;
      const uHere = numberAt(u, here);
      const uSlopeHere = numberAt(uSlope, here);
      let total: f64 = 0;
      let totalSlope: f64 = 0;
      for (let j = 0, there = column; j < count; j++, there += width) {
        const slot = row + intAt(positions, j);
        const value = numberAt(values, slot);
        total += value * numberAt(u, there);
        if (mirrored) subtractAt(y, there, value * uHere);
        if (!tangent) continue;
        const slope = numberAt(slopes, slot);
        totalSlope += slope * numberAt(u, there) + value * numberAt(uSlope, there);
        if (mirrored) subtractAt(ySlope, there, slope * uHere + value * uSlopeHere);
      }
      subtractAt(y, here, total);
      if (tangent) subtractAt(ySlope, here, totalSlope);
    }
  }
}
