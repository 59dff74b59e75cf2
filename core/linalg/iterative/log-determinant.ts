import { unmonitored } from '../../monitor';
import { createRandom } from '../../random';
import { sum } from '../vectors';
import { conjugateGradients, type Recurrence } from './conjugate-gradients';
import { signProbes } from './probes';
import { diagonalOf, type System } from './system';

/**
 * log det A = Σ log A_ii + tr log(D^-½ A D^-½), the trace by stochastic Lanczos quadrature (Ubaru, Chen and Saad
 * 2017). The probes are always the same, so the errors for two similar matrices largely cancel.
 */
export function estimateLogDeterminant(system: System): number {
  const diagonal = diagonalOf(system);
  const recurrences = conjugateGradients(
    system,
    signProbes(diagonal.map(Math.sqrt), createRandom(0)),
    { tolerance: 1e-6, plain: true },
    unmonitored,
  );
  return sum(diagonal.map(Math.log)) + (diagonal.length * sum(recurrences.map(logQuadrature))) / recurrences.length;
}

/** (log T)₁₁ = ∫ 1 / (1 + t) − ((T + t)⁻¹)₁₁ dt over t > 0, by the trapezoid rule in log t and a continued fraction. */
function logQuadrature({ alphas, betas }: Recurrence): number {
  const STEP = 0.5;
  let integral = 0;
  for (let exponent = -40; exponent <= 30; exponent += STEP) {
    const t = Math.exp(exponent);
    let pivot = Infinity;
    for (let k = alphas.length - 1; k >= 0; k--) {
      const diagonal = 1 / alphas[k] + (k > 0 ? betas[k - 1] / alphas[k - 1] : 0);
      pivot = diagonal + t - betas[k] / alphas[k] ** 2 / pivot;
    }
    integral += STEP * t * (1 / (1 + t) - 1 / pivot);
  }
  return integral;
}
