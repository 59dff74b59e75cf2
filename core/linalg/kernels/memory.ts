// The kernels allocate nothing: they work on addresses that the caller's arena hands out.

export function intAt(array: usize, index: i32): i32 {
  return load<i32>(array + ((index as usize) << 2));
}

export function setInt(array: usize, index: i32, value: i32): void {
  store<i32>(array + ((index as usize) << 2), value);
}

/** The address of the double at that index. */
export function at(array: usize, index: i32): usize {
  return array + ((index as usize) << 3);
}

export function numberAt(array: usize, index: i32): f64 {
  return load<f64>(at(array, index));
}

export function setNumber(array: usize, index: i32, value: f64): void {
  store<f64>(at(array, index), value);
}

export function subtractAt(array: usize, index: i32, value: f64): void {
  setNumber(array, index, numberAt(array, index) - value);
}

/** A loop, since `memory.fill` calls out of WebAssembly, which costs more than most of these runs. */
export function clear(array: usize, count: i32): void {
  for (let i = 0; i < count; i++) setNumber(array, i, 0);
}

export function laneSum(pair: v128): f64 {
  return f64x2.extract_lane(pair, 0) + f64x2.extract_lane(pair, 1);
}

/** sum + a · b, fused where the processor can. That is a third faster, and differs from others only in the last bit. */
export function addProduct(sum: v128, a: v128, b: v128): v128 {
  return f64x2.relaxed_madd(a, b, sum);
}

/** sum − a · b */
export function subtractProduct(sum: v128, a: v128, b: v128): v128 {
  return f64x2.relaxed_nmadd(a, b, sum);
}

export function dot(a: usize, b: usize, count: i32): f64 {
  let i = 0;
  let total: f64 = 0;
  if (count >= 4) {
    let low = f64x2.splat(0);
    let high = low;
    for (; i + 4 <= count; i += 4) {
      low = addProduct(low, v128.load(at(a, i)), v128.load(at(b, i)));
      high = addProduct(high, v128.load(at(a, i), 16), v128.load(at(b, i), 16));
    }
    total = laneSum(f64x2.add(low, high));
  }
  for (; i < count; i++) total += numberAt(a, i) * numberAt(b, i);
  return total;
}

/** y += factor · x */
export function addScaled(y: usize, factor: f64, x: usize, count: i32): void {
  const factors = f64x2.splat(factor);
  let i = 0;
  for (; i + 2 <= count; i += 2) v128.store(at(y, i), addProduct(v128.load(at(y, i)), factors, v128.load(at(x, i))));
  if (i < count) setNumber(y, i, numberAt(y, i) + factor * numberAt(x, i));
}

export function scale(x: usize, factor: f64, count: i32): void {
  for (let i = 0; i < count; i++) setNumber(x, i, numberAt(x, i) * factor);
}

/** Exported only so that the loads of `touch` are not optimised away. */
export let touched: i32 = 0;

/** WebAssembly has no prefetch. Loading from each cache line at once lets their misses overlap. */
export function touch(array: usize, count: i32): void {
  let seen = 0;
  for (let i = 0; i < count; i += 8) seen |= load<i32>(at(array, i));
  touched = seen;
}

/** The same for the rows of a block that these entries of a sparse matrix refer to. A row is one cache line. */
export function touchRows(block: usize, indices: usize, start: i32, end: i32): void {
  let seen = 0;
  for (let entry = start; entry < end; entry++) seen |= load<i32>(at(block, 8 * intAt(indices, entry)));
  touched = seen;
}

export function laneSums(first: v128, second: v128): v128 {
  return f64x2.add(f64x2.shuffle(first, second, 0, 2), f64x2.shuffle(first, second, 1, 3));
}

/**
 * Subtracts four numbers at four different indices. All loads come first: where the processor may not guess that a load
 * is independent of an earlier store, as on many virtual machines, it would otherwise wait for each index in turn.
 */
export function subtractFour(array: usize, indices: usize, low: v128, high: v128): void {
  const a = at(array, intAt(indices, 0));
  const b = at(array, intAt(indices, 1));
  const c = at(array, intAt(indices, 2));
  const d = at(array, intAt(indices, 3));
  low = f64x2.sub(v128.load64_lane(b, v128.load64_zero(a), 1), low);
  high = f64x2.sub(v128.load64_lane(d, v128.load64_zero(c), 1), high);
  v128.store64_lane(a, low, 0);
  v128.store64_lane(b, low, 1);
  v128.store64_lane(c, high, 0);
  v128.store64_lane(d, high, 1);
}
