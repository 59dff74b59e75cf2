import { between, type Camera } from '../../core/charts/graph/camera';
import type { Bitmap } from '../../core/charts/graph/picture';
import { printTheme } from '../../core/charts/theme';
import type { OverviewRequest } from './overview-worker';
import type { Paint } from '../../core/charts/graph/paint';
import { rasterNodes } from '../../core/charts/graph/raster';
import type { Drawing } from '../../core/charts/graph/scene';

/** Painting this few nodes is quicker than asking the worker to, and shows new colours a frame sooner. */
const MOST_PAINTED_AT_ONCE = 5000;

export interface OverviewFrame {
  drawing: Drawing;
  camera: Camera;
  edgeColour: string;
  /** Absent while the focus layer draws the nodes. */
  paint?: Paint;
  radius: number;
}

function startWorker(): Worker {
  return new Worker(new URL('./overview-worker.ts', import.meta.url), { type: 'module' });
}

/** The frame at that many device pixels to one of the view. */
function requestFor({ camera, edgeColour, paint, radius }: OverviewFrame, ratio: number): OverviewRequest {
  const [width, height] = [Math.ceil(camera.width * ratio), Math.ceil(camera.height * ratio)];
  return {
    camera: { scale: camera.scale * ratio, x: camera.x * ratio, y: camera.y * ratio, width, height },
    edgeColour,
    nodes: paint && { ...paint, radius: radius * ratio },
  };
}

function raster(worker: Worker, request: OverviewRequest): Promise<ImageData> {
  worker.postMessage(request);
  return new Promise((resolve, reject) => {
    worker.onmessage = ({ data }) => resolve(new ImageData(data, request.camera.width));
    worker.onerror = ({ message }) => reject(new Error(message));
  });
}

/** For an exported picture: one frame at three times the size, drawn by a worker of its own. */
export const printBitmap: Bitmap = async (view, paint) => {
  const worker = startWorker();
  const frame = { ...view, paint, edgeColour: printTheme.edge };
  const image = await raster(worker, { ...requestFor(frame, 3), drawing: view.drawing }).finally(() =>
    worker.terminate(),
  );
  const canvas = new OffscreenCanvas(image.width, image.height);
  canvas.getContext('2d')!.putImageData(image, 0, 0);
  const reader = new FileReader();
  reader.readAsDataURL(await canvas.convertToBlob());
  await new Promise((resolve) => (reader.onloadend = resolve));
  return reader.result as string;
};

/**
 * The whole graph as a bitmap. A worker draws it, one frame at a time and always the newest asked for; meanwhile the
 * last frame is stretched to follow the camera. So the window's own work does not grow with the graph.
 */
export class Overview {
  private readonly worker = startWorker();
  private wanted?: OverviewFrame;
  private shown?: OverviewFrame;
  private busy = false;
  /** The edges of a small graph, without its nodes. */
  private edges?: { key: string; image: ImageData };

  constructor(private readonly canvas: HTMLCanvasElement) {}

  /** Shows that frame, or nothing. */
  show(frame: OverviewFrame | undefined): void {
    this.wanted = frame;
    this.follow();
    if (!this.busy) void this.catchUp();
  }

  dispose(): void {
    this.worker.terminate();
  }

  private follow(): void {
    const { shown, wanted, canvas } = this;
    canvas.hidden = !shown || shown.drawing !== wanted?.drawing;
    if (!shown || !wanted) return;
    const { zoom, pan } = between(shown.camera, wanted.camera);
    canvas.style.transform = `translate(${pan.x}px, ${pan.y}px) scale(${zoom})`;
  }

  private async catchUp(): Promise<void> {
    const { canvas } = this;
    this.busy = true;
    for (let frame = this.wanted; frame && frame !== this.shown; frame = this.wanted) {
      const image = await this.imageOf(frame);
      this.shown = frame;
      if (canvas.width !== image.width || canvas.height !== image.height)
        [canvas.width, canvas.height] = [image.width, image.height];
      [canvas.style.width, canvas.style.height] = [`${frame.camera.width}px`, `${frame.camera.height}px`];
      canvas.getContext('2d')!.putImageData(image, 0, 0);
      this.follow();
    }
    this.busy = false;
  }

  private async imageOf(frame: OverviewFrame): Promise<ImageData> {
    const { positions, outlines } = frame.drawing;
    const { nodes, ...view } = requestFor(frame, Math.min(2, devicePixelRatio));
    const drawing = frame.drawing === this.shown?.drawing ? undefined : frame.drawing;
    if (outlines || positions.length / 2 > MOST_PAINTED_AT_ONCE)
      return raster(this.worker, { ...view, drawing, nodes });
    const key = JSON.stringify(view);
    if (drawing || key !== this.edges?.key)
      this.edges = { key, image: await raster(this.worker, { ...view, drawing }) };
    const pixels = this.edges.image.data.slice();
    if (nodes) rasterNodes(pixels, frame.drawing, view.camera, nodes);
    return new ImageData(pixels, view.camera.width);
  }
}
