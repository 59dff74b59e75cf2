import { job, waitUntil } from './job';
import { addProduct, at, intAt, numberAt, setNumber, subtractProduct, touch } from './memory';
import { belowOf, enterTask, firstColumn, heightOf, panelOf, rowsOf, squareOf, widthOf } from './panels';
import { square } from './scratch';

/** Of each column: what its entries keep, what they gain of x, and what x loses of them. */
const TURN = 3;

/** A task tells the next how far it is after this many rows. */
const STRIDE = 128;

/**
 * LLᵀ += xxᵀ by Givens rotations, along the path from x's first column to the root. x must lie within that column's
 * pattern. A task takes a stretch of the path and follows the one before it down the rows: its word in `done` is the
 * row of x before which it has finished. `stretches` holds two numbers a task, its first panel and then its scale.
 */
export function runUpdate(task: i32, factor: usize, x: usize, stretches: usize): void {
  enterTask(job().structure, task);
  const done = job().done + ((task as usize) << 2);
  const next = numberAt(stretches, 2 * task + 2) as i32;
  const turns = square(0);
  for (let panel = numberAt(stretches, 2 * task) as i32; panel != next;) {
    const width = widthOf(panel);
    const height = heightOf(panel);
    const parent = height > 0 ? panelOf(intAt(rowsOf(panel, 0), 0)) : -1;
    if (task > 0) waitUntil(done - 4, firstColumn(panel + 1));
    const scale = rotateSquare(
      squareOf(factor, panel),
      width,
      at(x, firstColumn(panel)),
      numberAt(stretches, 2 * task + 1),
      turns,
    );
    setNumber(stretches, 2 * task + (parent == next ? 3 : 1), scale);
    for (let from = 0; from < height; from += STRIDE) {
      const count = min(STRIDE, height - from);
      const beyond = intAt(rowsOf(panel, from), count - 1) + 1;
      if (task > 0) waitUntil(done - 4, beyond);
      rotateRows(belowOf(factor, panel, from), width, rowsOf(panel, from), count, x, turns);
      // An odd width writes back a number of the next panel in memory, which no later task may have begun.
      if (parent == next && width % 2 == 0) atomic.store<i32>(done, beyond);
    }
    panel = parent;
  }
  // The last rows of the task before are among this one's, so that has finished too.
  atomic.store<i32>(done, i32.MAX_VALUE - 1);
}

/** The true x is the stored one times the product of the cosines, so that a rotation changes it by one fused step. */
function rotateSquare(square: usize, width: i32, x: usize, scale: f64, rotations: usize): f64 {
  for (let j = 0; j < width; j++) {
    const pivot = numberAt(square, j * width + j);
    const extra = scale * numberAt(x, j);
    const length = sqrt(pivot * pivot + extra * extra);
    const kept = pivot / length;
    const gained = (scale * extra) / length;
    const lost = numberAt(x, j) / pivot;
    setTurn(at(rotations, TURN * j), kept, gained, lost);
    for (let i = j; i < width; i++) {
      const value = numberAt(square, i * width + j);
      const other = numberAt(x, i);
      setNumber(square, i * width + j, kept * value + gained * other);
      setNumber(x, i, other - lost * value);
    }
    scale *= kept;
  }
  setTurn(at(rotations, TURN * width), 1, 0, 0);
  return scale;
}

function setTurn(turn: usize, kept: f64, gained: f64, lost: f64): void {
  v128.store(turn, f64x2(kept, gained));
  setNumber(turn, 2, lost);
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
    let j = 0;
    do {
      const offset = at(0, j);
      const turns = at(rotations, TURN * j);
      const a = v128.load(row0 + offset);
      const b = v128.load(row1 + offset);
      const c = v128.load(row2 + offset);
      const d = v128.load(row3 + offset);
      const upperLeft = f64x2.shuffle(a, b, 0, 2);
      const lowerLeft = f64x2.shuffle(c, d, 0, 2);
      const upperRight = f64x2.shuffle(a, b, 1, 3);
      const lowerRight = f64x2.shuffle(c, d, 1, 3);
      const newUpperLeft = turned(upperLeft, upper, turns);
      const newLowerLeft = turned(lowerLeft, lower, turns);
      upper = leftOver(upperLeft, upper, turns);
      lower = leftOver(lowerLeft, lower, turns);
      const next = at(turns, TURN);
      const newUpperRight = turned(upperRight, upper, next);
      const newLowerRight = turned(lowerRight, lower, next);
      upper = leftOver(upperRight, upper, next);
      lower = leftOver(lowerRight, lower, next);
      v128.store(row0 + offset, f64x2.shuffle(newUpperLeft, newUpperRight, 0, 2));
      v128.store(row1 + offset, f64x2.shuffle(newUpperLeft, newUpperRight, 1, 3));
      v128.store(row2 + offset, f64x2.shuffle(newLowerLeft, newLowerRight, 0, 2));
      v128.store(row3 + offset, f64x2.shuffle(newLowerLeft, newLowerRight, 1, 3));
      j += 2;
    } while (j < width);
    storePair(at(x, intAt(rows, i)), at(x, intAt(rows, i1)), upper);
    storePair(at(x, intAt(rows, i2)), at(x, intAt(rows, i3)), lower);
  }
}

function turned(entries: v128, x: v128, turn: usize): v128 {
  return addProduct(f64x2.mul(v128.load64_splat(turn), entries), v128.load64_splat(turn, 8), x);
}

function leftOver(entries: v128, x: v128, turn: usize): v128 {
  return subtractProduct(x, v128.load64_splat(turn, 16), entries);
}

function loadPair(first: usize, second: usize): v128 {
  return v128.load64_lane(second, v128.load64_zero(first), 1);
}

function storePair(first: usize, second: usize, pair: v128): void {
  v128.store64_lane(first, pair, 0);
  v128.store64_lane(second, pair, 1);
}
