import { addProduct, at, intAt, numberAt, setNumber, subtractProduct } from './memory';
import { belowOf, enterTask, firstColumn, heightOf, panelOf, rowsOf, squareOf, widthOf } from './panels';

/**
 * LLᵀ += xxᵀ by Givens rotations, along the path from x's first column to the root. x must lie within that column's
 * pattern, and ends as zero. `rotations` has room for two numbers a column of a panel.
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
}

/** Each row is a chain of dependent steps, so four run side by side. Past the end, the last row is repeated. */
function rotateRows(values: usize, width: i32, rows: usize, height: i32, x: usize, rotations: usize): void {
  for (let i = 0; i < height; i += 4) {
    const i1 = min(i + 1, height - 1);
    const i2 = min(i + 2, height - 1);
    const i3 = min(i + 3, height - 1);
    let upper = loadPair(at(x, intAt(rows, i)), at(x, intAt(rows, i1)));
    let lower = loadPair(at(x, intAt(rows, i2)), at(x, intAt(rows, i3)));
    const row0 = at(values, i * width);
    const row1 = at(values, i1 * width);
    const row2 = at(values, i2 * width);
    const row3 = at(values, i3 * width);
    for (let j = 0; j < width; j++) {
      const cosine = v128.load64_splat(at(rotations, 2 * j));
      const sine = v128.load64_splat(at(rotations, 2 * j), 8);
      const upperValues = loadPair(at(row0, j), at(row1, j));
      const lowerValues = loadPair(at(row2, j), at(row3, j));
      storePair(at(row0, j), at(row1, j), addProduct(f64x2.mul(cosine, upperValues), sine, upper));
      storePair(at(row2, j), at(row3, j), addProduct(f64x2.mul(cosine, lowerValues), sine, lower));
      upper = subtractProduct(f64x2.mul(cosine, upper), sine, upperValues);
      lower = subtractProduct(f64x2.mul(cosine, lower), sine, lowerValues);
    }
    storePair(at(x, intAt(rows, i)), at(x, intAt(rows, i1)), upper);
    storePair(at(x, intAt(rows, i2)), at(x, intAt(rows, i3)), lower);
  }
}

function loadPair(first: usize, second: usize): v128 {
  return v128.load64_lane(second, v128.load64_zero(first), 1);
}

function storePair(first: usize, second: usize, pair: v128): void {
  v128.store64_lane(first, pair, 0);
  v128.store64_lane(second, pair, 1);
}
