import { unmonitored } from '../monitor';
import type { Lease } from './arena';
import { zeros, type Dense } from './dense';
import type { Engine } from './engine';
import { PANEL_WIDTH } from './kernels/constants';
import { recur } from './recurrence';
import type { SparseRows } from './sparse';

// Products of tall matrices in the SIMD kernels. A tall matrix passes through the kernels' memory in strips that fit
// the second-level cache, so it takes no room there.

const STRIP_NUMBERS = 32_768;
const NUMBER = Float64Array.BYTES_PER_ELEMENT;

function stripHeight(width: number): number {
  return Math.max(PANEL_WIDTH, 4 * Math.floor(STRIP_NUMBERS / 4 / Math.max(1, width)));
}

function loadStrip({ arena }: Engine, strip: Lease, { columns, values }: Dense, top: number, height: number): void {
  arena.numbers(strip, height * columns).set(values.subarray(top * columns, (top + height) * columns));
}

/** Visits the squares of a depth × width matrix, each of which fits the first-level cache. */
function eachSquare(
  depth: number,
  width: number,
  visit: (top: number, left: number, k: number, n: number) => void,
): void {
  for (let top = 0; top < depth; top += PANEL_WIDTH) {
    for (let left = 0; left < width; left += PANEL_WIDTH) {
      visit(top, left, Math.min(PANEL_WIDTH, depth - top), Math.min(PANEL_WIDTH, width - left));
    }
  }
}

/** AB, for a small B. */
export function times(engine: Engine, a: Dense, b: Dense): Dense {
  return multiplyInto(engine, zeros(a.rows, b.columns), a, b, a.columns > 0);
}

/** product += AB */
export function addTimes(engine: Engine, product: Dense, a: Dense, b: Dense): Dense {
  return multiplyInto(engine, product, a, b, false);
}

function multiplyInto(engine: Engine, product: Dense, a: Dense, b: Dense, overwrites: boolean): Dense {
  const { arena, kernels } = engine;
  const [depth, width] = [a.columns, b.columns];
  const most = stripHeight(Math.max(depth, width));
  using right = arena.lease(b.values.byteLength);
  loadStrip(engine, right, b, 0, b.rows);
  using strip = arena.lease(NUMBER * most * depth);
  using out = arena.lease(NUMBER * most * width);
  for (let first = 0; first < a.rows; first += most) {
    const height = Math.min(most, a.rows - first);
    loadStrip(engine, strip, a, first, height);
    if (!overwrites) loadStrip(engine, out, product, first, height);
    eachSquare(depth, width, (top, left, k, n) => {
      const [from, square] = [strip.address + NUMBER * top, right.address + NUMBER * (top * width + left)];
      kernels.multiply(
        overwrites && top === 0 ? 0 : 1,
        height,
        n,
        k,
        from,
        depth,
        square,
        width,
        out.address + NUMBER * left,
        width,
      );
    });
    product.values.set(arena.numbers(out, height * width), first * width);
  }
  return product;
}

/** AᵀB, for two matrices with the same rows. */
export function transposedTimes(engine: Engine, a: Dense, b: Dense): Dense {
  const { arena, kernels } = engine;
  const [rows, width] = [a.columns, b.columns];
  const most = stripHeight(Math.max(rows, width));
  using ofA = arena.lease(NUMBER * most * rows);
  using ofB = arena.lease(NUMBER * most * width);
  using out = engine.zeros(rows * width);
  for (let first = 0; first < a.rows; first += most) {
    const height = Math.min(most, a.rows - first);
    loadStrip(engine, ofA, a, first, height);
    loadStrip(engine, ofB, b, first, height);
    eachSquare(height, width, (top, left, k, n) => {
      const [from, square] = [ofA.address + NUMBER * top * rows, ofB.address + NUMBER * (top * width + left)];
      kernels.multiplyTransposed(1, rows, n, k, from, rows, square, width, out.address + NUMBER * left, width);
    });
  }
  return { rows, columns: width, values: new Float64Array(arena.numbers(out, rows * width)) };
}

/** SB */
export function sparseTimes(engine: Engine, matrix: SparseRows, b: Dense): Dense {
  const { offsets, indices, values } = matrix;
  return recur(engine, b, { matrix: { offsets, indices, values }, steps: 1, from: 'start', share: 0 }, unmonitored);
}
