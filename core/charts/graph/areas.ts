import { boxAround, type Box, type Camera } from './camera';
import type { Drawing, Outlines } from './scene';

/** As much of a network as is drawn. */
interface Drawable {
  readonly ids: readonly string[];
  readonly graph: Pick<Drawing, 'offsets' | 'indices'>;
  readonly coordinates?: { readonly x: Float64Array; readonly y: Float64Array; readonly geographic: boolean };
  readonly geometry?: {
    readonly areas?: { readonly owners: readonly string[]; readonly starts: Int32Array; readonly points: Float64Array };
  };
}

export function drawingOf(network: Drawable, positions: Float32Array): Drawing {
  const { offsets, indices } = network.graph;
  return { positions, offsets, indices, outlines: outlinesOf(network, positions) };
}

/** The box around the nodes, or around their areas. */
export function extentOf({ positions, outlines }: Drawing): Box {
  return boxAround(outlines?.points ?? positions);
}

/** A layout scales each axis of the coordinates. The scales are recovered from the nodes that lie furthest apart. */
function outlinesOf({ ids, coordinates, geometry }: Drawable, positions: Float32Array): Outlines | undefined {
  if (!geometry?.areas || !coordinates) return undefined;
  const { x, y, geographic } = coordinates;
  const placed = [...ids.keys()].filter((node) => !Number.isNaN(x[node]));
  if (placed.length < Math.max(2, ids.length / 2)) return undefined;
  const extreme = (axis: number, sign: number): number =>
    placed.reduce((best, node) => (sign * (positions[2 * node + axis] - positions[2 * best + axis]) > 0 ? node : best));
  const [left, right, top, bottom] = [extreme(0, -1), extreme(0, 1), extreme(1, -1), extreme(1, 1)];
  const [width, height] = [
    positions[2 * right] - positions[2 * left],
    positions[2 * bottom + 1] - positions[2 * top + 1],
  ];
  const across = width / (x[right] - x[left] + (geographic && x[right] < x[left] ? 360 : 0));
  const down = height / (y[top] - y[bottom]);
  // Nodes in one row or column give only one of the scales.
  const narrowing = geographic ? Math.cos((y[top] * Math.PI) / 180) : 1;
  const scaleX = width > 1e-3 ? across : down * narrowing;
  const scaleY = height > 1e-3 ? down : across / narrowing;

  const { owners, starts, points } = geometry.areas;
  const nodes = new Map(placed.map((node) => [ids[node], node]));
  const drawn = new Float32Array(points.length);
  const rings: Outlines['rings'][number][] = [];
  let filled = 0;
  owners.forEach((owner, ring) => {
    const node = nodes.get(owner);
    if (node === undefined) return;
    const start = filled;
    // A part that is cut off at the date line goes beside the rest.
    const origin = x[node] + (geographic ? 360 * Math.round((points[starts[ring]] - x[node]) / 360) : 0);
    for (let at = starts[ring]; at < starts[ring + 1]; at += 2) {
      drawn[filled++] = positions[2 * node] + scaleX * (points[at] - origin);
      drawn[filled++] = positions[2 * node + 1] - scaleY * (points[at + 1] - y[node]);
    }
    rings.push({ node, start, end: filled });
  });
  return { rings, points: drawn.slice(0, filled) };
}

/** Each node that has an area, with its rings. */
export function* areasOf({ rings }: Outlines): Generator<[node: number, rings: Outlines['rings']]> {
  for (let first = 0, next = 1; first < rings.length; next++) {
    if (rings[next]?.node === rings[first].node) continue;
    yield [rings[first].node, rings.slice(first, next)];
    first = next;
  }
}

/** The node whose area holds a point of the view, by the even-odd rule. */
export function areaAt(outlines: Outlines, camera: Camera, point: { x: number; y: number }): number | undefined {
  const { points } = outlines;
  const [x, y] = [(point.x - camera.x) / camera.scale, (point.y - camera.y) / camera.scale];
  let topmost: number | undefined;
  for (const [node, rings] of areasOf(outlines)) {
    let inside = false;
    for (const { start, end } of rings) {
      for (let at = start; at + 2 < end; at += 2)
        if (points[at + 1] > y !== points[at + 3] > y && x < crossing(points, at, y)) inside = !inside;
    }
    if (inside) topmost = node;
  }
  return topmost;
}

/** Where the side that starts at `at` has this y. */
function crossing(points: Float32Array, at: number, y: number): number {
  return points[at] + ((points[at + 2] - points[at]) * (y - points[at + 1])) / (points[at + 3] - points[at + 1]);
}

/** Visits the runs of pixels whose centres lie in an area, from `from` up to `to` in the order of the image. */
export function forEachRun(
  { points }: Outlines,
  rings: Outlines['rings'],
  { scale, x, y, width, height }: Camera,
  visit: (from: number, to: number) => void,
): void {
  /** As row · (width + 1) + column, so that sorting pairs them off. */
  const crossings: number[] = [];
  for (const { start, end } of rings) {
    for (let at = start; at + 2 < end; at += 2) {
      const first = Math.max(0, Math.ceil(Math.min(points[at + 1], points[at + 3]) * scale + y - 0.5));
      const last = Math.min(height, Math.max(points[at + 1], points[at + 3]) * scale + y - 0.5);
      for (let row = first; row < last; row++) {
        const column = Math.round(crossing(points, at, (row + 0.5 - y) / scale) * scale + x);
        crossings.push(row * (width + 1) + Math.max(0, Math.min(width, column)));
      }
    }
  }
  crossings.sort((a, b) => a - b);
  for (let at = 0; at + 1 < crossings.length; at += 2) {
    const row = Math.floor(crossings[at] / (width + 1));
    visit(crossings[at] - row, crossings[at + 1] - row);
  }
}

/** An area as an SVG path. Its holes run the other way round, so either fill rule leaves them open. */
export function areaPath({ points }: Outlines, rings: Outlines['rings'], { scale, x, y }: Camera): string {
  const pathOf = ({ start, end }: Outlines['rings'][number]): string => {
    const corners: string[] = [];
    for (let at = start; at + 2 < end; at += 2) {
      const corner = `${(points[at] * scale + x).toFixed(1)} ${(points[at + 1] * scale + y).toFixed(1)}`;
      if (corner !== corners.at(-1)) corners.push(corner);
    }
    return `M${corners.join('L')}z`;
  };
  return rings.map(pathOf).join('');
}
