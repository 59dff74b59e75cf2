import { addProduct, at } from './memory';

// Dense products on row-major blocks, by 4 × 4 tiles held in eight SIMD registers. Nothing is packed: B is at most a
// panel's square, which stays in the first-level cache, and A is streamed past it.

export const enum Into {
  Set,
  Add,
  Subtract,
}

/** C (m × n) is set to, gains or loses A (m × k) · B (k × n). A stride is the distance between rows, in numbers. */
export function multiply(
  into: Into,
  m: i32,
  n: i32,
  k: i32,
  a: usize,
  aStride: i32,
  b: usize,
  bStride: i32,
  c: usize,
  cStride: i32,
): void {
  inline.always(tiles(false, into, m, n, k, a, aStride, b, bStride, c, cStride));
}

/** Both operands are then read down their columns, and more rows than this would evict each other from the cache. */
const DEPTH = 32;

/** The same with Aᵀ, for A (k × m). */
export function multiplyTransposed(
  into: Into,
  m: i32,
  n: i32,
  k: i32,
  a: usize,
  aStride: i32,
  b: usize,
  bStride: i32,
  c: usize,
  cStride: i32,
): void {
  for (let from = 0; from < k; from += DEPTH) {
    const mode = from > 0 && into == Into.Set ? Into.Add : into;
    const depth = min(DEPTH, k - from);
    inline.always(
      tiles(true, mode, m, n, depth, at(a, from * aStride), aStride, at(b, from * bStride), bStride, c, cStride),
    );
  }
}

/** A tile at an edge computes on whatever lies past it, and stores only its own part. */
function tiles(
  transposed: bool,
  into: Into,
  m: i32,
  n: i32,
  k: i32,
  a: usize,
  aStride: i32,
  b: usize,
  bStride: i32,
  c: usize,
  cStride: i32,
): void {
  const aRow = at(0, aStride);
  const bRow = at(0, bStride);
  const cRow = at(0, cStride);
  for (let i = 0; i < m; i += 4) {
    const rows = m - i;
    const start = at(a, transposed ? i : i * aStride);
    const second = select<usize>(aRow, 0, rows > 1);
    const third = select<usize>(2 * aRow, 0, rows > 2);
    const fourth = select<usize>(3 * aRow, 0, rows > 3);
    for (let j = 0; j < n; j += 4) {
      let c00 = f64x2.splat(0);
      let c01 = c00;
      let c10 = c00;
      let c11 = c00;
      let c20 = c00;
      let c21 = c00;
      let c30 = c00;
      let c31 = c00;
      let from = start;
      let row = at(b, j);
      const end = row + bRow * k;
      do {
        const left = v128.load(row);
        const right = v128.load(row, 16);
        const a0 = v128.load64_splat(from);
        c00 = addProduct(c00, a0, left);
        c01 = addProduct(c01, a0, right);
        const a1 = transposed ? v128.load64_splat(from, 8) : v128.load64_splat(from + second);
        c10 = addProduct(c10, a1, left);
        c11 = addProduct(c11, a1, right);
        const a2 = transposed ? v128.load64_splat(from, 16) : v128.load64_splat(from + third);
        c20 = addProduct(c20, a2, left);
        c21 = addProduct(c21, a2, right);
        const a3 = transposed ? v128.load64_splat(from, 24) : v128.load64_splat(from + fourth);
        c30 = addProduct(c30, a3, left);
        c31 = addProduct(c31, a3, right);
        from += transposed ? aRow : 8;
        row += bRow;
      } while (row != end);
      const out = at(c, i * cStride + j);
      const columns = n - j;
      inline.always(storeRow(into, out, columns, c00, c01));
      if (rows > 1) inline.always(storeRow(into, out + cRow, columns, c10, c11));
      if (rows > 2) inline.always(storeRow(into, out + 2 * cRow, columns, c20, c21));
      if (rows > 3) inline.always(storeRow(into, out + 3 * cRow, columns, c30, c31));
    }
  }
}

function storeRow(into: Into, out: usize, columns: i32, left: v128, right: v128): void {
  if (into == Into.Subtract) {
    left = f64x2.sub(v128.load(out), left);
    right = f64x2.sub(v128.load(out, 16), right);
  } else if (into == Into.Add) {
    left = f64x2.add(v128.load(out), left);
    right = f64x2.add(v128.load(out, 16), right);
  }
  if (columns >= 4) {
    v128.store(out, left);
    v128.store(out, right, 16);
  } else if (columns >= 2) {
    v128.store(out, left);
    if (columns == 3) v128.store64_lane(out, right, 0, 16);
  } else v128.store64_lane(out, left, 0);
}
