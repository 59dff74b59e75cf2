import { ADVANCE, APPLY, BLOCK } from './constants';
import { addProduct, at, clear, intAt, numberAt } from './memory';
import { copy } from './squares';

/** Addresses and sizes, in the order in which ../iterative/conjugate-gradients.ts writes them. */
@unmanaged
class System {
  size: i32;
  rowsPerTask: i32;
  hasFactor: i32;
  values: usize;
  factorValues: usize;
  offsets: usize;
  indices: usize;
  factorOffsets: usize;
  factorIndices: usize;
  order: usize;
  diagonal: usize;
  /** The inverses of the preconditioner's pivots, which without a factor are all of it. */
  scaling: usize;
  /** The solution, residual, direction and its product: BLOCK numbers a row. */
  x: usize;
  r: usize;
  p: usize;
  ap: usize;
  /** α or β for each lane. */
  coefficients: usize;
  /** Each task's share of the inner products, which the caller adds in a fixed order. */
  sums: usize;
}

/** One task's rows of one step of preconditioned conjugate gradients, for BLOCK systems at once. */
export function runGradientStep(kind: i32, task: i32, structure: usize): void {
  const system = changetype<System>(structure);
  const start = task * system.rowsPerTask;
  const end = min(start + system.rowsPerTask, system.size);
  if (kind == APPLY) apply(system, start, end);
  for (let lane = 0; lane < BLOCK; lane += 2) {
    const sum = at(system.sums, task * BLOCK + lane);
    if (kind == APPLY) v128.store(sum, innerProduct(system.p, system.ap, start, end, lane));
    else if (kind == ADVANCE) v128.store(sum, advance(system, start, end, lane));
    else redirect(system, start, end, lane);
  }
}

/** ap = A p */
function apply(system: System, start: i32, end: i32): void {
  const p = system.p;
  const offsets = system.offsets;
  const indices = system.indices;
  const values = system.values;
  for (let row = start; row < end; row++) {
    const own = at(p, row * BLOCK);
    const diagonal = numberAt(system.diagonal, row);
    const out = at(system.ap, row * BLOCK);
    inline.always(combineRow(out, own, diagonal, offsets, indices, values, row, p, 1));
  }
}

/** ap = M⁻¹r for the sampled factor M = (D − W) D⁻¹ (D − W)ᵀ, with rᵀM⁻¹r in the first task's sums. */
export function precondition(structure: usize): void {
  const system = changetype<System>(structure);
  const z = system.ap;
  const offsets = system.factorOffsets;
  const indices = system.factorIndices;
  const values = system.factorValues;
  copy(system.r, system.size * BLOCK, z);
  for (let step = 0; step < system.size; step++) {
    const node = intAt(system.order, step);
    spreadRow(at(z, node * BLOCK), numberAt(system.scaling, node), offsets, indices, values, step, z);
  }
  for (let step = system.size - 1; step >= 0; step--) {
    const node = intAt(system.order, step);
    const own = at(z, node * BLOCK);
    const scaling = numberAt(system.scaling, node);
    inline.always(combineRow(own, own, 1, offsets, indices, values, step, z, scaling));
  }
  clear(system.sums, BLOCK);
  for (let start = 0; start < system.size; start += system.rowsPerTask) {
    const end = min(start + system.rowsPerTask, system.size);
    for (let lane = 0; lane < BLOCK; lane += 2) {
      const sum = at(system.sums, lane);
      v128.store(sum, f64x2.add(v128.load(sum), innerProduct(system.r, z, start, end, lane)));
    }
  }
}

/** x += factor · a sparse row, transposed, times own, in every lane. */
function spreadRow(own: usize, factor: f64, offsets: usize, indices: usize, values: usize, row: i32, x: usize): void {
  const factors = f64x2.splat(factor);
  const s0 = f64x2.mul(factors, v128.load(own));
  const s1 = f64x2.mul(factors, v128.load(own, 16));
  const s2 = f64x2.mul(factors, v128.load(own, 32));
  const s3 = f64x2.mul(factors, v128.load(own, 48));
  for (let entry = intAt(offsets, row), last = intAt(offsets, row + 1); entry < last; entry++) {
    const value = v128.load64_splat(at(values, entry));
    const other = at(x, intAt(indices, entry) * BLOCK);
    v128.store(other, addProduct(v128.load(other), value, s0));
    v128.store(other, addProduct(v128.load(other, 16), value, s1), 16);
    v128.store(other, addProduct(v128.load(other, 32), value, s2), 32);
    v128.store(other, addProduct(v128.load(other, 48), value, s3), 48);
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

function innerProduct(a: usize, b: usize, start: i32, end: i32, lane: i32): v128 {
  let sum = f64x2.splat(0);
  for (let i = start * BLOCK + lane; i < end * BLOCK; i += BLOCK) {
    sum = addProduct(sum, v128.load(at(a, i)), v128.load(at(b, i)));
  }
  return sum;
}

/** x += αp and r −= αAp. Returns rᵀM⁻¹r. */
function advance(system: System, start: i32, end: i32, lane: i32): v128 {
  const alpha = v128.load(at(system.coefficients, lane));
  let sum = f64x2.splat(0);
  for (let row = start; row < end; row++) {
    const i = row * BLOCK + lane;
    v128.store(at(system.x, i), addProduct(v128.load(at(system.x, i)), alpha, v128.load(at(system.p, i))));
    const r = f64x2.sub(v128.load(at(system.r, i)), f64x2.mul(alpha, v128.load(at(system.ap, i))));
    v128.store(at(system.r, i), r);
    sum = addProduct(sum, r, f64x2.mul(r, f64x2.splat(numberAt(system.scaling, row))));
  }
  return sum;
}

/** p = M⁻¹r + βp */
function redirect(system: System, start: i32, end: i32, lane: i32): void {
  const beta = v128.load(at(system.coefficients, lane));
  for (let row = start; row < end; row++) {
    const i = row * BLOCK + lane;
    const z = system.hasFactor
      ? v128.load(at(system.ap, i))
      : f64x2.mul(v128.load(at(system.r, i)), f64x2.splat(numberAt(system.scaling, row)));
    v128.store(at(system.p, i), addProduct(z, beta, v128.load(at(system.p, i))));
  }
}
