import { BLOCK, PANEL_WIDTH } from './constants';
import { addProduct, addScaled, at, dot, intAt, laneSums, numberAt, subtractFour, touch } from './memory';
import { backwardStrip, forwardNarrow, NARROW_PANEL } from './narrow';
import {
  awaitPanel,
  belowOf,
  firstColumn,
  firstUpdate,
  heightOf,
  isLow,
  isRun,
  panelOf,
  rowsOf,
  runStart,
  squareOf,
  updateAt,
  widthOf,
} from './panels';
import { Into, multiply, multiplyTransposed } from './product';

// Triangular solves, for one right-hand side or for BLOCK of them stored side by side. One alone is bound by memory
// traffic, which a block shares. Between tasks both sweeps only pull, so threads never write to the same row.

/**
 * x_J = L_JJ⁻¹ (x_J − Σ L_Jd x_d). Within a task of panels `start` to `end`, each panel pushes its part to the later
 * ones, which reads the factor in the order it is stored. `reached`, if given, is 0 for the panels where x stays zero.
 */
export function forwardPanel(
  blocked: bool,
  panel: i32,
  start: i32,
  end: i32,
  factor: usize,
  x: usize,
  reached: usize,
): void {
  if (reached && !load<u8>(reached + panel)) return;
  const lanes = blocked ? BLOCK : 1;
  const updateCount = isLow(panel) ? 0 : firstUpdate(panel + 1) - firstUpdate(panel);
  for (let index = 0; index < updateCount; index++) {
    const update = updateAt(firstUpdate(panel) + index);
    if (update.source >= start) break;
    if (reached && !load<u8>(reached + update.source)) continue;
    awaitPanel(update.source);
    subtractRows(blocked, update.source, update.from, update.count, factor, x);
  }
  const width = widthOf(panel);
  const own = at(x, firstColumn(panel) * lanes);
  const square = squareOf(factor, panel);
  const rows = rowsOf(panel, 0);
  const beyond = firstColumn(end);
  let inTask = heightOf(panel);
  while (inTask > 0 && intAt(rows, inTask - 1) >= beyond) inTask--;
  if (!blocked && width <= NARROW_PANEL) return inline.always(forwardNarrow(square, width, own, rows, inTask, x));
  for (let j = 0; j < width; j++) {
    const row = at(square, j * width);
    inline.always(subtractRow(blocked, at(own, j * lanes), row, j, own, 1 / numberAt(row, j)));
  }
  if (inTask > 0) inline.always(subtractRows(blocked, panel, 0, inTask, factor, x));
}

/** x_R −= L_RJ x_J for some of the rows below the panel J. */
function subtractRows(blocked: bool, panel: i32, from: i32, count: i32, factor: usize, x: usize): void {
  const lanes = blocked ? BLOCK : 1;
  const width = widthOf(panel);
  const rows = rowsOf(panel, from);
  const values = belowOf(factor, panel, from);
  const known = at(x, firstColumn(panel) * lanes);
  touch(values, count * width);
  if (blocked && width >= WIDE_PANEL && isRun(rows, 0, count)) {
    multiply(Into.Subtract, count, BLOCK, width, values, width, known, BLOCK, at(x, intAt(rows, 0) * BLOCK), BLOCK);
    return;
  }
  let i = 0;
  for (; !blocked && i + 4 <= count; i += 4) {
    inline.always(subtractFourRows(x, rows + ((i as usize) << 2), at(values, i * width), width, known));
  }
  for (; i < count; i++) {
    inline.always(subtractRow(blocked, at(x, intAt(rows, i) * lanes), at(values, i * width), width, known, 1));
  }
}

function subtractFourRows(x: usize, rows: usize, values: usize, width: i32, known: usize): void {
  const rowBytes = at(0, width);
  let s0 = f64x2.splat(0);
  let s1 = s0;
  let s2 = s0;
  let s3 = s0;
  for (let j = 0; j < width; j += 2) {
    // An odd width reads one number of the next row, which meets a zero here.
    const pair = j + 1 < width ? v128.load(at(known, j)) : v128.load64_zero(at(known, j));
    const row = at(values, j);
    s0 = addProduct(s0, pair, v128.load(row));
    s1 = addProduct(s1, pair, v128.load(row + rowBytes));
    s2 = addProduct(s2, pair, v128.load(row + 2 * rowBytes));
    s3 = addProduct(s3, pair, v128.load(row + 3 * rowBytes));
  }
  inline.always(subtractFour(x, rows, laneSums(s0, s1), laneSums(s2, s3)));
}

