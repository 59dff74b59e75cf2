import { describe, expect, test } from 'vitest';
import { areaAt, drawingOf, extentOf } from '../../../../core/charts/graph/areas';
import { paintDrawing } from '../../../../core/charts/graph/paint';
import { graphShapes } from '../../../../core/charts/graph/picture';
import { rasterNodes } from '../../../../core/charts/graph/raster';
import { printTheme } from '../../../../core/charts/theme';
import { graphFromEnds } from '../../../../core/graph/generators';
import { layoutNetwork } from '../../../../core/graph/layout/layout';

const box = (left, bottom, right, top) => [left, bottom, right, bottom, right, top, left, top, left, bottom];

/** Two squares side by side. The right one has a hole, and the outline of a node that is gone lies far off. */
function mapAt(west, geographic) {
  const east = west + 4 > 179 ? west - 356 : west + 4;
  const rings = [
    box(west, -2, west + 4, 2),
    box(east, -2, east + 4, 2),
    box(east + 3, -1, east + 3.5, 1),
    box(9, 9, 10, 10),
  ];
  const network = {
    ids: ['left', 'right'],
    graph: graphFromEnds(2, [0, 1]),
    coordinates: { x: Float64Array.of(west + 2, east + 2), y: Float64Array.of(0, 0), geographic },
    geometry: {
      areas: {
        owners: ['left', 'right', 'right', 'gone'],
        starts: Int32Array.of(0, 10, 20, 30, 40),
        points: Float64Array.from(rings.flat()),
      },
    },
  };
  return drawingOf(network, layoutNetwork(network));
}

describe.each([
  ['on a plane', mapAt(100, false)],
  ['across the date line', mapAt(176, true)],
])('areas %s', (_, drawing) => {
  const camera = { scale: 8, x: 4, y: 4, width: 16, height: 8 };
  const colouring = { kind: 'categories', title: 'Side', names: ['a', 'b'], values: [0, 1] } as const;
  const paint = paintDrawing(drawing, printTheme, colouring);
  const expectedAt = (x, y) => (x === 14 && y >= 2 && y < 6 ? undefined : Number(x >= 8));

  test('lie around their nodes', () => {
    expect(extentOf(drawing)).toEqual({ left: -0.5, top: -0.5, right: 1.5, bottom: 0.5 });
  });

  test('colour, and are found at, just the pixels inside them', () => {
    const pixels = new Uint8ClampedArray(4 * 16 * 8);
    rasterNodes(pixels, drawing, camera, { ...paint, radius: 3 });
    for (let at = 0; at < 16 * 8; at++) {
      const [x, y] = [at % 16, at >> 4];
      const colour = `#${Buffer.from(pixels.slice(4 * at, 4 * at + 3)).toString('hex')}`;
      expect(colour).toBe(printTheme.categories[expectedAt(x, y)] ?? '#000000');
      expect(areaAt(drawing.outlines, camera, { x: x + 0.5, y: y + 0.5 })).toBe(expectedAt(x, y));
    }
  });

  test('are one path each in a picture', () => {
    expect(graphShapes({ drawing, camera, radius: 3 }, paint)).toMatchObject([
      { d: 'M0.0 8.0L8.0 8.0L8.0 0.0L0.0 0.0z', fill: printTheme.categories[0] },
      { d: expect.stringMatching(/^M[^M]+M[^M]+$/), fill: printTheme.categories[1] },
    ]);
  });
});
