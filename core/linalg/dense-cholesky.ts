import { copyOf, part, rowAt, rowsOf, transposed, zeros, type Dense } from './dense';
import type { Engine } from './engine';
import { addTimes, times, transposedTimes } from './products';
import { scale } from './vectors';

export interface Whitening {
  /** L⁻¹, for A = LLᵀ. */
  readonly inverseFactor: Dense;
  readonly logDeterminant: number;
}

/**
 * Overwrites the lower triangle of a small symmetric A with L, for A = LLᵀ, in n³/6 steps.
 * @returns whether A is positive definite
 */
export function factorInPlace({ rows: size, values }: Dense): boolean {
  for (let i = 0; i < size; i++) {
    for (let j = 0; j <= i; j++) {
      const rest = values[i * size + j] - partialDot(values, values, i * size, i * size + j, (j - i) * size);
      if (j === i && !(rest > 0)) return false;
      values[i * size + j] = j < i ? rest / values[j * size + j] : Math.sqrt(rest);
    }
  }
  return true;
}

/** Overwrites b with A⁻¹b, given the factor of A. */
export function solveFactored({ rows: size, values }: Dense, b: Float64Array): void {
  for (let i = 0; i < size; i++) {
    for (let k = 0; k < i; k++) b[i] -= values[i * size + k] * b[k];
    b[i] /= values[i * size + i];
  }
  for (let i = size - 1; i >= 0; i--) {
    b[i] /= values[i * size + i];
    for (let k = 0; k < i; k++) b[k] -= values[i * size + k] * b[i];
  }
}

/** A larger matrix is halved, which leaves most of the work to the kernels' products. */
const MOST_BY_ROWS = 32;

/**
 * For a small symmetric A, of which the lower triangle is read. Nothing if A is not positive definite. With W₁ = L₁₁⁻¹,
 * L₂₁ = A₂₁W₁ᵀ and W₂ the same for A₂₂ − L₂₁L₂₁ᵀ, the block below the diagonal is −W₂L₂₁W₁.
 */
export function whitening(engine: Engine, matrix: Dense): Whitening | undefined {
  const size = matrix.rows;
  if (size <= MOST_BY_ROWS) return whiteningByRows(matrix);
  const half = 4 * Math.ceil(size / 8);
  const first = whitening(engine, part(matrix, [0, half], [0, half]));
  if (!first) return undefined;
  const below = times(engine, part(matrix, [half, size], [0, half]), transposed(first.inverseFactor));
  const turned = transposed(below);
  scale(below.values, -1);
  const second = whitening(engine, addTimes(engine, part(matrix, [half, size], [half, size]), below, turned));
  if (!second) return undefined;
  const inverseFactor = zeros(size, size);
  place(inverseFactor, first.inverseFactor, 0, 0);
  place(inverseFactor, times(engine, second.inverseFactor, times(engine, below, first.inverseFactor)), half, 0);
  place(inverseFactor, second.inverseFactor, half, half);
  return { inverseFactor, logDeterminant: first.logDeterminant + second.logDeterminant };
}

function place(matrix: Dense, block: Dense, top: number, left: number): void {
  for (let row = 0; row < block.rows; row++) matrix.values.set(rowAt(block, row), (top + row) * matrix.columns + left);
}

function whiteningByRows(matrix: Dense): Whitening | undefined {
  const [size, factor] = [matrix.rows, copyOf(matrix)];
  if (!factorInPlace(factor)) return undefined;
  // Row j holds column j of L⁻¹, so that the loop runs along rows.
  const upper = rowsOf(zeros(size, size));
  const inverseFactor = zeros(size, size);
  let logDeterminant = 0;
  rowsOf(factor).forEach((row, i) => {
    logDeterminant += 2 * Math.log(row[i]);
    for (let j = 0; j <= i; j++) {
      inverseFactor.values[i * size + j] = upper[j][i] = (Number(i === j) - partialDot(row, upper[j], j, i)) / row[i];
    }
  });
  return { inverseFactor, logDeterminant };
}

/** A⁻¹ = L⁻ᵀL⁻¹ */
export function inverseOf(engine: Engine, { inverseFactor }: Whitening): Dense {
  return transposedTimes(engine, inverseFactor, inverseFactor);
}

/** Four sums, so that no addition waits for the one before. */
function partialDot(a: Float64Array, b: Float64Array, from: number, to: number, shift = 0): number {
  let first = 0;
  let second = 0;
  let third = 0;
  let fourth = 0;
  let k = from;
  for (; k + 4 <= to; k += 4) {
    first += a[k] * b[shift + k];
    second += a[k + 1] * b[shift + k + 1];
    third += a[k + 2] * b[shift + k + 2];
    fourth += a[k + 3] * b[shift + k + 3];
  }
  for (; k < to; k++) first += a[k] * b[shift + k];
  return first + second + third + fourth;
}
