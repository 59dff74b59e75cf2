import { mean, median } from '../linalg/statistics';
import type { Construction } from './network';

/** The least Gaussian weight, under a width that the analyst chose and under Sonde's own, which must cut no node off. */
const LEAST = { chosen: 1e-9, own: 0.01 };

/**
 * Turns distances into strengths, in place. By default w = 1 / (1 + d / width), the width being the median distance: an
 * edge's resistance then grows in step with its length, so a remote node is less certain but is not cut off.
 * @returns the width
 */
export function applyKernel(
  distances: Float64Array,
  { kernel, kernelWidth }: Pick<Construction, 'kernel' | 'kernelWidth'>,
): number {
  const apart = distances.filter((distance) => distance > 0);
  const width = kernelWidth ?? (apart.length === 0 ? 1 : kernel === 'gaussian' ? mean(apart) : median(apart));
  const least = kernelWidth ? LEAST.chosen : LEAST.own;
  const strengthAt = {
    distance: (distance: number) => 1 / (1 + distance / width),
    gaussian: (distance: number) => Math.max(Math.exp(-((distance / width) ** 2)), least),
    inverse: (distance: number) => 1 / distance,
    ignore: () => 1,
  }[kernel];
  for (let edge = 0; edge < distances.length; edge++) distances[edge] = strengthAt(distances[edge]);
  return width;
}
