import { rowsOf, zeros, type Dense } from './dense';
import type { Engine } from './engine';
import { transposedTimes } from './products';

export interface Whitening {
  /** L⁻¹, for A = LLᵀ. */
  readonly inverseFactor: Dense;
  readonly logDeterminant: number;
}

/** For a small symmetric A, of which the lower triangle is read, in n³/3 steps. Nothing if A is not positive definite. */
export function whitening({ rows: size, values }: Dense): Whitening | undefined {
  const lower = rowsOf({ rows: size, columns: size, values: values.slice() });
  // Row j holds column j of L⁻¹, so that both loops run along rows.
  const upper = rowsOf(zeros(size, size));
  const inverseFactor = zeros(size, size);
  let logDeterminant = 0;
  for (let i = 0; i < size; i++) {
    const row = lower[i];
    for (let j = 0; j < i; j++) row[j] = (row[j] - partialDot(row, lower[j], 0, j)) / lower[j][j];
    const pivot = row[i] - partialDot(row, row, 0, i);
    if (!(pivot > 0)) return undefined;
    logDeterminant += Math.log(pivot);
    row[i] = Math.sqrt(pivot);
    for (let j = 0; j <= i; j++) {
      inverseFactor.values[i * size + j] = upper[j][i] = (Number(i === j) - partialDot(row, upper[j], j, i)) / row[i];
    }
  }
  return { inverseFactor, logDeterminant };
}

/** A⁻¹ = L⁻ᵀL⁻¹ */
export function inverseOf(engine: Engine, { inverseFactor }: Whitening): Dense {
  return transposedTimes(engine, inverseFactor, inverseFactor);
}

/** Four sums, so that no addition waits for the one before. */
function partialDot(a: Float64Array, b: Float64Array, from: number, to: number): number {
  let first = 0;
  let second = 0;
  let third = 0;
  let fourth = 0;
  let k = from;
  for (; k + 4 <= to; k += 4) {
    first += a[k] * b[k];
    second += a[k + 1] * b[k + 1];
    third += a[k + 2] * b[k + 2];
    fourth += a[k + 3] * b[k + 3];
  }
  for (; k < to; k++) first += a[k] * b[k];
  return first + second + third + fourth;
}
