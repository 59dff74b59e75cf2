import { expect, test } from 'vitest';
import { median } from '../../../core/linalg/statistics';
import { createRandom } from '../../../core/random';

test.each([1, 2, 1000, 1001, 1002, 5000])('the median of %d numbers is the middle of them sorted', (length) => {
  const random = createRandom(length);
  for (const draw of [random, () => Math.floor(3 * random())]) {
    const values = Float64Array.from({ length }, draw);
    const before = values.slice();
    const sorted = values.toSorted();
    expect(median(values)).toBeCloseTo((sorted[(length - 1) >> 1] + sorted[length >> 1]) / 2, 14);
    expect(values).toEqual(before);
  }
});
