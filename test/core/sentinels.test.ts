import { expect, test } from 'vitest';
import { createRandom, randomNormal } from '../../core/random';
import { findSentinels } from '../../core/sentinels';

const spread = (low, high, length = 50) => Array.from({ length }, (_, k) => low + ((high - low) * k) / (length - 1));
const found = (values, accepted?) => [...findSentinels(values, accepted)].sort((a, b) => a - b);

test.each([
  ['temperatures', spread(15, 25), [-9999]],
  ['temperatures', spread(15, 25), [-Number.MAX_VALUE, -9999, -999.9, -99, 999.9, 9999, 1e20, 3.4028235e38, 1.797e308]],
  ['heights', spread(-50, 4000), [-32768, -9999, 65535]],
  ['incomes', spread(20_000, 130_000), [-999, 9999999]],
  ['years', spread(1990, 2020, 31), [9999]],
  ['ratings', spread(-10, 10), [99]],
  ['masses', spread(1e22, 1e30), [1.797e308]],
  ['nothing else', [], [-9999, 1.797e308]],
])('among %s, finds each sentinel however often it comes', (_, readings, sentinels) => {
  const repeated = Array.from({ length: 200 }, () => sentinels).flat();
  expect(found([...readings, NaN, ...sentinels])).toEqual(sentinels);
  expect(found([...repeated, ...readings])).toEqual(sentinels);
});

test.each([
  ['prices', [...spread(100, 600), 99, 999]],
  ['pressures', [...spread(1000, 1020), 999.9]],
  ['signal strengths', [...spread(-60, -40), -99]],
  ['balances', [...spread(-9000, 9000), -9999, 9999]],
  ['p-values', [1e-300, 1e-200, 1e-50, 0.5]],
  ['turnovers', [1, ...spread(2e9, 9e9)]],
  ['damages', [0, 0, 0, 0, 3e9]],
  ['readings in a tiny unit', spread(1e200, 3e200)],
  ['too few to tell', [1, 999]],
])('leaves %s alone', (_, readings) => {
  expect(found(readings)).toEqual([]);
});

test('earlier readings set the scale, and one that was accepted stays so', () => {
  expect(found([9999])).toEqual([]);
  expect(found([9999], spread(15, 25))).toEqual([9999]);
  expect(found([9999, -9999], [...spread(15, 25), 9999, -9999])).toEqual([]);
});

test('heavy-tailed counts are next to never taken for sentinels', () => {
  const random = createRandom(0);
  const columns = Array.from({ length: 3000 }, (_, k) =>
    Array.from({ length: 30 }, () => Math.round(Math.exp((k % 7) + 2 * randomNormal(random)))),
  );
  expect(columns.filter((column) => found(column).length > 0).length).toBeLessThanOrEqual(2);
});
