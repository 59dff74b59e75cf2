import { encode } from 'fast-png';
import { drawingOf, extentOf } from '../charts/graph/areas';
import { cameraOn, meanSpacing, nodeRadius } from '../charts/graph/camera';
import { graphSvg, type Bitmap } from '../charts/graph/picture';
import { rasterEdges, rasterNodes } from '../charts/graph/raster';
import type { Scene } from '../charts/graph/scene';
import { chartSvg } from '../charts/svg';
import { printTheme, type ChartDefinition } from '../charts/theme';
import type { Network } from '../graph/network';
import type { Picture } from './blocks';
import { scaleBarOf } from './scale-bar';
import { givenName } from './wording';

declare function btoa(binary: string): string;

/** The width of the text, in the pixels that charts are drawn in. Their type of 10 pixels then prints at 8 points. */
const TEXT_WIDTH = 590;
/** About 230 dots an inch. */
const BITMAP_SCALE = 2.5;
const LARGEST_ZOOM = 1000;
const LONGEST_BAR = 110;
/** More bare ids than this only clutter a picture. */
const MOST_IDS = 70;
/** The room that the camera leaves at the bottom for the window's controls. */
const SCREEN_CONTROLS = 26;

/** Two pictures of the usual height share a page. */
const TALLEST = { usual: 330, large: 440 };
/** The camera's, above and below. Without them, a flat graph would be shrunk to nothing. */
const MARGINS = 90;

/** `width` is a share of the text's width. */
export function chartPicture(chart: ChartDefinition, height: number, width = 1): Picture {
  return { svg: chartSvg(chart, width * TEXT_WIDTH, height, printTheme), width };
}

/** The whole graph, no taller than its shape needs. It has none of the links that Sonde made, and a map has a scale bar. */
export async function graphPicture(
  network: Network,
  positions: Float32Array,
  scene: Omit<Scene, 'selection'>,
  { large = false } = {},
): Promise<Picture> {
  const { coordinates, construction, ids } = network;
  const linkless = construction && { offsets: new Int32Array(ids.length + 1), indices: new Int32Array() };
  const drawing = { ...drawingOf(network, positions), ...linkless };
  const box = extentOf(drawing);
  const tallest = large ? TALLEST.large : TALLEST.usual;
  const height = Math.round(
    Math.min(tallest, MARGINS + (TEXT_WIDTH * (box.bottom - box.top)) / (box.right - box.left || 1)),
  );
  const camera = { ...cameraOn(box, TEXT_WIDTH, height, LARGEST_ZOOM), height: height - SCREEN_CONTROLS };
  const view = { drawing, camera, radius: nodeRadius(meanSpacing(positions), camera) };
  const scaleBar = coordinates && scaleBarOf(coordinates, positions, LONGEST_BAR / camera.scale);
  const nameOf = (node: number): string => givenName(network, node) ?? (ids.length > MOST_IDS ? '' : ids[node]);
  const svg = await graphSvg({ ...scene, scaleBar, selection: [] }, view, nameOf, bitmap);
  return { svg, width: 1 };
}

const bitmap: Bitmap = async ({ drawing, camera: view, radius }, paint) => {
  const [scale, x, y] = [view.scale, view.x, view.y].map((length) => length * BITMAP_SCALE);
  const [width, height] = [view.width, view.height].map((length) => Math.round(length * BITMAP_SCALE));
  const camera = { scale, x, y, width, height };
  const pixels = rasterEdges(drawing, camera, printTheme.edge);
  rasterNodes(pixels, drawing, camera, { ...paint, radius: radius * BITMAP_SCALE });
  // Typst compresses the picture itself.
  const png = encode({ width, height, data: onWhite(pixels), channels: 3 }, { zlib: { level: 0 } });
  return `data:image/png;base64,${base64(png)}`;
};

function onWhite(pixels: Uint8ClampedArray): Uint8ClampedArray {
  const opaque = new Uint8ClampedArray((3 * pixels.length) / 4);
  for (let from = 0, to = 0; from < pixels.length; from += 4) {
    const alpha = pixels[from + 3] / 255;
    for (let channel = 0; channel < 3; channel++) opaque[to++] = 255 + alpha * (pixels[from + channel] - 255);
  }
  return opaque;
}

function base64(bytes: Uint8Array): string {
  const piece = 8192;
  let binary = '';
  for (let at = 0; at < bytes.length; at += piece) {
    binary += String.fromCharCode.apply(null, bytes.subarray(at, at + piece) as unknown as number[]);
  }
  return btoa(binary);
}
