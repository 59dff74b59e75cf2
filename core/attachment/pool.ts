// Ratings make a small model for each user, and so millions of short arrays. One with a buffer of its own costs four
// times as much as a view of a shared one, which is why Node pools its buffers too. These must not be transferred.
const SLAB_BYTES = 65536;

let slab = new ArrayBuffer(0);
let used = 0;

/** Where that many unused bytes start in `slab`. */
function reserve(bytes: number): number {
  if (used + bytes > slab.byteLength) [slab, used] = [new ArrayBuffer(SLAB_BYTES), 0];
  const start = used;
  used += (bytes + 7) & ~7;
  return start;
}

const scratch = new Uint8Array(SLAB_BYTES);

/** Takes back the pooled arrays that `work` makes, so none may outlive it. Calls cannot be nested. */
export function withScratch<Result>(work: () => Result): Result {
  const [outer, outerUsed] = [slab, used];
  [slab, used] = [scratch.buffer, 0];
  try {
    return work();
  } finally {
    scratch.fill(0, 0, slab === scratch.buffer ? used : SLAB_BYTES);
    [slab, used] = [outer, outerUsed];
  }
}

/** Zeros. */
export function pooledFloats(length: number): Float64Array {
  if (8 * length > SLAB_BYTES / 4) return new Float64Array(length);
  const start = reserve(8 * length);
  return new Float64Array(slab, start, length);
}

export function pooledIntegers(length: number): Int32Array {
  if (4 * length > SLAB_BYTES / 4) return new Int32Array(length);
  const start = reserve(4 * length);
  return new Int32Array(slab, start, length);
}

/** `values` less a constant. */
export function pooledLess(values: Float64Array, centre: number): Float64Array {
  const centred = pooledFloats(values.length);
  for (let i = 0; i < values.length; i++) centred[i] = values[i] - centre;
  return centred;
}