/** x_J = L_JJ⁻ᵀ (x_J − L_RJᵀ x_R). The ancestors from column `beyond` on belong to other tasks. */
export function backwardPanel(blocked: bool, panel: i32, beyond: i32, factor: usize, x: usize): void {
  const lanes = blocked ? BLOCK : 1;
  const width = widthOf(panel);
  const height = heightOf(panel);
  const own = at(x, firstColumn(panel) * lanes);
  const rows = rowsOf(panel, 0);
  const square = squareOf(factor, panel);
  if (width > NARROW_PANEL && width < PANEL_WIDTH) touch(square, (width + height) * width);
  // Once a panel's parent is done, all of its ancestors are. A large one starts on those that are done before.
  const waits = height > 0 && intAt(rows, 0) >= beyond;
  if (!blocked && width < STREAMED_PANEL) {
    if (waits) awaitPanel(panelOf(intAt(rows, 0)));
    for (let first = (width - 1) & -NARROW_PANEL; first >= 0; first -= NARROW_PANEL) {
      inline.always(backwardStrip(square, width, first, own, rows, height, x));
    }
    return;
  }
  for (let end = height; end > 0;) {
    const start = end > SHORT_PANEL && (waits || width >= STREAMED_PANEL) ? runStart(rows, end) : 0;
    if (intAt(rows, start) >= beyond) awaitPanel(panelOf(intAt(rows, start)));
    const values = belowOf(factor, panel, start);
    if (width == PANEL_WIDTH) touch(values, (end - start) * width);
    if (blocked) subtractColumnsOfBlock(own, values, width, rowsOf(panel, start), end - start, x);
    else subtractColumns(own, values, width, rowsOf(panel, start), end - start, x);
    end = start;
  }
  for (let j = width - 1; j >= 0; j--) {
    const row = at(square, j * width);
    const solved = at(own, j * lanes);
    inline.always(subtractRow(blocked, solved, row, 0, own, 1 / numberAt(row, j)));
    if (!blocked) addScaled(own, -load<f64>(solved), row, j);
    else for (let i = 0; i < j; i++) inline.always(subtractRow(true, at(own, i * BLOCK), at(row, i), 1, solved, 1));
  }
}

const SHORT_PANEL = 48;
/** From this width on, a panel is read once in the order of storage, and not once for each strip of its columns. */
const STREAMED_PANEL = 16;
/** From this width on, rows are long enough to stream. */
const WIDE_PANEL = 8;

/** target = (target − Σ coefficients_j · known_j) · factor */
function subtractRow(blocked: bool, target: usize, coefficients: usize, count: i32, known: usize, factor: f64): void {
  if (!blocked) {
    store<f64>(target, (load<f64>(target) - inline.always(dot(coefficients, known, count))) * factor);
    return;
  }
  let s0 = f64x2.splat(0);
  let s1 = s0;
  let s2 = s0;
  let s3 = s0;
  for (let j = 0; j < count; j++) {
    const coefficient = v128.load64_splat(at(coefficients, j));
    const row = at(known, j * BLOCK);
    s0 = addProduct(s0, coefficient, v128.load(row));
    s1 = addProduct(s1, coefficient, v128.load(row, 16));
    s2 = addProduct(s2, coefficient, v128.load(row, 32));
    s3 = addProduct(s3, coefficient, v128.load(row, 48));
  }
  inline.always(subtractSums(target, s0, s1, s2, s3, factor));
}

