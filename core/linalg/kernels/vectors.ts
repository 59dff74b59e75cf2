import {
  CLEAR,
  COMBINE,
  COPY,
  DISCOUNT,
  DOTS,
  DOWNDATE,
  FALLS,
  GAINS,
  GATHER,
  NON_ZEROS,
  PEAK_SPAN,
  PEAKS,
  REPLAY,
  SCATTER,
  VECTOR_RUN,
  WEIGH,
} from './constants';
import { job } from './job';
import { gatherLane, scatterLane } from './lanes';
import { addProduct, addScaled, at, dot, intAt, numberAt, setNumber, subtractProduct } from './memory';
import { square } from './scratch';
import { copy } from './squares';

// Passes over vectors of one length: ./constants.ts gives each one's formula. A task takes a run of entries and leaves
// one number. Entries go in pairs, so an odd count spills into the padding that ends every lease.
// The loops test at their end, since V8 works out again in every round whatever a loop that tests first has not used yet.

let first: i32 = 0;

/** The task's run of a vector, or 0 where that is absent. */
function vector(index: i32): usize {
  const address = intAt(job().first, index) as usize;
  return address ? at(address, first) : 0;
}

function scalar(index: i32): f64 {
  return numberAt(job().second, index);
}

export function runVectorPass(kind: i32, task: i32): void {
  first = task * VECTOR_RUN;
  const count = min(VECTOR_RUN, (job().structure as i32) - first);
  const vectorCount = job().fourth as i32;
  let result: f64 = 0;
  if (kind == CLEAR) memory.fill(vector(0), 0, at(0, count));
  else if (kind == COPY) copy(vector(0), count, vector(1));
  else if (kind == SCATTER || kind == GATHER) moveLanes(kind == GATHER, count, vectorCount);
  else if (kind == WEIGH) weigh(count, vector(0), vector(1), vector(2));
  else if (kind == REPLAY) for (let step = 2; step < vectorCount; step += 2) replay(count, step);
  else if (kind == DOWNDATE) downdate(count);
  else if (kind == GAINS) result = gains(count);
  else if (kind == DISCOUNT) discount(count);
  else if (kind == FALLS) result = falls(count);
  else if (kind == PEAKS) peaks(count);
  else if (kind == NON_ZEROS) result = nonZeros(count, vector(0));
  else if (kind == DOTS) dots(count, task, vectorCount);
  else if (kind == COMBINE) combine(count, vectorCount);
  else result = squares(count, vector(0), vector(1));
  setNumber(job().third, task, result);
}

function moveLanes(isGather: bool, count: i32, columns: i32): void {
  const lanes = scalar(1) as i32;
  const places = scalar(2) ? (scalar(2) as usize) + ((first as usize) << 2) : 0;
  const block = at(scalar(0) as usize, places ? 0 : first * lanes);
  for (let lane = 0; lane < columns; lane++) {
    if (!vector(lane)) continue;
    if (isGather) gatherLane(vector(lane), count, places, at(block, lane), lanes);
    else scatterLane(vector(lane), count, places, at(block, lane), lanes);
  }
}

function weigh(count: i32, x: usize, weights: usize, product: usize): void {
  if (!weights) return copy(x, count, product);
  let i: usize = 0;
  do {
    v128.store(product + i, f64x2.mul(v128.load(x + i), v128.load(weights + i)));
    i += 16;
  } while (i < at(0, count));
}

function squares(count: i32, x: usize, weights: usize): f64 {
  if (weights) weigh(count, x, weights, square(0));
  return dot(x, weights ? square(0) : x, count);
}

function nonZeros(count: i32, x: usize): f64 {
  let found = f64x2.splat(0);
  for (let i = 0; i + 1 < count; i += 2) found = i64x2.sub(found, f64x2.ne(v128.load(at(x, i)), f64x2.splat(0)));
  const last = i64((count & 1) != 0 && numberAt(x, count - 1) != 0);
  return f64(i64x2.extract_lane(found, 0) + i64x2.extract_lane(found, 1) + last);
}

function dots(count: i32, task: i32, vectorCount: i32): void {
  const xs = scalar(0) as i32;
  let out = at(scalar(1) as usize, task * xs * (vectorCount - xs));
  for (let x = 0; x < xs; x++) {
    const isZero = nonZeros(count, vector(x)) == 0;
    for (let c = xs; c < vectorCount; c++, out += 8) store<f64>(out, isZero ? 0 : dot(vector(x), vector(c), count));
  }
}

function combine(count: i32, vectorCount: i32): void {
  const xs = scalar(0) as i32;
  for (let x = 0, share = 1; x < xs; x++) {
    let c = xs;
    for (; c + 4 <= vectorCount; c += 4, share += 4) addFour(count, vector(x), c, share);
    for (; c < vectorCount; c++, share++) addScaled(vector(x), scalar(share), vector(c), count);
  }
}

