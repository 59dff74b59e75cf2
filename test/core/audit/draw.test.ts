import { expect, test } from 'vitest';
import { drawSample, oddsFrom } from '../../../core/audit/draw';
import { createRandom } from '../../../core/random';

test('with equal odds, each node is as likely as any other to be drawn, and to be drawn first', () => {
  const random = createRandom(0);
  const [drawn, first] = [Array(5).fill(0), Array(5).fill(0)];
  for (let run = 0; run < 5000; run++) {
    const sample = drawSample(new Float64Array(5).fill(1), 2, random);
    first[sample[0]]++;
    for (const node of new Set(sample)) drawn[node]++;
  }
  drawn.forEach((count) => expect(Math.abs(count - 2000)).toBeLessThan(120));
  first.forEach((count) => expect(Math.abs(count - 1000)).toBeLessThan(100));
  expect(drawSample(new Float64Array(3).fill(1), 99, random).sort()).toEqual([0, 1, 2]);
});

test('a node that the model is sure of can still be drawn, and useless deviations give equal odds', () => {
  expect([...oddsFrom(Float64Array.of(0, 2))]).toEqual([0.2, 1.8]);
  for (const useless of [0, NaN, Infinity]) expect([...oddsFrom(Float64Array.of(0, useless))]).toEqual([1, 1]);
});
