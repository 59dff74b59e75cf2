import { expect, test } from 'vitest';
import { readNumber } from '../../../renderer/ui/number-entry';

test.each([
  [' 1e-4 ', 1e-4],
  ['1,000', 1000],
  ['1 650', 1650],
  ['1,234.5', 1234.5],
  ['1.234,5', 1234.5],
  ['1.000', 1],
  ['0,05', 0.05],
  ['0,010', 0.01],
  ['$400', 400],
  ['12,50 €', 12.5],
  ['−£3', -3],
])('"%s" is %d', (text, value) => expect(readNumber(text, {})).toEqual({ value }));

test.each(['', 'ten', '1,2,3', '0x10', '4k', '1e999', '$', '5%'])('"%s" is refused', (text) => {
  expect(readNumber(text, {})).toEqual({ error: 'Enter a number.' });
});

test('a field says what it allows', () => {
  expect(readNumber('', { optional: true })).toEqual({});
  expect(readNumber('50 %', { percent: true })).toEqual({ value: 0.5 });
  expect(readNumber('0', { above: 0 }).error).toMatch(/above 0/);
  expect(readNumber('2,5', { integer: true }).error).toMatch(/whole/);
  expect(readNumber('1,500', { unambiguous: true }).error).toMatch(/1500 or 1.5/);
  expect(readNumber('1,5', { unambiguous: true })).toEqual({ value: 1.5 });
});
