import fc from 'fast-check';
import { expect, test } from 'vitest';
import { tabledExp } from '../../../core/linalg/tabled-exp';

test('the tabled exponential agrees with the standard one, within its table and beyond', () => {
  fc.assert(
    fc.property(fc.integer({ min: -7e7, max: 7e7 }), (millionths) => {
      expect(Math.abs(tabledExp(millionths / 1e6) / Math.exp(millionths / 1e6) - 1)).toBeLessThan(1e-13);
    }),
  );
});