function addFour(count: i32, x: usize, from: i32, share: i32): void {
  const a = vector(from);
  const b = vector(from + 1);
  const c = vector(from + 2);
  const d = vector(from + 3);
  const ofA = f64x2.splat(scalar(share));
  const ofB = f64x2.splat(scalar(share + 1));
  const ofC = f64x2.splat(scalar(share + 2));
  const ofD = f64x2.splat(scalar(share + 3));
  let i: usize = 0;
  do {
    const half = addProduct(addProduct(v128.load(x + i), ofA, v128.load(a + i)), ofB, v128.load(b + i));
    v128.store(x + i, addProduct(addProduct(half, ofC, v128.load(c + i)), ofD, v128.load(d + i)));
    i += 16;
  } while (i < at(0, count));
}

function replay(count: i32, step: i32): void {
  const x = vector(0);
  const y = vector(1);
  const c = vector(step);
  const z = vector(step + 1);
  const share = f64x2.splat(scalar(step - 2));
  const pull = f64x2.splat(scalar(step - 1));
  let i: usize = 0;
  do {
    const column = v128.load(c + i);
    const pulled = subtractProduct(subtractProduct(v128.load(y + i), share, v128.load(z + i)), pull, column);
    v128.store(x + i, subtractProduct(v128.load(x + i), share, column));
    v128.store(y + i, pulled);
    i += 16;
  } while (i < at(0, count));
}

function downdate(count: i32): void {
  const d = vector(0);
  const q = vector(1);
  const c = vector(2);
  const z = vector(3);
  const newD = vector(4);
  const newQ = vector(5);
  const weight = f64x2.splat(scalar(0));
  const gain = f64x2.splat(scalar(1));
  let i: usize = 0;
  do {
    const column = v128.load(c + i);
    const pulled = v128.load(z + i);
    const share = f64x2.mul(weight, column);
    const change = f64x2.sub(f64x2.mul(column, gain), f64x2.add(pulled, pulled));
    const squared = addProduct(v128.load(q + i), share, change);
    v128.store(newD + i, subtractProduct(v128.load(d + i), share, column));
    v128.store(newQ + i, squared);
    i += 16;
  } while (i < at(0, count));
}

function gains(count: i32): f64 {
  const d = vector(0);
  const q = vector(1);
  const variances = vector(2);
  const out = vector(3);
  const eligible = (scalar(0) as usize) + first;
  const zero = f64x2.splat(0);
  const ownByte = i64x2(0xff, 0xff00);
  const most = f64x2.splat(Infinity);
  const none = f64x2.splat(-Infinity);
  let smallest = most;
  let i = 0;
  do {
    const isOut = i64x2.eq(v128.and(v128.load16_splat(eligible + i), ownByte), zero);
    const spread = f64x2.add(v128.load(at(variances, i)), v128.load(at(d, i)));
    const squared = v128.load(at(q, i));
    const gain = v128.and(f64x2.div(squared, spread), f64x2.gt(squared, zero));
    smallest = f64x2.pmin(smallest, v128.bitselect(most, spread, isOut));
    v128.store(at(out, i), v128.bitselect(none, gain, isOut));
    i += 2;
  } while (i < count);
  return min(f64x2.extract_lane(smallest, 0), f64x2.extract_lane(smallest, 1));
}

function discount(count: i32): void {
  const scores = vector(0);
  const d = vector(1);
  const variances = vector(2);
  let i: usize = 0;
  do {
    const root = f64x2.sqrt(f64x2.add(v128.load(variances + i), v128.load(d + i)));
    v128.store(scores + i, f64x2.div(v128.load(scores + i), f64x2.mul(root, f64x2.sqrt(f64x2.sqrt(root)))));
    i += 16;
  } while (i < at(0, count));
}

function falls(count: i32): f64 {
  const c = vector(0);
  const weights = vector(1);
  const out = vector(2);
  const threshold = f64x2.splat(scalar(0));
  const none = f64x2.splat(-Infinity);
  let found = 0;
  let i = 0;
  do {
    const column = v128.load(at(c, i));
    const fall = f64x2.mul(column, column);
    let counts = f64x2.ge(fall, threshold);
    if (weights) counts = v128.and(counts, f64x2.gt(v128.load(at(weights, i)), f64x2.splat(0)));
    found += popcnt(i64x2.bitmask(counts) & (i + 1 < count ? 3 : 1));
    v128.store(at(out, i), v128.bitselect(fall, none, counts));
    i += 2;
  } while (i < count);
  return found;
}

function peaks(count: i32): void {
  const values = vector(0);
  const out = at(scalar(0) as usize, first / PEAK_SPAN);
  const none = f64x2.splat(-Infinity);
  for (let start = 0; start < count; start += PEAK_SPAN) {
    const end = min(start + PEAK_SPAN, count);
    let best = end & 1 ? f64x2.pmax(none, v128.load64_splat(at(values, end - 1))) : none;
    for (let i = start; i + 1 < end; i += 2) best = f64x2.pmax(best, v128.load(at(values, i)));
    v128.store64_lane(at(out, start / PEAK_SPAN), f64x2.pmax(best, f64x2.shuffle(best, best, 1, 0)), 0);
  }
}
