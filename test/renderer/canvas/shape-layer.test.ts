import fc from 'fast-check';
import { expect, test } from 'vitest';
import type { Shape } from '../../../core/charts/graph/shapes';
import { changedCircles } from '../../../renderer/canvas/shape-layer';

const ring = (x: number): Shape => ({ kind: 'circle', x, y: 0, radius: 3, stroke: 'black' });

test('one more ring among a thousand, and a moved one, are all that is painted again', () => {
  const answered = Array.from({ length: 1000 }, (_, at) => ring(at));
  const changed = changedCircles([...answered, ring(-1)], [ring(1000), ...answered, ring(-2)]);
  expect(changed!.map(({ x }) => x)).toEqual([1000, -1, -2]);
  expect(changedCircles(answered, [...answered, { kind: 'path', d: 'M0 0h9' }])).toBeUndefined();
});

test('what is not painted again is the same in both lists, and in the same order', () => {
  const places = fc.uniqueArray(fc.nat(14));
  fc.assert(
    fc.property(places, places, (before, after) => {
      const changed = changedCircles(before.map(ring), after.map(ring))?.map(({ x }) => x);
      fc.pre(changed !== undefined);
      const kept = (list: number[]) => list.filter((x) => !changed.includes(x));
      expect(kept(after)).toEqual(kept(before));
    }),
  );
});
