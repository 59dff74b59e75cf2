import { pointOf, type Camera } from './camera';
import type { Drawing } from './scene';

const MOST_LABELLED = 160;
const LONGEST = 22;
const CHARACTER_WIDTH = 6;
const LINE_HEIGHT = 13;

/** The names that fit without overlapping, best-linked nodes first. A crowd gets none. */
export function fittingLabels(
  { positions, offsets }: Drawing,
  camera: Camera,
  nodes: readonly number[],
  nameOf: (node: number) => string,
): Map<number, string> {
  const labels = new Map<number, string>();
  if (nodes.length > MOST_LABELLED) return labels;
  const degree = (node: number): number => offsets[node + 1] - offsets[node];
  const taken: { x: number; y: number; reach: number }[] = [];
  for (const node of nodes.toSorted((a, b) => degree(b) - degree(a))) {
    const characters = [...nameOf(node)];
    const label = characters.length > LONGEST ? `${characters.slice(0, LONGEST - 1).join('')}…` : characters.join('');
    const { x, y } = pointOf(positions, camera, node);
    const reach = (label.length * CHARACTER_WIDTH) / 2 + 2;
    if (taken.some((other) => Math.abs(other.y - y) < LINE_HEIGHT && Math.abs(other.x - x) < other.reach + reach))
      continue;
    taken.push({ x, y, reach });
    labels.set(node, label);
  }
  return labels;
}
