import fc from 'fast-check';
import { expect, test } from 'vitest';
import { indicesOfLargest, sumOfLargest } from '../../../core/linalg/largest';

test('the largest values are those that sorting finds', () => {
  const values = fc.array(fc.oneof(fc.integer({ min: -5, max: 40 }), fc.constant(-Infinity)), {
    maxLength: 3000,
    size: 'max',
  });
  fc.assert(
    fc.property(values, fc.oneof(fc.nat(3), fc.nat(30)), (list, count) => {
      const sorted = [...list.keys()]
        .filter((i) => list[i] > -Infinity)
        .sort((a, b) => list[b] - list[a])
        .slice(0, count);
      expect(indicesOfLargest(Float64Array.from(list), count)).toEqual(sorted);
      const total = sorted.reduce((sum, i) => sum + Math.max(list[i], 0), 0);
      expect(sumOfLargest(Float64Array.from(list), count, new Float64Array(list.length))).toBe(total);
    }),
  );
});
