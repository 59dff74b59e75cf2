import { expect, test } from 'vitest';
import { gridGraph } from '../../../core/graph/generators';
import { layoutNetwork } from '../../../core/graph/layout/layout';
import { scaleBarOf } from '../../../core/report/scale-bar';

const barFor = (coordinates) => scaleBarOf(coordinates, layoutNetwork({ graph: gridGraph(3, 1), coordinates }), 0.3);

test('the bar has a round length, in kilometres on the globe and else in the columns’ own units', () => {
  const globe = barFor({ x: Float64Array.of(5, 5.1, 5), y: Float64Array.of(50, 51, 52), geographic: true })!;
  expect(globe.label).toBe('50 km');
  expect(globe.length).toBeCloseTo(50 / 222.39, 4);

  const plane = { x: Float64Array.of(0, 800, 400), y: Float64Array.of(0, 100, 200), geographic: false };
  expect(barFor({ ...plane, columns: ['east', 'north'] })).toEqual({
    length: 0.25,
    label: '200 units of east and north',
  });
  expect(barFor({ ...plane, x: Float64Array.of(0, NaN, NaN), y: Float64Array.of(0, NaN, NaN) })).toBeUndefined();
});
