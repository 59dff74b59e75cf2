import type { ChartTheme } from '../theme';
import { pointOf, type Camera } from './camera';
import type { Drawing, MarkStyle, Newcomer, Scene } from './scene';
import { line, type Shape } from './shapes';

/** Past this many in view, an even sample of a set's marks is drawn. */
const MOST_MARKS = 1500;
const MOST_NUMBERED = 120;
const MOST_LINKS = 400;
export const BADGE_RADIUS = 8.5;

type Point = { x: number; y: number };

export interface Stage {
  drawing: Drawing;
  camera: Camera;
  radius: number;
  theme: ChartTheme;
}

/** One mark around a node of that radius. */
export function markShapes(
  style: MarkStyle,
  { x, y }: Point,
  radius: number,
  theme: ChartTheme,
  rank?: number,
): Shape[] {
  const { background, text, pick } = theme;
  const size = radius + 2.5;
  switch (style) {
    case 'pick': {
      const disc = rank ? Math.max(rank > 99 ? 10 : BADGE_RADIUS, size) : size;
      const badge: Shape = { kind: 'circle', x, y, radius: disc, fill: pick, stroke: background, width: 1.5 };
      return rank
        ? [badge, { kind: 'text', x, y, text: String(rank), size: 10, fill: background, bold: true }]
        : [badge];
    }
    case 'checked':
      return [{ kind: 'circle', x, y, radius: radius + 1.8, stroke: text, width: 1.4 }];
    // Opaque and with a pale rim, so that each of a crowd keeps its outline.
    case 'found':
      return [
        { kind: 'circle', x, y, radius: radius + 3, fill: theme.chances.at(-1), stroke: background, width: 1 },
        { kind: 'circle', x, y, radius: 0.3 * radius + 0.5, fill: background },
      ];
    case 'required': {
      const half = Math.max(7, size) + 3;
      return [
        { kind: 'path', d: `M${x - half} ${y - half}h${2 * half}v${2 * half}h${-2 * half}z`, stroke: text, width: 1.4 },
      ];
    }
    case 'forbidden': {
      const arm = Math.max(2.4, 0.7 * radius);
      const cross = `M${x - arm} ${y - arm}l${2 * arm} ${2 * arm}m0 ${-2 * arm}l${-2 * arm} ${2 * arm}`;
      return [
        { kind: 'circle', x, y, radius: radius + 0.5, fill: background, opacity: 0.8 },
        { kind: 'path', d: cross, stroke: text, width: radius < 3 ? 1.2 : 1.5 },
      ];
    }
    case 'current':
      return [
        { kind: 'circle', x, y, radius: size + 11, fill: pick, opacity: 0.16 },
        { kind: 'circle', x, y, radius: size + 3, stroke: background, width: 5 },
        { kind: 'circle', x, y, radius: size + 3, stroke: pick, width: 2.5 },
      ];
  }
}

/** Everything that lies over the nodes: marks, the selection with its links, and a newcomer. */
export function sceneShapes({ marks = [], selection, newcomer }: Scene, stage: Stage): Shape[] {
  const { radius, theme } = stage;
  const badged = new Set<number>();
  const symbols = marks.flatMap(({ style, nodes, numbered }) => {
    const seen = inView(nodes, stage);
    // A number that would collide with an earlier one is left off.
    const badges: Point[] = [];
    for (const { at, point } of numbered && seen.length <= MOST_NUMBERED ? seen : []) {
      if (badges.some(({ x, y }) => Math.hypot(x - point.x, y - point.y) < 1.7 * BADGE_RADIUS)) continue;
      badges.push(point);
      badged.add(nodes[at]);
    }
    const size = seen.length > 400 ? Math.max(0, radius - 1.5) : Math.max(radius, style === 'pick' ? 2.5 : 0);
    const [plain, ranked] = [false, true].map((own) => seen.filter(({ point }) => badges.includes(point) === own));
    return [
      ...plain.flatMap(({ point }) => markShapes(style, point, size, theme)),
      ...ranked.flatMap(({ at, point }) => markShapes(style, point, size, theme, at + 1)),
    ];
  });
  const rings = inView(selection, stage).flatMap(({ at, point }): Shape[] => {
    const ring = Math.max(radius + (selection.length > 1 ? 2 : 5), badged.has(selection[at]) ? 13 : 0);
    return [{ kind: 'circle', ...point, radius: ring, stroke: theme.accent, width: selection.length > 1 ? 1.2 : 2.2 }];
  });
  const links = selection.length === 1 ? [linksOf(selection[0], stage)] : [];
  return [
    ...links,
    ...symbols,
    ...rings,
    ...(newcomer && (newcomer.links.length > 0 || newcomer.node !== undefined) ? newcomerShapes(newcomer, stage) : []),
  ];
}

