import { expect, test } from 'vitest';
import { sceneShapes } from '../../../../core/charts/graph/marks';
import { fittingLabels } from '../../../../core/charts/graph/labels';
import { printTheme } from '../../../../core/charts/theme';

/** Nodes at these pixels, without links. */
const stageOf = (...pixels) => ({
  drawing: {
    positions: Float32Array.from(pixels, (pixel) => pixel / 400),
    offsets: new Int32Array(pixels.length / 2 + 1),
    indices: new Int32Array(),
  },
  camera: { scale: 400, x: 0, y: 0, width: 400, height: 400 },
  radius: 3,
  theme: printTheme,
});

test('names keep clear of each other, of badges and of the edge, however wide their letters', () => {
  const labelled = (name, ...pixels) => [...fittingLabels(stageOf(...pixels), () => name).keys()];
  expect(labelled('abcde', 100, 100, 145, 100)).toEqual([0, 1]);
  expect(labelled('東京都港区', 100, 100, 145, 100)).toEqual([0]);
  expect(labelled('abcde', 100, 100, 100, 127)).toEqual([1]);
  expect(labelled('abcde', 5, 100, 200, 395)).toEqual([]);
});

test('a pick whose number would cover an earlier one is a plain dot', () => {
  const marks = [{ label: '', style: 'pick', nodes: [0, 1, 2], numbered: true }];
  const shapes = sceneShapes({ marks, selection: [] }, stageOf(100, 100, 105, 100, 200, 100));
  expect(shapes.map((shape) => shape.text ?? shape.kind)).toEqual(['circle', 'circle', '1', 'circle', '3']);
});
