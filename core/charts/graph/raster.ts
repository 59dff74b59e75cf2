import { rampColour } from '../theme';
import { areasOf, forEachRun } from './areas';
import type { Camera } from './camera';
import type { Paint } from './paint';
import type { Drawing, Outlines } from './scene';

/** Past this many pixels of line, only a sample of the edges is drawn. The picture is a density by then. */
const LINE_BUDGET = 2e7;
const DEPTH_STEPS = 64;

function channelsOf(colour: string): number[] {
  return [1, 3, 5].map((at) => parseInt(colour.slice(at, at + 2), 16));
}

/**
 * The edges as RGBA pixels, for a camera in device pixels. Lines are counted and the count is shaded, so that crowded
 * parts keep their structure where a canvas would paint them solid.
 */
export function rasterEdges(drawing: Drawing, camera: Camera, colour: string): Uint8ClampedArray<ArrayBuffer> {
  const { width, height } = camera;
  let length = 0;
  forEachLine(drawing, camera, 1, (x, y, toX, toY) => (length += Math.max(Math.abs(toX - x), Math.abs(toY - y))));
  const ink = new Float32Array(width * height);
  const stride = Math.ceil(length / LINE_BUDGET) || 1;
  forEachLine(drawing, camera, stride, (x, y, toX, toY) => traceLine(ink, width, x, y, toX, toY));

  // One line alone shows plainly while there are few, and faintly in a crowd.
  const crowding = length / stride / (width * height);
  const weight = 1.1 / (1 + 5 * crowding);
  const [red, green, blue] = channelsOf(colour);
  const pixels = new Uint8ClampedArray(4 * ink.length);
  for (let at = 0; at < ink.length; at++) {
    if (ink[at] === 0) continue;
    pixels[4 * at] = red;
    pixels[4 * at + 1] = green;
    pixels[4 * at + 2] = blue;
    pixels[4 * at + 3] = (150 * weight * ink[at]) / (1 + weight * ink[at]);
  }
  return pixels;
}

type LineVisitor = (x: number, y: number, toX: number, toY: number) => void;

/** Every `stride`-th edge or side of an area, clipped to the view by Liang and Barsky's method. */
function forEachLine(
  { positions, offsets, indices, outlines }: Drawing,
  camera: Camera,
  stride: number,
  visit: LineVisitor,
): void {
  const { scale } = camera;
  const [right, bottom] = [camera.width - 2, camera.height - 2];
  const points = outlines?.points ?? positions;
  let seen = 0;
  function clip(from: number, to: number): void {
    if (seen++ % stride > 0) return;
    const x = points[from] * scale + camera.x - 0.5;
    const y = points[from + 1] * scale + camera.y - 0.5;
    const dx = (points[to] - points[from]) * scale || 1e-9;
    const dy = (points[to + 1] - points[from + 1]) * scale || 1e-9;
    const enter = Math.max(0, (dx > 0 ? -x : right - x) / dx, (dy > 0 ? -y : bottom - y) / dy);
    const leave = Math.min(1, (dx > 0 ? right - x : -x) / dx, (dy > 0 ? bottom - y : -y) / dy);
    if (enter < leave) visit(x + enter * dx, y + enter * dy, x + leave * dx, y + leave * dy);
  }
  for (const { start, end } of outlines?.rings ?? []) for (let at = start; at + 2 < end; at += 2) clip(at, at + 2);
  for (let node = 0; !outlines && node < offsets.length - 1; node++) {
    for (let at = offsets[node]; at < offsets[node + 1]; at++) if (indices[at] > node) clip(2 * node, 2 * indices[at]);
  }
}

/** Wu's line: each step along the longer axis shares its ink between two pixels. */
function traceLine(ink: Float32Array, width: number, x: number, y: number, toX: number, toY: number): void {
  const steep = Math.abs(toY - y) > Math.abs(toX - x);
  const [along, across] = steep ? [width, 1] : [1, width];
  const start = steep ? y : x;
  const end = steep ? toY : toX;
  const slope = steep ? (toX - x) / (toY - y) : (toY - y) / (toX - x);
  const first = Math.ceil(Math.min(start, end));
  const last = Math.max(start, end);
  let side = (steep ? x : y) + slope * (first - start);
  for (let step = first; step < last; step++, side += slope) {
    const lower = side | 0;
    const at = step * along + lower * across;
    ink[at] += 1 - (side - lower);
    ink[at + across] += side - lower;
  }
}

