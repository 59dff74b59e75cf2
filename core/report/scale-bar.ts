import type { ScaleBar } from '../charts/graph/scene';
import type { Coordinates } from '../graph/network';
import { formatNumber } from '../numbers';
import { inSentence } from './wording';

const KILOMETRES_IN_A_DEGREE = 111.195;

/**
 * A bar of a round length, no longer than `longest` in the layout. Absent where the layout does not follow the
 * coordinates, as when most nodes have none. On the globe it is true from north to south, and at the middle latitude.
 */
export function scaleBarOf(
  { y, geographic, columns }: Coordinates,
  positions: Float32Array,
  longest: number,
): ScaleBar | undefined {
  const placed = Int32Array.from(y.keys()).filter((node) => Number.isFinite(y[node]));
  if (placed.length < y.length / 2) return undefined;
  const [low, high] = [-1, 1].map((sign) =>
    placed.reduce((best, node) => (sign * (y[node] - y[best]) > 0 ? node : best)),
  );
  const span = (y[high] - y[low]) * (geographic ? KILOMETRES_IN_A_DEGREE : 1);
  const perLayout = span / (positions[2 * low + 1] - positions[2 * high + 1]);
  if (!(perLayout > 0 && perLayout < Infinity)) return undefined;
  const power = 10 ** Math.floor(Math.log10(longest * perLayout));
  const distance = power * ([5, 2].find((step) => step * power <= longest * perLayout) ?? 1);
  const length = distance / perLayout;
  if (!geographic)
    return {
      length,
      label: `${formatNumber(distance, 1)} units of ${columns?.map(inSentence).join(' and ') ?? 'the coordinates'}`,
    };
  return {
    length,
    label: distance < 1 ? `${formatNumber(Math.round(1000 * distance))} m` : `${formatNumber(distance)} km`,
  };
}