function inView(nodes: ArrayLike<number>, { drawing, camera }: Stage): { at: number; point: Point }[] {
  const { positions } = drawing;
  const places: number[] = [];
  for (let at = 0; at < nodes.length; at++) {
    const x = positions[2 * nodes[at]] * camera.scale + camera.x;
    const y = positions[2 * nodes[at] + 1] * camera.scale + camera.y;
    if (x > -20 && y > -20 && x < camera.width + 20 && y < camera.height + 20) places.push(at);
  }
  const count = Math.min(places.length, MOST_MARKS);
  return Array.from({ length: count }, (_, step) => {
    const at = places[Math.floor((step * places.length) / count)];
    return { at, point: pointOf(positions, camera, nodes[at]) };
  });
}

function linksOf(node: number, { drawing, camera, theme, radius }: Stage): Shape {
  const { positions, offsets, indices } = drawing;
  const from = pointOf(positions, camera, node);
  const neighbours = [...indices.subarray(offsets[node], offsets[node + 1]).subarray(0, MOST_LINKS)];
  const d = neighbours.map((other) => rimToRim(from, pointOf(positions, camera, other), radius)).join('');
  return { kind: 'path', d, stroke: theme.accent, width: 1.2, opacity: neighbours.length > 60 ? 0.4 : 0.8 };
}

/** Stops short of both nodes, since it is drawn over them. */
function rimToRim(from: Point, to: Point, radius: number): string {
  const share = radius / Math.hypot(to.x - from.x, to.y - from.y);
  if (share >= 0.5) return '';
  const [dx, dy] = [share * (to.x - from.x), share * (to.y - from.y)];
  return line({ x: from.x + dx, y: from.y + dy }, { x: to.x - dx, y: to.y - dy });
}

/** At the weighted centre of its links, and a little above, so that it never hides a single one. */
function newcomerShapes({ label, links, node }: Newcomer, { drawing, camera, radius, theme }: Stage): Shape[] {
  const ends = links
    .slice(0, MOST_LINKS)
    .map(({ node, strength }) => ({ ...pointOf(drawing.positions, camera, node), strength }));
  const total = ends.reduce((sum, { strength }) => sum + strength + 1e-9, 0);
  const centre = (axis: 'x' | 'y'): number =>
    ends.reduce((sum, end) => sum + (end.strength + 1e-9) * end[axis], 0) / total;
  const { x, y } =
    node === undefined
      ? { x: centre('x'), y: Math.max(34, centre('y') - 30) }
      : pointOf(drawing.positions, camera, node);
  return [
    ...ends.flatMap(({ strength, ...end }): Shape[] => [
      {
        kind: 'path',
        d: rimToRim({ x, y }, end, radius + 2),
        stroke: theme.pick,
        width: 0.8 + 2.2 * strength,
        opacity: 0.35 + 0.55 * strength,
      },
      { kind: 'circle', ...end, radius: radius + 2, stroke: theme.pick, width: 1.4 },
    ]),
    { kind: 'path', d: `M${x} ${y - 11}l11 11l-11 11l-11 -11z`, fill: theme.pick, stroke: theme.background, width: 2 },
    { kind: 'text', x, y: y - 21, text: label, size: 12, fill: theme.text, bold: true, halo: theme.background },
  ];
}
