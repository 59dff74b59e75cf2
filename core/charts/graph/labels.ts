import { nodesWithin, pointOf, viewOf } from './camera';
import { BADGE_RADIUS, type Stage } from './marks';
import type { Shape } from './shapes';

const MOST_LABELLED = 160;
const LONGEST = 22;
const CHARACTER_WIDTH = 6;
const LINE_HEIGHT = 11;

/** From a node's centre down to the middle of its name. A pick's badge needs the room even where nodes are small. */
function dropOf(radius: number): number {
  return Math.max(radius, 5) + 11;
}

/** Chinese, Japanese and Korean characters are twice as wide as letters, and capitals a third wider. */
export function widthInLetters(text: string): number {
  const count = (pattern: RegExp): number => text.match(pattern)?.length ?? 0;
  return text.length + count(/[\u2e80-\ud7a3\uff01-\uff60]/g) + count(/\p{Lu}/gu) / 3;
}

/** The names that cover neither a node, nor its mark, nor each other, nor the edge, best-linked nodes first. A crowd gets none. */
export function fittingLabels(
  { drawing, camera, radius }: Omit<Stage, 'theme'>,
  nameOf: (node: number) => string,
): Map<number, string> {
  const { positions, offsets } = drawing;
  const labels = new Map<number, string>();
  const nodes = nodesWithin(positions, camera, viewOf(camera), MOST_LABELLED) ?? [];
  const degree = (node: number): number => offsets[node + 1] - offsets[node];
  const reach = Math.max(radius + 2, BADGE_RADIUS);
  const taken = nodes.map((node) => ({ ...pointOf(positions, camera, node), across: reach, down: reach }));
  for (const node of nodes.sort((a, b) => degree(b) - degree(a))) {
    const characters = [...nameOf(node)];
    const label = characters.length > LONGEST ? `${characters.slice(0, LONGEST - 1).join('')}…` : characters.join('');
    const { x, y } = pointOf(positions, camera, node);
    const box = {
      x,
      y: y + dropOf(radius),
      across: (widthInLetters(label) * CHARACTER_WIDTH) / 2 + 3,
      down: LINE_HEIGHT / 2,
    };
    const overlaps = (other: typeof box): boolean =>
      Math.abs(other.x - box.x) < other.across + box.across && Math.abs(other.y - box.y) < other.down + box.down;
    const isCut = x < box.across || x + box.across > camera.width || box.y + box.down > camera.height;
    if (!label || isCut || taken.some(overlaps)) continue;
    taken.push(box);
    labels.set(node, label);
  }
  return labels;
}

export function labelShapes(labels: ReadonlyMap<number, string>, { drawing, camera, radius, theme }: Stage): Shape[] {
  return Array.from(labels, ([node, text]) => {
    const { x, y } = pointOf(drawing.positions, camera, node);
    return { kind: 'text', x, y: y + dropOf(radius), text, size: 10.5, fill: theme.mutedText, halo: theme.background };
  });
}