function subtractSums(target: usize, s0: v128, s1: v128, s2: v128, s3: v128, factor: f64): void {
  const factors = f64x2.splat(factor);
  v128.store(target, f64x2.mul(f64x2.sub(v128.load(target), s0), factors));
  v128.store(target, f64x2.mul(f64x2.sub(v128.load(target, 16), s1), factors), 16);
  v128.store(target, f64x2.mul(f64x2.sub(v128.load(target, 32), s2), factors), 32);
  v128.store(target, f64x2.mul(f64x2.sub(v128.load(target, 48), s3), factors), 48);
}

/** own_j −= Σ values_ij · x[rows_i], four rows at a time. */
function subtractColumns(own: usize, values: usize, width: i32, rows: usize, count: i32, x: usize): void {
  for (; count >= 4; count -= 4, rows += 16, values = at(values, 4 * width)) {
    const x0 = v128.load64_splat(at(x, intAt(rows, 0)));
    const x1 = v128.load64_splat(at(x, intAt(rows, 1)));
    const x2 = v128.load64_splat(at(x, intAt(rows, 2)));
    const x3 = v128.load64_splat(at(x, intAt(rows, 3)));
    const rowBytes = at(0, width);
    const end = at(own, width - 1);
    for (let out = own, row = values; out <= end; out += 16, row += 16) {
      const upper = addProduct(f64x2.mul(x0, v128.load(row)), x1, v128.load(row + rowBytes));
      const lower = addProduct(f64x2.mul(x2, v128.load(row + 2 * rowBytes)), x3, v128.load(row + 3 * rowBytes));
      const result = f64x2.sub(v128.load(out), f64x2.add(upper, lower));
      if (out < end) v128.store(out, result);
      else v128.store64_lane(out, result, 0);
    }
  }
  for (let i = 0; i < count; i++) addScaled(own, -numberAt(x, intAt(rows, i)), at(values, i * width), width);
}

function subtractColumnsOfBlock(own: usize, values: usize, width: i32, rows: usize, count: i32, x: usize): void {
  if (width >= WIDE_PANEL && isRun(rows, 0, count)) {
    const known = at(x, intAt(rows, 0) * BLOCK);
    multiplyTransposed(Into.Subtract, width, BLOCK, count, values, width, known, BLOCK, own, BLOCK);
    return;
  }
  let j = 0;
  for (; j + 2 <= width; j += 2) {
    let s0 = f64x2.splat(0);
    let s1 = s0;
    let s2 = s0;
    let s3 = s0;
    let t0 = s0;
    let t1 = s0;
    let t2 = s0;
    let t3 = s0;
    for (let i = 0, pair = at(values, j); i < count; i++, pair = at(pair, width)) {
      const first = v128.load64_splat(pair);
      const second = v128.load64_splat(pair, 8);
      const row = at(x, intAt(rows, i) * BLOCK);
      let known = v128.load(row);
      s0 = addProduct(s0, first, known);
      t0 = addProduct(t0, second, known);
      known = v128.load(row, 16);
      s1 = addProduct(s1, first, known);
      t1 = addProduct(t1, second, known);
      known = v128.load(row, 32);
      s2 = addProduct(s2, first, known);
      t2 = addProduct(t2, second, known);
      known = v128.load(row, 48);
      s3 = addProduct(s3, first, known);
      t3 = addProduct(t3, second, known);
    }
    inline.always(subtractSums(at(own, j * BLOCK), s0, s1, s2, s3, 1));
    inline.always(subtractSums(at(own, (j + 1) * BLOCK), t0, t1, t2, t3, 1));
  }
  if (j < width) {
    let s0 = f64x2.splat(0);
    let s1 = s0;
    let s2 = s0;
    let s3 = s0;
    for (let i = 0; i < count; i++) {
      const coefficient = v128.load64_splat(at(values, i * width + j));
      const row = at(x, intAt(rows, i) * BLOCK);
      s0 = addProduct(s0, coefficient, v128.load(row));
      s1 = addProduct(s1, coefficient, v128.load(row, 16));
      s2 = addProduct(s2, coefficient, v128.load(row, 32));
      s3 = addProduct(s3, coefficient, v128.load(row, 48));
    }
    inline.always(subtractSums(at(own, j * BLOCK), s0, s1, s2, s3, 1));
  }
}
