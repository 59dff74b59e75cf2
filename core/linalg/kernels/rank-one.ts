import { addProduct, at, intAt, numberAt, setNumber, subtractProduct, touch } from './memory';
import { belowOf, enterTask, firstColumn, heightOf, panelOf, rowsOf, squareOf, widthOf } from './panels';

/**
 * LLᵀ += xxᵀ by Givens rotations, along the path from x's first column to the root. x must lie within that column's
 * pattern, and ends as zero. `rotations` has room for two numbers a column of a panel, and two more.
 */
export function addOuterProduct(structure: usize, factor: usize, x: usize, column: i32, rotations: usize): void {
  enterTask(structure, 0);
  for (let panel = panelOf(column); ; panel = panelOf(intAt(rowsOf(panel, 0), 0))) {
    rotateSquare(squareOf(factor, panel), widthOf(panel), at(x, firstColumn(panel)), rotations);
    if (heightOf(panel) == 0) return;
    rotateRows(belowOf(factor, panel, 0), widthOf(panel), rowsOf(panel, 0), heightOf(panel), x, rotations);
  }
}

function rotateSquare(square: usize, width: i32, x: usize, rotations: usize): void {
  for (let j = 0; j < width; j++) {
    const pivot = numberAt(square, j * width + j);
    const extra = numberAt(x, j);
    const length = sqrt(pivot * pivot + extra * extra);
    const cosine = pivot / length;
    const sine = extra / length;
    setNumber(rotations, 2 * j, cosine);
    setNumber(rotations, 2 * j + 1, sine);
    for (let i = j; i < width; i++) {
      const value = numberAt(square, i * width + j);
      setNumber(square, i * width + j, cosine * value + sine * numberAt(x, i));
      setNumber(x, i, cosine * numberAt(x, i) - sine * value);
    }
    setNumber(x, j, 0);
  }
  v128.store(at(rotations, 2 * width), f64x2(1, 0));
}

/**
 * Each row is a chain of dependent steps, so four run side by side, two columns at a time. Past the end, the last row
 * is repeated. An odd width takes in the next row's first number, which the identity rotation leaves as it is.
 */
function rotateRows(values: usize, width: i32, rows: usize, height: i32, x: usize, rotations: usize): void {
  for (let i = 0; i < height; i += 4) {
    if (i + 12 <= height) touch(at(values, (i + 8) * width), 4 * width);
    const i1 = min(i + 1, height - 1);
    const i2 = min(i + 2, height - 1);
    const i3 = min(i + 3, height - 1);
    let upper = loadPair(at(x, intAt(rows, i)), at(x, intAt(rows, i1)));
    let lower = loadPair(at(x, intAt(rows, i2)), at(x, intAt(rows, i3)));
    const row0 = at(values, i * width);
    const row1 = at(values, i1 * width);
    const row2 = at(values, i2 * width);
    const row3 = at(values, i3 * width);
    for (let j = 0; j < width; j += 2) {
      const third = v128.load(at(row2, j));
      const fourth = v128.load(at(row3, j));
      const turns = at(rotations, 2 * j);
      const first = at(row0, j);
      const second = at(row1, j);
      upper = inline.always(rotateTile(first, second, v128.load(first), v128.load(second), upper, turns));
      lower = inline.always(rotateTile(at(row2, j), at(row3, j), third, fourth, lower, turns));
    }
    storePair(at(x, intAt(rows, i)), at(x, intAt(rows, i1)), upper);
    storePair(at(x, intAt(rows, i2)), at(x, intAt(rows, i3)), lower);
  }
}

/** Turns two columns of two rows, whose values were read before any of the four rows changed. Returns their new x. */
function rotateTile(first: usize, second: usize, above: v128, below: v128, x: v128, rotations: usize): v128 {
  const left = f64x2.shuffle(above, below, 0, 2);
  const right = f64x2.shuffle(above, below, 1, 3);
  const leftCosine = v128.load64_splat(rotations);
  const leftSine = v128.load64_splat(rotations, 8);
  const newLeft = addProduct(f64x2.mul(leftCosine, left), leftSine, x);
  x = subtractProduct(f64x2.mul(leftCosine, x), leftSine, left);
  const rightCosine = v128.load64_splat(rotations, 16);
  const rightSine = v128.load64_splat(rotations, 24);
  const newRight = addProduct(f64x2.mul(rightCosine, right), rightSine, x);
  v128.store(first, f64x2.shuffle(newLeft, newRight, 0, 2));
  v128.store(second, f64x2.shuffle(newLeft, newRight, 1, 3));
  return subtractProduct(f64x2.mul(rightCosine, x), rightSine, right);
}

function loadPair(first: usize, second: usize): v128 {
  return v128.load64_lane(second, v128.load64_zero(first), 1);
}

function storePair(first: usize, second: usize, pair: v128): void {
  v128.store64_lane(first, pair, 0);
  v128.store64_lane(second, pair, 1);
}
