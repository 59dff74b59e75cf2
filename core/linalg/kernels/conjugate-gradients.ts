import { ADVANCE, APPLY, BLOCK, ELIMINATE, SUBSTITUTE } from './constants';
import { FINISHED, job, waitUntil } from './job';
import { addProduct, at, clear, intAt, numberAt, subtractProduct, touchRows } from './memory';

/** Addresses and sizes, in the order in which ../iterative/workspace.ts writes them. */
@unmanaged
class System {
  size: i32;
  rowsPerTask: i32;
  hasFactor: i32;
  values: usize;
  laterValues: usize;
  earlierValues: usize;
  offsets: usize;
  indices: usize;
  laterOffsets: usize;
  laterIndices: usize;
  earlierOffsets: usize;
  earlierIndices: usize;
  order: usize;
  place: usize;
  taskStarts: usize;
  waveStarts: usize;
  waveEnds: usize;
  level: usize;
  diagonal: usize;
  /** The inverses of the preconditioner's pivots, which without a factor are all of it. */
  scaling: usize;
  /** The solution, residual, direction and its product: BLOCK numbers a row. */
  x: usize;
  r: usize;
  p: usize;
  ap: usize;
  /** α, β and the level's multiple in M⁻¹r: BLOCK numbers each. */
  coefficients: usize;
  /** Each task's share of two inner products a lane, which the caller adds in a fixed order. */
  sums: usize;
}

/** One task's rows of one step of preconditioned conjugate gradients, for BLOCK systems at once. */
export function runGradientStep(kind: i32, task: i32, structure: usize): void {
  const system = changetype<System>(structure);
  const start = task * system.rowsPerTask;
  const end = min(start + system.rowsPerTask, system.size);
  const sums = at(system.sums, 2 * BLOCK * task);
  clear(sums, 2 * BLOCK);
  if (kind == APPLY) apply(system, start, end, sums);
  else if (kind == ADVANCE) advance(system, start, end, sums);
  else if (kind == ELIMINATE) eliminate(system, task, sums);
  else if (kind == SUBSTITUTE) substitute(system, task);
  else redirect(system, start, end);
}

/** ap = A p, and pᵀAp. */
function apply(system: System, start: i32, end: i32, sums: usize): void {
  const p = system.p;
  const ap = system.ap;
  const offsets = system.offsets;
  const indices = system.indices;
  const values = system.values;
  const diagonal = system.diagonal;
  for (let first = start; first < end; first += FETCHED_ROWS) {
    const last = min(first + FETCHED_ROWS, end);
    touchRows(p, indices, intAt(offsets, first), intAt(offsets, last));
    for (let row = first; row < last; row++) {
      const own = at(p, row * BLOCK);
      inline.always(combineRow(at(ap, row * BLOCK), own, numberAt(diagonal, row), offsets, indices, values, row, p, 1));
    }
  }
  addInnerProducts(p, ap, start, end, sums);
}

/** The neighbours of this many rows fit the first-level cache. */
const FETCHED_ROWS = 16;

// For the sampled factor M = (D − W) D⁻¹ (D − W)ᵀ, two sweeps leave M⁻¹r in ap, in the order of the factor's steps.

/** z = (D − W)⁻¹r, and zᵀDz = rᵀM⁻¹r. */
function eliminate(system: System, task: i32, sums: usize): void {
  const z = system.ap;
  const offsets = system.earlierOffsets;
  const indices = system.earlierIndices;
  const values = system.earlierValues;
  const end = intAt(system.taskStarts, task + 1);
  waitUntil(FINISHED, intAt(system.waveStarts, task));
  for (let first = intAt(system.taskStarts, task); first < end; first += FETCHED_ROWS) {
    const last = min(first + FETCHED_ROWS, end);
    touchRows(system.r, system.order, first, last);
    touchRows(z, indices, intAt(offsets, first), intAt(offsets, last));
    for (let step = first; step < last; step++) {
      const own = at(z, step * BLOCK);
      const scaling = numberAt(system.scaling, step);
      const residual = at(system.r, intAt(system.order, step) * BLOCK);
      inline.always(combineRow(own, residual, 1, offsets, indices, values, step, z, scaling));
      const pivot = f64x2.splat(1 / scaling);
      for (let pair: usize = 0; pair < 8 * BLOCK; pair += 16) {
        addTo(sums + pair, v128.load(own + pair), f64x2.mul(pivot, v128.load(own + pair)));
      }
    }
  }
}

/** z = (D − W)⁻ᵀDz */
function substitute(system: System, task: i32): void {
  const z = system.ap;
  const offsets = system.laterOffsets;
  const indices = system.laterIndices;
  const values = system.laterValues;
  const start = intAt(system.taskStarts, task);
  waitUntil(FINISHED, job().taskCount - intAt(system.waveEnds, task));
  for (let last = intAt(system.taskStarts, task + 1); last > start; last -= FETCHED_ROWS) {
    const first = max(last - FETCHED_ROWS, start);
    touchRows(z, indices, intAt(offsets, first), intAt(offsets, last));
    for (let step = last - 1; step >= first; step--) {
      const own = at(z, step * BLOCK);
      const scaling = numberAt(system.scaling, step);
      inline.always(combineRow(own, own, 1 / scaling, offsets, indices, values, step, z, scaling));
    }
  }
}

