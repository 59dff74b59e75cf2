import { expect, test } from 'vitest';
import { formatBetween, formatWithin } from '../../core/numbers';

test.each([
  [1013.4512, 0.23, '1,013.45'],
  [-1013.4512, 2.3, '-1,013.5'],
  [75312.4, 19000, '75,312'],
  [0.012345, 0.0021, '0.0123'],
  [0.004, 3, '0.004'],
  [0, 3, '0'],
  [12.3456789, 0, '12.3457'],
])('%f ± %f is written %s', (value, margin, text) => expect(formatWithin(value, margin)).toBe(text));

test('the values of a narrow range keep the digits that tell them apart', () => {
  expect([1012.913, 1013.874].map(formatBetween(1012.913, 1013.874))).toEqual(['1,012.91', '1,013.87']);
  expect([0.12345, 140.26].map(formatBetween(0, 1500))).toEqual(['0.123', '140']);
  expect(formatBetween(2.5, 2.5)(2.5)).toBe('2.50');
});
