/** A position p is drawn at p · scale + (x, y), in the CSS pixels of a view of this width and height. */
export interface Camera {
  readonly scale: number;
  readonly x: number;
  readonly y: number;
  readonly width: number;
  readonly height: number;
}

export interface Box {
  readonly left: number;
  readonly top: number;
  readonly right: number;
  readonly bottom: number;
}

const PADDING = { side: 36, top: 22, bottom: 58 };
/** Positions are single precision, so closer than this there is nothing more to see. */
const LARGEST_SCALE = 5e6;
const SMALLEST_SCALE = 80;

/** The box around these nodes, or around all. */
export function boxAround(positions: Float32Array, nodes?: ArrayLike<number>): Box {
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  for (let at = 0, count = nodes?.length ?? positions.length / 2; at < count; at++) {
    const node = nodes ? nodes[at] : at;
    left = Math.min(left, positions[2 * node]);
    right = Math.max(right, positions[2 * node]);
    top = Math.min(top, positions[2 * node + 1]);
    bottom = Math.max(bottom, positions[2 * node + 1]);
  }
  return { left, top, right, bottom };
}

export function cameraOn(
  { left, top, right, bottom }: Box,
  width: number,
  height: number,
  largestScale: number,
): Camera {
  const [across, down] = [width - 2 * PADDING.side, height - PADDING.top - PADDING.bottom];
  const scale = Math.max(SMALLEST_SCALE, Math.min(largestScale, across / (right - left), down / (bottom - top)));
  const x = (width - scale * (left + right)) / 2;
  const y = PADDING.top + (down - scale * (top + bottom)) / 2;
  return { scale, x, y, width, height };
}

export function panned(camera: Camera, dx: number, dy: number): Camera {
  return { ...camera, x: camera.x + dx, y: camera.y + dy };
}

/** Zooms about a point of the view, by default its middle. */
export function zoomed(camera: Camera, factor: number, x = camera.width / 2, y = camera.height / 2): Camera {
  const scale = Math.max(SMALLEST_SCALE, Math.min(LARGEST_SCALE, camera.scale * factor));
  const change = scale / camera.scale;
  return { ...camera, scale, x: x + (camera.x - x) * change, y: y + (camera.y - y) * change };
}

/** The zoom and pan that turn a picture drawn for one camera into what another sees. */
export function between(drawn: Camera, wanted: Camera): { zoom: number; pan: { x: number; y: number } } {
  const zoom = wanted.scale / drawn.scale;
  return { zoom, pan: { x: wanted.x - zoom * drawn.x, y: wanted.y - zoom * drawn.y } };
}

export function pointOf(positions: Float32Array, { scale, x, y }: Camera, node: number): { x: number; y: number } {
  return { x: positions[2 * node] * scale + x, y: positions[2 * node + 1] * scale + y };
}

export function viewOf({ width, height }: Camera, margin = 0): Box {
  return { left: -margin, top: -margin, right: width + margin, bottom: height + margin };
}

/** The nodes within a box of the view, or nothing once there are more than `limit`. */
export function nodesWithin(positions: Float32Array, camera: Camera, box: Box, limit = Infinity): number[] | undefined {
  const nodes: number[] = [];
  for (let node = 0; node < positions.length / 2; node++) {
    const x = positions[2 * node] * camera.scale + camera.x;
    const y = positions[2 * node + 1] * camera.scale + camera.y;
    if (x >= box.left && x <= box.right && y >= box.top && y <= box.bottom && nodes.push(node) > limit)
      return undefined;
  }
  return nodes;
}

/** The nearest node within `reach` pixels, of these or of all. */
export function nodeNear(
  positions: Float32Array,
  camera: Camera,
  point: { x: number; y: number; reach: number },
  nodes?: ArrayLike<number>,
): number | undefined {
  const [x, y] = [(point.x - camera.x) / camera.scale, (point.y - camera.y) / camera.scale];
  let nearest: number | undefined;
  let least = (point.reach / camera.scale) ** 2;
  for (let at = 0, count = nodes?.length ?? positions.length / 2; at < count; at++) {
    const node = nodes ? nodes[at] : at;
    const square = (positions[2 * node] - x) ** 2 + (positions[2 * node + 1] - y) ** 2;
    if (square >= least) continue;
    least = square;
    nearest = node;
  }
  return nearest;
}

/** The distance between nodes, in the unit square, if they were spread evenly over the part of it that they occupy. */
export function meanSpacing(positions: Float32Array): number {
  const count = positions.length / 2;
  const side = Math.ceil(Math.min(40, Math.sqrt(count)));
  const occupied = new Uint8Array(side * side);
  const cellOf = (position: number): number => Math.min(side - 1, Math.floor(position * side));
  for (let node = 0; node < count; node++)
    occupied[cellOf(positions[2 * node]) * side + cellOf(positions[2 * node + 1])] = 1;
  return Math.sqrt(occupied.reduce((cells, filled) => cells + filled, 0) / count) / side;
}

/** Nodes grow more slowly than the room between them, so that zooming in parts a crowd. */
export function nodeRadius(spacing: number, { scale }: Camera): number {
  return Math.max(0.7, Math.min(8, 0.55 * (spacing * scale) ** 0.62));
}
