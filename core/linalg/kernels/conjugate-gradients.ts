import { ADVANCE, APPLY, BLOCK } from './constants';
import { addProduct, at, intAt, numberAt } from './memory';

/** Addresses and sizes, in the order in which ../iterative/conjugate-gradients.ts writes them. */
@unmanaged
class System {
  size: i32;
  rowsPerTask: i32;
  offsets: usize;
  indices: usize;
  values: usize;
  diagonal: usize;
  /** The inverse of the preconditioner. */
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

/** One task's rows of one step of diagonally preconditioned conjugate gradients, for BLOCK systems at once. */
export function runGradientStep(kind: i32, task: i32, structure: usize): void {
  const system = changetype<System>(structure);
  const start = task * system.rowsPerTask;
  const end = min(start + system.rowsPerTask, system.size);
  if (kind == APPLY) apply(system, start, end);
  for (let lane = 0; lane < BLOCK; lane += 2) {
    const sum = at(system.sums, task * BLOCK + lane);
    if (kind == APPLY) v128.store(sum, curvature(system, start, end, lane));
    else if (kind == ADVANCE) v128.store(sum, advance(system, start, end, lane));
    else redirect(system, start, end, lane);
  }
}

/** ap = A p */
function apply(system: System, start: i32, end: i32): void {
  const p = system.p;
  const indices = system.indices;
  const values = system.values;
  for (let row = start; row < end; row++) {
    const own = at(p, row * BLOCK);
    const diagonal = v128.load64_splat(at(system.diagonal, row));
    let s0 = f64x2.mul(diagonal, v128.load(own));
    let s1 = f64x2.mul(diagonal, v128.load(own, 16));
    let s2 = f64x2.mul(diagonal, v128.load(own, 32));
    let s3 = f64x2.mul(diagonal, v128.load(own, 48));
    for (let entry = intAt(system.offsets, row), last = intAt(system.offsets, row + 1); entry < last; entry++) {
      const value = v128.load64_splat(at(values, entry));
      const other = at(p, intAt(indices, entry) * BLOCK);
      s0 = addProduct(s0, value, v128.load(other));
      s1 = addProduct(s1, value, v128.load(other, 16));
      s2 = addProduct(s2, value, v128.load(other, 32));
      s3 = addProduct(s3, value, v128.load(other, 48));
    }
    const out = at(system.ap, row * BLOCK);
    v128.store(out, s0);
    v128.store(out, s1, 16);
    v128.store(out, s2, 32);
    v128.store(out, s3, 48);
  }
}

/** pᵀAp */
function curvature(system: System, start: i32, end: i32, lane: i32): v128 {
  let sum = f64x2.splat(0);
  for (let i = start * BLOCK + lane; i < end * BLOCK; i += BLOCK) {
    sum = addProduct(sum, v128.load(at(system.p, i)), v128.load(at(system.ap, i)));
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
    const z = f64x2.mul(v128.load(at(system.r, i)), f64x2.splat(numberAt(system.scaling, row)));
    v128.store(at(system.p, i), addProduct(z, beta, v128.load(at(system.p, i))));
  }
}
