import type { Camera } from '../../core/charts/graph/camera';
import type { Paint } from '../../core/charts/graph/paint';
import { rasterEdges, rasterNodes } from '../../core/charts/graph/raster';
import type { Drawing } from '../../core/charts/graph/scene';

export interface OverviewRequest {
  /** Sent only when it has changed. */
  drawing?: Drawing;
  /** In device pixels, as is the radius. */
  camera: Camera;
  edgeColour: string;
  nodes?: Omit<Paint, 'legend'> & { radius: number };
}

let drawing: Drawing;
/** The edges take most of the time, and recolouring leaves them as they are. */
let edges: { key: string; pixels: Uint8ClampedArray<ArrayBuffer> } | undefined;

self.onmessage = ({ data }: MessageEvent<OverviewRequest>) => {
  const { camera, edgeColour, nodes } = data;
  const key = JSON.stringify([camera, edgeColour]);
  drawing = data.drawing ?? drawing;
  if (data.drawing || edges?.key !== key) edges = { key, pixels: rasterEdges(drawing, camera, edgeColour) };
  const pixels = edges.pixels.slice();
  if (nodes) rasterNodes(pixels, drawing, camera, nodes);
  self.postMessage(pixels, { transfer: [pixels.buffer] });
};