/** Paints the nodes: as areas under the pixels, or else over them as discs of that radius. */
export function rasterNodes(
  pixels: Uint8ClampedArray,
  { positions, outlines }: Pick<Drawing, 'positions' | 'outlines'>,
  camera: Camera,
  { palette, shades, order, lit, crowding, radius }: Omit<Paint, 'legend'> & { radius: number },
): void {
  const { width, height, scale } = camera;
  const colours = palette.map(channelsOf);
  const isArea = outlines && fillAreas(pixels, outlines, camera, shades, colours);
  const depth = crowding && !outlines ? new Float32Array(width * height) : undefined;
  const stamp = (node: number, size: number): void => {
    if (isArea?.[node]) return;
    const x = positions[2 * node] * scale + camera.x - 0.5;
    const y = positions[2 * node + 1] * scale + camera.y - 0.5;
    const reach = size + 0.5;
    const colour = colours[shades[node]];
    const left = Math.max(0, Math.ceil(x - reach));
    const right = Math.min(width - 1, x + reach);
    for (let row = Math.max(0, Math.ceil(y - reach)); row <= y + reach && row < height; row++) {
      for (let column = left; column <= right; column++) {
        const square = (column - x) * (column - x) + (row - y) * (row - y);
        if (square >= reach * reach) continue;
        const cover = Math.min(1, reach - Math.sqrt(square));
        if (depth) depth[row * width + column] += cover;
        const at = 4 * (row * width + column);
        const alpha = cover + ((1 - cover) * pixels[at + 3]) / 255;
        const share = cover / alpha;
        pixels[at] += (colour[0] - pixels[at]) * share;
        pixels[at + 1] += (colour[1] - pixels[at + 1]) * share;
        pixels[at + 2] += (colour[2] - pixels[at + 2]) * share;
        pixels[at + 3] = 255 * alpha;
      }
    }
  };
  for (let at = 0; at < shades.length; at++) stamp(order?.[at] ?? at, radius);
  for (const node of lit ?? []) stamp(node, radius + 0.8);
  if (depth) shadeByDepth(pixels, depth, crowding!);
}

/** @returns for each node, 1 if it has an area */
function fillAreas(
  pixels: Uint8ClampedArray,
  outlines: Outlines,
  camera: Camera,
  shades: Uint16Array,
  colours: readonly number[][],
): Uint8Array {
  const isArea = new Uint8Array(shades.length);
  const owners = new Int32Array(camera.width * camera.height).fill(-1);
  for (const [node, rings] of areasOf(outlines)) {
    isArea[node] = 1;
    forEachRun(outlines, rings, camera, (from, to) => owners.fill(node, from, to));
  }
  for (let at = 0; at < owners.length; at++) {
    if (owners[at] < 0) continue;
    const colour = colours[shades[owners[at]]];
    const share = 1 - pixels[4 * at + 3] / 255;
    for (let channel = 0; channel < 3; channel++)
      pixels[4 * at + channel] += (colour[channel] - pixels[4 * at + channel]) * share;
    pixels[4 * at + 3] = 255;
  }
  return isArea;
}

/** Recolours each pixel by how many nodes cover it, so that a crowd shows its dense parts and is no flat mass. */
function shadeByDepth(pixels: Uint8ClampedArray, depth: Float32Array, stops: readonly string[]): void {
  let [total, covered] = [0, 0];
  for (let at = 0; at < depth.length; at++) {
    total += depth[at];
    if (depth[at] > 0) covered++;
  }
  const typical = Math.max(1, total / covered);
  const ramp = Array.from({ length: DEPTH_STEPS }, (_, step) => channelsOf(rampColour(stops, step / DEPTH_STEPS)));
  for (let at = 0; at < depth.length; at++) {
    // The soft rim of a lone node keeps its colour.
    if (depth[at] <= 1 && (typical === 1 || depth[at] === 0)) continue;
    const colour = ramp[Math.floor((DEPTH_STEPS * depth[at]) / (depth[at] + typical))];
    for (let channel = 0; channel < 3; channel++) pixels[4 * at + channel] = colour[channel];
  }
}
