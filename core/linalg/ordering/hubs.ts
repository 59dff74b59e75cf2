import type { Pattern } from '../sparse';

/**
 * The nodes that every ordering leaves for last, by rising degree. A hub brings all parts of a mesh within two steps,
 * and minimum fill would scan its list whenever a neighbour goes, at a cost of its degree squared.
 */
export function findHubs({ offsets }: Pattern): number[] {
  const size = offsets.length - 1;
  const threshold = Math.max(64, 3 * Math.sqrt(size), (4 * offsets[size]) / size);
  const degreeOf = (node: number): number => offsets[node + 1] - offsets[node];
  const hubs: number[] = [];
  for (let node = 0; node < size; node++) if (degreeOf(node) > threshold) hubs.push(node);
  return hubs.sort((a, b) => degreeOf(a) - degreeOf(b));
}
