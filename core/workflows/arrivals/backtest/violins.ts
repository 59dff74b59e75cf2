import { quantile, variance } from '../../../linalg/statistics';
import { tabledExp } from '../../../linalg/tabled-exp';
import type { Violin } from '../../../attachment/results';

const POINTS = 40;
/** The outline stops here, so that one wild error does not flatten the plot. */
const TOP_SHARE = 0.99;

/** A Gaussian kernel density of errors, with Silverman's bandwidth, mirrored at 0 because no error is negative. */
export function violinOf(errors: Float64Array): Pick<Violin, 'quartiles' | 'outline'> {
  const sorted = errors.toSorted();
  const [low, top] = [sorted[0], quantile(sorted, TOP_SHARE)];
  const bandwidth = 1.06 * Math.sqrt(variance(sorted.filter((error) => error <= top))) * sorted.length ** -0.2 || 1;
  const outline = Array.from({ length: POINTS }, (_, point) => {
    const at = low + ((top - low) * point) / (POINTS - 1);
    return [at, bumpsAt(at, sorted, bandwidth) + bumpsAt(-at, sorted, bandwidth)];
  });
  const peak = Math.max(...outline.map(([, bulk]) => bulk));
  return {
    quartiles: [quantile(sorted, 0.25), quantile(sorted, 0.5), quantile(sorted, 0.75)],
    outline: outline.map(([at, bulk]) => [at, bulk / peak]),
  };
}

function bumpsAt(at: number, errors: Float64Array, bandwidth: number): number {
  let total = 0;
  for (let i = 0; i < errors.length; i++) total += tabledExp(-0.5 * ((at - errors[i]) / bandwidth) ** 2);
  return total;
}
