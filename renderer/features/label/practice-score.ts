import { mean } from 'd3-array';

/** Read off a curve by linear interpolation. Nothing beyond its ends. */
export function scoreAt(curve: readonly { checks: number; score: number }[], checks: number): number | undefined {
  const next = curve.findIndex((point) => point.checks >= checks);
  const [before, after] = [curve[next - 1], curve[next]];
  if (after?.checks === checks) return after.score;
  return (
    before && before.score + ((after.score - before.score) * (checks - before.checks)) / (after.checks - before.checks)
  );
}

/** The root mean square error over all nodes, which is how a comparison scores random checks. */
export function errorOf(estimates: Float64Array, truth: Float64Array): number {
  return Math.sqrt(mean(truth, (value, node) => (estimates[node] - value) ** 2) ?? NaN);
}
