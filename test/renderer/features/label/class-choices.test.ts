import { expect, test } from 'vitest';
import { choicesFor, digitKeys } from '../../../../renderer/features/label/class-choices';

test('digits are keys only while no class is numbered', () => {
  expect(digitKeys(['cat', 'dog'])).toEqual(['1', '2']);
  for (const numbered of ['1', '12', '-1', '2nd']) expect(digitKeys(['other', numbered])).toEqual([]);
});

test('Enter takes the class that was typed, and never completes it', () => {
  const names = (typed: string) => choicesFor(['cattle', 'Cat', '12', 'high risk'], typed).map(({ name }) => name);
  expect(['cat', 'catt', 'tle', '1', 'high'].map(names)).toEqual([
    ['Cat', 'cattle'],
    ['catt', 'cattle'],
    ['tle', 'cattle'],
    ['1', '12'],
    ['high', 'high risk'],
  ]);
});
