import { printTheme, rampColour } from '../theme';
import { areaPath, areasOf } from './areas';
import { pointOf, type Camera } from './camera';
import { fittingLabels, labelShapes, widthInLetters } from './labels';
import { markShapes, sceneShapes, type Stage } from './marks';
import { highlighted, paintDrawing, type Legend, type Paint } from './paint';
import type { Scene } from './scene';
import { line, shapeSvg, type Shape } from './shapes';

/** Past this many nodes and edges, they go in as a bitmap; marks, labels and the legend stay vectors. */
const MOST_VECTORS = 20_000;
const LEGEND_LINE = 20;
const theme = printTheme;

/** Draws the nodes and edges as a PNG, and gives it as a `data:` address. */
export type Bitmap = (view: Omit<Stage, 'theme'>, paint: Paint) => Promise<string>;

/** What the camera sees as an SVG document, on white and with its legend. */
export async function graphSvg(
  scene: Scene,
  view: Omit<Stage, 'theme'>,
  nameOf: (node: number) => string,
  bitmap: Bitmap,
): Promise<string> {
  const { drawing, camera } = view;
  const size = drawing.positions.length / 2;
  const paint = highlighted(paintDrawing(drawing, theme, scene.colouring), theme, scene.highlight);
  const vector =
    size + (drawing.outlines ? drawing.outlines.points.length / 8 : drawing.indices.length / 2) <= MOST_VECTORS;
  const graph = vector
    ? graphShapes(view, paint).map(shapeSvg)
    : [`<image width="${camera.width}" height="${camera.height}" href="${await bitmap(view, paint)}"/>`];
  const labels = labelShapes(fittingLabels(view, nameOf), { ...view, theme });
  const marks = sceneShapes(scene, { ...view, theme });
  const legend = legendShapes(paint.legend, scene, camera);
  const frame = `width="${camera.width}" height="${legend.bottom}"`;
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" ${frame} viewBox="0 0 ${camera.width} ${legend.bottom}" font-family="Noto Sans, Helvetica, Arial, sans-serif" stroke-linecap="round" stroke-linejoin="round">`,
    `<rect ${frame} fill="${theme.background}"/>`,
    `<svg width="${camera.width}" height="${camera.height}">`,
    ...graph,
    ...[...labels, ...marks].map(shapeSvg),
    '</svg>',
    ...legend.shapes.map(shapeSvg),
    '</svg>',
  ].join('\n');
}

export function graphShapes(
  { drawing, camera, radius }: Omit<Stage, 'theme'>,
  { palette, shades, order }: Paint,
): Shape[] {
  const { positions, offsets, indices, outlines } = drawing;
  const points = Array.from(shades, (_, node) => pointOf(positions, camera, node));
  const disc = (node: number): Shape => ({ kind: 'circle', ...points[node], radius, fill: palette[shades[node]] });
  if (outlines) {
    const areas = new Map(areasOf(outlines));
    const border = { stroke: theme.background, width: areas.size > 500 ? 0.15 : 0.6 };
    return [
      ...Array.from(areas, ([node, rings]): Shape => ({
        kind: 'path',
        d: areaPath(outlines, rings, camera),
        fill: palette[shades[node]],
        ...border,
      })),
      ...[...shades.keys()].filter((node) => !areas.has(node)).map(disc),
    ];
  }
  const edges = points.flatMap((point, node) =>
    [...indices.subarray(offsets[node], offsets[node + 1])].flatMap((other) =>
      other > node ? line(point, points[other]) : [],
    ),
  );
  // A crowd of lines merges into one area, which must be paler than the palest node.
  const opacity = edges.length > 5000 ? 0.16 : 0.45;
  return [
    { kind: 'path', d: edges.join(''), stroke: theme.edge, width: edges.length > 1000 ? 0.4 : 0.9, opacity },
    ...Array.from(order ?? shades.keys(), disc),
  ];
}

/** Lines of entries under the picture. */
function legendShapes(
  legend: Legend | undefined,
  { marks = [], scaleBar }: Scene,
  { width, height: top, scale }: Camera,
): { shapes: Shape[]; bottom: number } {
  const shapes: Shape[] = [];
  let [x, y] = [16, top + LEGEND_LINE / 2];
  const entry = (text: string, symbolWidth: number, symbol: () => Shape[], bold = false): void => {
    const length = symbolWidth + 6.5 * widthInLetters(text) + 12;
    if (x > 16 && x + length > width) [x, y] = [16, y + LEGEND_LINE];
    shapes.push(...symbol(), {
      kind: 'text',
      x: x + symbolWidth,
      y,
      text,
      size: 11,
      fill: theme.text,
      start: true,
      bold,
    });
    x += length;
  };
  if (legend) entry(legend.title, 0, () => [], true);
  if (legend?.ramp) {
    const { stops, low, high } = legend.ramp;
    entry(low, 0, () => []);
    const step = (at: number): Shape => ({
      kind: 'path',
      d: `M${x + 3 * at} ${y - 4}h3.5v8h-3.5z`,
      fill: rampColour(stops, at / 29),
    });
    entry(high, 102, () => Array.from({ length: 30 }, (_, at) => step(at)));
  }
  for (const { name, colour } of legend?.swatches ?? []) {
    entry(name, 13, () => [{ kind: 'circle', x: x + 4, y, radius: 4, fill: colour }]);
  }
  for (const { label, style, nodes } of marks) {
    if (nodes.length > 0) entry(label, 18, () => markShapes(style, { x: x + 6, y }, 2, theme));
  }
  if (scaleBar) {
    const length = scaleBar.length * scale;
    const bar = (): Shape[] => [{ kind: 'path', d: `M${x} ${y - 3}v6h${length}v-6`, stroke: theme.text, width: 1.2 }];
    entry(scaleBar.label, length + 7, bar);
  }
  return { shapes, bottom: shapes.length > 0 ? y + LEGEND_LINE : top };
}