/** out = factor · (weight · own + a sparse row times x), in every lane. */
function combineRow(
  out: usize,
  own: usize,
  weight: f64,
  offsets: usize,
  indices: usize,
  values: usize,
  row: i32,
  x: usize,
  factor: f64,
): void {
  const weights = f64x2.splat(weight);
  let s0 = f64x2.mul(weights, v128.load(own));
  let s1 = f64x2.mul(weights, v128.load(own, 16));
  let s2 = f64x2.mul(weights, v128.load(own, 32));
  let s3 = f64x2.mul(weights, v128.load(own, 48));
  for (let entry = intAt(offsets, row), last = intAt(offsets, row + 1); entry < last; entry++) {
    const value = v128.load64_splat(at(values, entry));
    const other = at(x, intAt(indices, entry) * BLOCK);
    s0 = addProduct(s0, value, v128.load(other));
    s1 = addProduct(s1, value, v128.load(other, 16));
    s2 = addProduct(s2, value, v128.load(other, 32));
    s3 = addProduct(s3, value, v128.load(other, 48));
  }
  const factors = f64x2.splat(factor);
  v128.store(out, f64x2.mul(factors, s0));
  v128.store(out, f64x2.mul(factors, s1), 16);
  v128.store(out, f64x2.mul(factors, s2), 32);
  v128.store(out, f64x2.mul(factors, s3), 48);
}

function addInnerProducts(a: usize, b: usize, start: i32, end: i32, sums: usize): void {
  for (let offset = at(0, start * BLOCK); offset < at(0, end * BLOCK); offset += 8 * BLOCK) {
    const left = a + offset;
    const right = b + offset;
    addTo(sums, v128.load(left), v128.load(right));
    addTo(sums + 16, v128.load(left, 16), v128.load(right, 16));
    addTo(sums + 32, v128.load(left, 32), v128.load(right, 32));
    addTo(sums + 48, v128.load(left, 48), v128.load(right, 48));
  }
}

function addTo(sum: usize, a: v128, b: v128): void {
  v128.store(sum, addProduct(v128.load(sum), a, b));
}

/** r −= αAp, with rᵀD⁻¹r for the pivots D, and uᵀr for the level u. */
function advance(system: System, start: i32, end: i32, sums: usize): void {
  const scaling = system.scaling;
  const level = system.level;
  for (let lane = 0; lane < BLOCK; lane += 4) {
    const alpha0 = v128.load(at(system.coefficients, lane));
    const alpha1 = v128.load(at(system.coefficients, lane), 16);
    let square0 = f64x2.splat(0);
    let square1 = square0;
    let along0 = square0;
    let along1 = square0;
    let r = at(system.r, start * BLOCK + lane);
    let ap = at(system.ap, start * BLOCK + lane);
    for (let row = start; row < end; row++, r += 8 * BLOCK, ap += 8 * BLOCK) {
      const r0 = subtractProduct(v128.load(r), alpha0, v128.load(ap));
      const r1 = subtractProduct(v128.load(r, 16), alpha1, v128.load(ap, 16));
      v128.store(r, r0);
      v128.store(r, r1, 16);
      const inverse = v128.load64_splat(at(scaling, row));
      square0 = addProduct(square0, r0, f64x2.mul(r0, inverse));
      square1 = addProduct(square1, r1, f64x2.mul(r1, inverse));
      const u = v128.load64_splat(at(level, row));
      along0 = addProduct(along0, r0, u);
      along1 = addProduct(along1, r1, u);
    }
    v128.store(at(sums, lane), square0);
    v128.store(at(sums, lane), square1, 16);
    v128.store(at(sums, BLOCK + lane), along0);
    v128.store(at(sums, BLOCK + lane), along1, 16);
  }
}

/** x += αp, and then p = M⁻¹r + βp. */
function redirect(system: System, start: i32, end: i32): void {
  const x = system.x;
  const p = system.p;
  const level = system.level;
  const scaling = system.scaling;
  const coefficients = system.coefficients;
  const hasFactor = system.hasFactor;
  const place = system.place;
  if (hasFactor) touchRows(system.ap, place, start, end);
  for (let row = start; row < end; row++) {
    const inverse = f64x2.splat(hasFactor ? 1 : numberAt(scaling, row));
    const u = v128.load64_splat(at(level, row));
    const i = at(0, row * BLOCK);
    const z = hasFactor ? at(system.ap, intAt(place, row) * BLOCK) : system.r + i;
    inline.always(redirectPair(0, x + i, p + i, z, inverse, u, coefficients));
    inline.always(redirectPair(16, x + i, p + i, z, inverse, u, coefficients));
    inline.always(redirectPair(32, x + i, p + i, z, inverse, u, coefficients));
    inline.always(redirectPair(48, x + i, p + i, z, inverse, u, coefficients));
  }
}

function redirectPair(offset: usize, x: usize, p: usize, z: usize, inverse: v128, u: v128, coefficients: usize): void {
  const before = v128.load(p + offset);
  v128.store(x + offset, addProduct(v128.load(x + offset), v128.load(coefficients + offset), before));
  const levelled = f64x2.mul(u, v128.load(coefficients + offset, 16 * BLOCK));
  const fresh = addProduct(levelled, inverse, v128.load(z + offset));
  v128.store(p + offset, addProduct(fresh, v128.load(coefficients + offset, 8 * BLOCK), before));
}
