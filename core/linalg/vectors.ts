export function dot(a: Float64Array, b: Float64Array): number {
  let total = 0;
  for (let i = 0; i < a.length; i++) total += a[i] * b[i];
  return total;
}

export function sum(values: ArrayLike<number>): number {
  let total = 0;
  for (let i = 0; i < values.length; i++) total += values[i];
  return total;
}

/** y += factor · x */
export function addScaled(y: Float64Array, factor: number, x: Float64Array): void {
  for (let i = 0; i < y.length; i++) y[i] += factor * x[i];
}

/** x *= factor */
export function scale(x: Float64Array, factor: number): void {
  for (let i = 0; i < x.length; i++) x[i] *= factor;
}

export function unitVector(size: number, index: number): Float64Array {
  const unit = new Float64Array(size);
  unit[index] = 1;
  return unit;
}

/** w ∘ x; without weights, a copy. */
export function weighted(x: Float64Array, weights: Float64Array | undefined): Float64Array {
  const product = x.slice();
  if (weights) for (let i = 0; i < x.length; i++) product[i] *= weights[i];
  return product;
}

/** aᵀWb */
export function weightedDot(a: Float64Array, b: Float64Array, weights: Float64Array | undefined): number {
  if (!weights) return dot(a, b);
  let total = 0;
  for (let i = 0; i < a.length; i++) total += a[i] * weights[i] * b[i];
  return total;
}
