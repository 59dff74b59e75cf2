import type { Dense } from '../linalg/dense';
import { factorInPlace, solveFactored } from '../linalg/dense-cholesky';
import { dot } from '../linalg/vectors';
import { meanSquare } from '../linalg/statistics';
import { remembered } from './arrays';
import { combine, type Columns } from './filter';
import { pooledFloats } from './pool';

const PENALTIES = [1, 10, 100, 1000, 10000];
/** Raw weights can make a column so large that the penalty is lost in rounding beside it. */
const LEAST_RELATIVE_PENALTY = 1e-12;

/** The normal equations of a regression that is shrunk toward θ₀: θ = θ₀ + (UᵀU + penalty · I)⁻¹ Uᵀ(y − Uθ₀). */
export interface Regression {
  readonly prior: readonly number[];
  /** ρs² */
  readonly penalty: number;
  /** UᵀU */
  readonly gram: Float64Array;
  /** Uᵀ(y − Uθ₀) */
  readonly moments: readonly number[];
  readonly theta: readonly number[];
}

export interface RidgeFit extends Regression {
  /** Each y_t less its prediction from all the other rows. */
  readonly errors: Float64Array;
}

/** s: the root mean square of y, or 1 where that is 0. */
export function scaleOf(y: Float64Array): number {
  return Math.sqrt(meanSquare(y)) || 1;
}

/**
 * Ridge regression at the penalty with the least leave-one-out error, e_t = (y_t − u_tᵀθ) / (1 − u_tᵀG⁻¹u_t).
 * The columns are not standardised, because that would blow up one that is nearly empty.
 */
export function fitRidge(columns: Columns, y: Float64Array, prior: readonly number[] = columns.map(() => 0)): RidgeFit {
  return bestRidge([columns], y, prior);
}

/** The same over several designs, which says the position of the one with the least error. */
export function bestRidge(
  designs: readonly Columns[],
  y: Float64Array,
  prior: readonly number[],
): RidgeFit & { design: number } {
  const unit = scaleOf(y) ** 2;
  // Designs share most of their columns.
  const productsWith = remembered((a: Float64Array) => remembered((b: Float64Array) => dot(a, b)));
  const candidates = designs.flatMap((columns, design) => {
    const rest = combine([y, ...columns], [1, ...prior.map((start) => -start)]);
    const [gram, moments, total] = [
      gramOf(columns, productsWith),
      columns.map((column) => dot(column, rest)),
      dot(rest, rest),
    ];
    return PENALTIES.map((rho) => {
      const regression = solved({ prior, penalty: rho * unit, gram, moments });
      const change = regression.theta.map((theta, i) => theta - prior[i]);
      const inSample = change.reduce(
        (left, delta, i) => left - delta * (moments[i] + regression.penalty * delta),
        total,
      );
      return { regression, design, inSample };
    });
  });
  // No error falls by leaving its row out, so most candidates are beaten on their errors in the sample.
  let best: RidgeFit & { design: number };
  let least = Infinity;
  for (const [tried, { regression, design, inSample }] of candidates
    .sort((a, b) => a.inSample - b.inSample)
    .entries()) {
    if (tried > 0 && inSample >= least) break;
    const errors = leaveOneOut(designs[design], y, regression);
    if (tried > 0 && dot(errors, errors) >= least) continue;
    best = { ...regression, errors, design };
    least = dot(errors, errors);
  }
  return best!;
}

/** Takes in one more row after the past has faded: UᵀU ← γUᵀU + uuᵀ, and likewise Uᵀy. The penalty stays. */
export function absorbRow(past: Regression, row: readonly number[], y: number, memory: number): Regression {
  const rest = row.reduce((left, u, i) => left - u * past.prior[i], y);
  const gram = past.gram.map((entry, at) => memory * entry + row[Math.floor(at / row.length)] * row[at % row.length]);
  const moments = past.moments.map((moment, i) => memory * moment + row[i] * rest);
  return solved({ prior: past.prior, penalty: past.penalty, gram, moments });
}

function gramOf(columns: Columns, productsWith: (a: Float64Array) => (b: Float64Array) => number): Float64Array {
  const width = columns.length;
  const gram = new Float64Array(width * width);
  for (let i = 0; i < width; i++) {
    for (let j = 0; j <= i; j++) gram[i * width + j] = gram[j * width + i] = productsWith(columns[i])(columns[j]);
  }
  return gram;
}

/** The Cholesky factor of UᵀU + penalty · I, from the lower triangle of UᵀU. */
export function penalisedFactor({ gram, penalty }: Pick<Regression, 'gram' | 'penalty'>): Dense {
  const width = Math.sqrt(gram.length);
  const factor = { rows: width, columns: width, values: pooledFloats(gram.length) };
  factor.values.set(gram);
  for (let at = 0; at < gram.length; at += width + 1)
    factor.values[at] += Math.max(penalty, LEAST_RELATIVE_PENALTY * gram[at]);
  factorInPlace(factor);
  return factor;
}

function solved(equations: Omit<Regression, 'theta'>): Regression {
  const change = Float64Array.from(equations.moments);
  solveFactored(penalisedFactor(equations), change);
  return { ...equations, theta: equations.prior.map((start, i) => start + change[i]) };
}

/** With G = LLᵀ, the leverage u_tᵀG⁻¹u_t is ‖L⁻¹u_t‖², which forward substitution gives. */
function leaveOneOut(columns: Columns, y: Float64Array, regression: Regression): Float64Array {
  const width = columns.length;
  const lower = penalisedFactor(regression).values;
  const inversePivots = Float64Array.from(columns, (_, i) => 1 / lower[i * width + i]);
  const theta = Float64Array.from(regression.theta);
  const whitened = new Float64Array(width);
  const errors = new Float64Array(y.length);
  for (let t = 0; t < y.length; t++) {
    let residual = y[t];
    let leverage = 0;
    for (let i = 0; i < width; i++) {
      let entry = columns[i][t];
      residual -= entry * theta[i];
      for (let j = 0; j < i; j++) entry -= lower[i * width + j] * whitened[j];
      whitened[i] = entry *= inversePivots[i];
      leverage += entry * entry;
    }
    errors[t] = residual / Math.max(1 - leverage, 1e-12);
  }
  return errors;
}
