import { quantile, variance } from '../../../linalg/statistics';
import type { Violin } from '../../../attachment/results';

const POINTS = 40;
/** The outline stops here, so that one wild error does not flatten the plot. */
const TOP_SHARE = 0.99;

/** A Gaussian kernel density of errors, with Silverman's bandwidth, mirrored at 0 because no error is negative. */
export function violinOf(errors: Float64Array): Pick<Violin, 'quartiles' | 'outline'> {
  const sorted = errors.toSorted();
  const [low, top] = [sorted[0], quantile(sorted, TOP_SHARE)];
  const bandwidth = 1.06 * Math.sqrt(variance(sorted.filter((error) => error <= top))) * sorted.length ** -0.2 || 1;
  const bump = (distance: number): number => Math.exp(-0.5 * (distance / bandwidth) ** 2);
  const outline = Array.from({ length: POINTS }, (_, point) => {
    const at = low + ((top - low) * point) / (POINTS - 1);
    return [at, sorted.reduce((total, error) => total + bump(at - error) + bump(at + error), 0)];
  });
  const peak = Math.max(...outline.map(([, bulk]) => bulk));
  return {
    quartiles: [quantile(sorted, 0.25), quantile(sorted, 0.5), quantile(sorted, 0.75)],
    outline: outline.map(([at, bulk]) => [at, bulk / peak]),
  };
}
