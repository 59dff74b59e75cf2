import {
  addProduct,
  at,
  intAt,
  laneSum,
  laneSums,
  numberAt,
  setNumber,
  subtractAt,
  subtractFour,
  subtractProduct,
} from './memory';

// Solves for one right-hand side on up to four columns, which stay in registers. Most panels are that narrow. Rows are
// read four numbers wide whatever the width, so a plane ends with PLANE_PADDING zeros.

export const NARROW_PANEL = 4;

/** own = L_JJ⁻¹ own, and x_R −= L_RJ own for the first `count` rows below. */
export function forwardNarrow(square: usize, width: i32, own: usize, rows: usize, count: i32, x: usize): void {
  const rowBytes = at(0, width);
  let row = square;
  const x0 = load<f64>(own) * (1 / load<f64>(row));
  let x1: f64 = 0;
  let x2: f64 = 0;
  let x3: f64 = 0;
  store<f64>(own, x0);
  if (width > 1) {
    row += rowBytes;
    x1 = (numberAt(own, 1) - load<f64>(row) * x0) * (1 / numberAt(row, 1));
    setNumber(own, 1, x1);
  }
  if (width > 2) {
    row += rowBytes;
    x2 = (numberAt(own, 2) - load<f64>(row) * x0 - numberAt(row, 1) * x1) * (1 / numberAt(row, 2));
    setNumber(own, 2, x2);
  }
  if (width > 3) {
    row += rowBytes;
    const known = load<f64>(row) * x0 + numberAt(row, 1) * x1 + numberAt(row, 2) * x2;
    x3 = (numberAt(own, 3) - known) * (1 / numberAt(row, 3));
    setNumber(own, 3, x3);
  }
  const left = f64x2(x0, x1);
  const right = f64x2(x2, x3);
  let i = 0;
  for (row += rowBytes; i + 4 <= count; i += 4, row += 4 * rowBytes) {
    const s0 = products(row, left, right);
    const s1 = products(row + rowBytes, left, right);
    const s2 = products(row + 2 * rowBytes, left, right);
    const s3 = products(row + 3 * rowBytes, left, right);
    inline.always(subtractFour(x, rows + ((i as usize) << 2), laneSums(s0, s1), laneSums(s2, s3)));
  }
  for (; i < count; i++, row += rowBytes) subtractAt(x, intAt(rows, i), laneSum(products(row, left, right)));
}

function products(row: usize, left: v128, right: v128): v128 {
  return addProduct(f64x2.mul(left, v128.load(row)), right, v128.load(row, 16));
}

/** The backward step for the panel's columns from `first`, four at most, once those after them are solved. */
export function backwardStrip(
  square: usize,
  width: i32,
  first: i32,
  own: usize,
  rows: usize,
  height: i32,
  x: usize,
): void {
  const rowBytes = at(0, width);
  const columns = min(NARROW_PANEL, width - first);
  let left = f64x2.splat(0);
  let right = left;
  // From the last row up, since the first ones have only just been solved for.
  let row = at(square, (width + height - 1) * width + first);
  for (let i = height - 1; i >= 0; i--, row -= rowBytes) {
    const known = v128.load64_splat(at(x, intAt(rows, i)));
    left = subtractProduct(left, known, v128.load(row));
    right = subtractProduct(right, known, v128.load(row, 16));
  }
  for (let i = width - 1; i >= first + NARROW_PANEL; i--, row -= rowBytes) {
    const known = v128.load64_splat(at(own, i));
    left = subtractProduct(left, known, v128.load(row));
    right = subtractProduct(right, known, v128.load(row, 16));
  }
  const strip = at(own, first);
  if (columns > 3) {
    const known = inline.always(solveEntry(strip, row, 3, f64x2.extract_lane(right, 1)));
    left = subtractProduct(left, known, v128.load(row));
    right = subtractProduct(right, known, v128.load(row, 16));
    row -= rowBytes;
  }
  if (columns > 2) {
    left = subtractProduct(
      left,
      inline.always(solveEntry(strip, row, 2, f64x2.extract_lane(right, 0))),
      v128.load(row),
    );
    row -= rowBytes;
  }
  if (columns > 1) {
    left = subtractProduct(left, inline.always(solveEntry(strip, row, 1, f64x2.extract_lane(left, 1))), v128.load(row));
    row -= rowBytes;
  }
  inline.always(solveEntry(strip, row, 0, f64x2.extract_lane(left, 0)));
}

/** Returns the solution in both lanes. */
function solveEntry(strip: usize, row: usize, index: i32, change: f64): v128 {
  const solved = (numberAt(strip, index) + change) * (1 / numberAt(row, index));
  setNumber(strip, index, solved);
  return f64x2.splat(solved);
}
