import { expect, test } from 'vitest';
import { roughDuration } from '../../../core/wording';
import { TimeLeft } from '../../../main/worker/time-left';

test('announced work over a minute is told at once, and the forecast follows the true pace', () => {
  const timeLeft = new TimeLeft(1);
  timeLeft.expect(
    [
      ['first', 100],
      ['second', 300],
    ],
    10,
  );
  expect(timeLeft.update('first', 0, 10)).toBe(400);
  // At half the speed, 250 of the 400 seconds take 500, and the other 150 take 300.
  expect(Math.abs(timeLeft.update('second', 0.5, 510) - 300)).toBeLessThan(5);
  expect(timeLeft.update('second', 0.99, 804)).toBeLessThan(10);
});

test('short work says nothing, and long work that was not announced is seen from its pace', () => {
  const timeLeft = new TimeLeft(1);
  timeLeft.expect([['first', 20]], 0);
  expect(timeLeft.update('first', 0.5, 10)).toBeUndefined();
  expect(timeLeft.update('other', 0, 20)).toBeUndefined();
  expect(timeLeft.update('other', 0.05, 30)).toBeCloseTo(190);
});

test('a stage that starts again is timed from its new start', () => {
  const timeLeft = new TimeLeft(1);
  timeLeft.update('factoring', 0.01, 0);
  timeLeft.update('factoring', 0.9, 4);
  expect(timeLeft.update('factoring', 0.02, 10)).toBeUndefined();
});

test('durations are rounded as a person would', () => {
  expect([20, 70, 170, 1900, 9000].map(roughDuration)).toEqual([
    'under a minute',
    'about a minute',
    'about 3 minutes',
    'about 30 minutes',
    'about 3 hours',
  ]);
});
