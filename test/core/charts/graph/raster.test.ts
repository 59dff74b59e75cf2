import { expect, test } from 'vitest';
import { highlighted, paintNodes } from '../../../../core/charts/graph/paint';
import { rasterEdges, rasterNodes } from '../../../../core/charts/graph/raster';
import { lightTheme as theme } from '../../../../core/charts/theme';
import { graphFromEnds } from '../../../../core/graph/generators';

const coloursOf = ({ palette, shades }) => Array.from(shades, (shade) => palette[shade]);

test('classes get the colours of their legend, and nodes without one are named', () => {
  const paint = paintNodes(3, theme, {
    kind: 'categories',
    title: 'Side',
    names: ['a', 'b'],
    values: [1, -1, 0],
    missing: 'No evidence',
  });
  const legend = new Map(paint.legend.swatches.map(({ colour, name }) => [colour, name]));
  expect(coloursOf(paint).map((colour) => legend.get(colour))).toEqual(['b', 'No evidence', 'a']);
});

test('a scale runs from the least value to the greatest, and a highlight keeps only its own colours', () => {
  const paint = paintNodes(3, theme, { kind: 'scale', title: 'Heat', values: [7, NaN, -2] });
  expect(coloursOf(paint)).toEqual([theme.sequential.at(-1), theme.missing, theme.sequential[0]]);
  expect(paint.legend.ramp).toMatchObject({ low: '-2', high: '7' });
  const lit = coloursOf(highlighted(paint, theme, [2]));
  expect(lit.map((colour, node) => colour === coloursOf(paint)[node])).toEqual([false, false, true]);
});

test('where nothing colours the graph, a pile of nodes is darker than a lone one', () => {
  const pixels = new Uint8ClampedArray(4 * 20 * 10);
  const positions = Float32Array.of(5, 5, 15, 5, 15, 5, 15, 5, 15, 5);
  rasterNodes(
    pixels,
    { positions },
    { scale: 1, x: 0, y: 0, width: 20, height: 10 },
    { ...paintNodes(5, theme), radius: 2 },
  );
  expect(pixels[4 * (5 * 20 + 15)]).toBeLessThan(pixels[4 * (5 * 20 + 5)] - 30);
});

test('a node with a value is not hidden by one without', () => {
  const pixels = new Uint8ClampedArray(4 * 10 * 10);
  const paint = paintNodes(2, theme, { kind: 'categories', title: 'Side', names: ['a'], values: [0, -1] });
  rasterNodes(
    pixels,
    { positions: Float32Array.of(5, 5, 5, 5) },
    { scale: 1, x: 0, y: 0, width: 10, height: 10 },
    { ...paint, radius: 2 },
  );
  expect(`#${Buffer.from(pixels.slice(4 * 55, 4 * 55 + 3)).toString('hex')}`).toBe(theme.categories[0]);
});

test('an edge with both ends out of view is clipped to the pixels that it crosses', () => {
  const drawing = { ...graphFromEnds(2, [0, 1]), positions: Float32Array.of(0, 0, 1, 0) };
  const pixels = rasterEdges(drawing, { scale: 1000, x: -500, y: 3.5, width: 10, height: 8 }, '#000000');
  const inked = [...Array(80).keys()].filter((at) => pixels[4 * at + 3] > 0);
  expect(new Set(inked.map((at) => Math.floor(at / 10)))).toEqual(new Set([3]));
  expect(inked.length).toBeGreaterThanOrEqual(7);
});
