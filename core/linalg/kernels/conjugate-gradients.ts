import { ADVANCE, APPLY, BLOCK, ELIMINATE, RELAX_BACK, RELAX_FORTH, SUBSTITUTE } from './constants';
import { FINISHED, job, waitUntil } from './job';
import { addProduct, at, clear, intAt, numberAt, subtractProduct, touchRows } from './memory';

/** Addresses and sizes, in the order in which ../iterative/workspace.ts writes them. */
@unmanaged
class System {
  size: i32;
  rowsPerTask: i32;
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
  /** The inverses of the preconditioner's pivots D, by step. */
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
  else if (kind == ADVANCE) advance(system, start, end);
  else if (kind == ELIMINATE) eliminate(system, task, sums);
  else if (kind == SUBSTITUTE) substitute(system, task);
  else if (kind == RELAX_BACK) relaxBack(system, task, sums);
  else if (kind == RELAX_FORTH) relaxForth(system, task, sums);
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
const FETCHED_ROWS = 48;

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

/** x += αp and r −= αAp */
function advance(system: System, start: i32, end: i32): void {
  const x = system.x;
  const r = system.r;
  const p = system.p;
  const ap = system.ap;
  const alphas = system.coefficients;
  for (let i = at(0, start * BLOCK); i < at(0, end * BLOCK); i += 16) {
    const alpha = v128.load(alphas + (i & LANE_BYTES));
    v128.store(x + i, addProduct(v128.load(x + i), alpha, v128.load(p + i)));
    v128.store(r + i, subtractProduct(v128.load(r + i), alpha, v128.load(ap + i)));
  }
}

/** Masks a place within a row. */
const LANE_BYTES: usize = 8 * BLOCK - 1;

/** p = M⁻¹r + βp */
function redirect(system: System, start: i32, end: i32): void {
  const betas = at(system.coefficients, BLOCK);
  const place = system.place;
  touchRows(system.ap, place, start, end);
  for (let row = start; row < end; row++) {
    const p = at(system.p, row * BLOCK);
    const z = at(system.ap, intAt(place, row) * BLOCK);
    for (let pair: usize = 0; pair < 8 * BLOCK; pair += 16) {
      v128.store(p + pair, addProduct(v128.load(z + pair), v128.load(betas + pair), v128.load(p + pair)));
    }
  }
}

// Where W is the matrix's own, A = (D − W) + (D − W)ᵀ − K for a `diagonal` K, and the two sweeps of M⁻¹ give the product
// with A as well (Eisenstat 1981). All rows are then steps, r holds (D − W)⁻¹r, and p and the `level` hold (D − W)ᵀ times
// theirs, written p̂ and û.

/** p̂ = Dr + its multiple of û + βp̂. Leaves the direction p in ap, and pᵀAp = pᵀ(2p̂ − Kp). */
function relaxBack(system: System, task: i32, sums: usize): void {
  const p = system.ap;
  const offsets = system.laterOffsets;
  const indices = system.laterIndices;
  const values = system.laterValues;
  const coefficients = system.coefficients;
  const start = intAt(system.taskStarts, task);
  waitUntil(FINISHED, job().taskCount - intAt(system.waveEnds, task));
  for (let last = intAt(system.taskStarts, task + 1); last > start; last -= FETCHED_ROWS) {
    const first = max(last - FETCHED_ROWS, start);
    touchRows(p, indices, intAt(offsets, first), intAt(offsets, last));
    for (let step = last - 1; step >= first; step--) {
      const own = at(p, step * BLOCK);
      const lifted = at(system.p, step * BLOCK);
      const r = at(system.r, step * BLOCK);
      const scaling = numberAt(system.scaling, step);
      const pivot = f64x2.splat(1 / scaling);
      const u = v128.load64_splat(at(system.level, step));
      for (let pair: usize = 0; pair < 8 * BLOCK; pair += 16) {
        const fresh = addProduct(f64x2.mul(u, v128.load(coefficients + pair, 16 * BLOCK)), pivot, v128.load(r + pair));
        v128.store(
          lifted + pair,
          addProduct(fresh, v128.load(coefficients + pair, 8 * BLOCK), v128.load(lifted + pair)),
        );
      }
      inline.always(combineRow(own, lifted, 1, offsets, indices, values, step, p, scaling));
      const k = v128.load64_splat(at(system.diagonal, step));
      for (let pair: usize = 0; pair < 8 * BLOCK; pair += 16) {
        const twice = f64x2.add(v128.load(lifted + pair), v128.load(lifted + pair));
        addTo(sums + pair, v128.load(own + pair), subtractProduct(twice, k, v128.load(own + pair)));
      }
    }
  }
}

/** x += αp and r −= α(p + t), where t = (D − W)⁻¹(p̂ − Kp) takes the place of p. With rᵀDr and ûᵀr. */
function relaxForth(system: System, task: i32, sums: usize): void {
  const t = system.ap;
  const offsets = system.earlierOffsets;
  const indices = system.earlierIndices;
  const values = system.earlierValues;
  const alphas = system.coefficients;
  const end = intAt(system.taskStarts, task + 1);
  waitUntil(FINISHED, intAt(system.waveStarts, task));
  for (let first = intAt(system.taskStarts, task); first < end; first += FETCHED_ROWS) {
    const last = min(first + FETCHED_ROWS, end);
    touchRows(t, indices, intAt(offsets, first), intAt(offsets, last));
    for (let step = first; step < last; step++) {
      const own = at(t, step * BLOCK);
      const lifted = at(system.p, step * BLOCK);
      const x = at(system.x, step * BLOCK);
      const r = at(system.r, step * BLOCK);
      const k = v128.load64_splat(at(system.diagonal, step));
      for (let pair: usize = 0; pair < 8 * BLOCK; pair += 16) {
        const p = v128.load(own + pair);
        const alpha = v128.load(alphas + pair);
        addTo(x + pair, alpha, p);
        v128.store(r + pair, subtractProduct(v128.load(r + pair), alpha, p));
        v128.store(own + pair, subtractProduct(v128.load(lifted + pair), k, p));
      }
      const scaling = numberAt(system.scaling, step);
      inline.always(combineRow(own, own, 1, offsets, indices, values, step, t, scaling));
      const pivot = f64x2.splat(1 / scaling);
      const u = v128.load64_splat(at(system.level, step));
      for (let pair: usize = 0; pair < 8 * BLOCK; pair += 16) {
        const residual = subtractProduct(v128.load(r + pair), v128.load(alphas + pair), v128.load(own + pair));
        v128.store(r + pair, residual);
        addTo(sums + pair, residual, f64x2.mul(pivot, residual));
        addTo(sums + 8 * BLOCK + pair, residual, u);
      }
    }
  }
}
