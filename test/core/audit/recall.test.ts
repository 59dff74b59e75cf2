import { expect, test } from 'vitest';
import { fewestThatMiss, levelFor, pValue, testRecall } from '../../../core/audit/recall';
import { createRandom, shuffle } from '../../../core/random';

const screening = (hits, checks, nodes) => ({
  batches: Array.from({ length: checks }, (_, at) => ({ checks: 1, hits: Number(hits.includes(at)) })),
  found: hits.length,
  unchecked: nodes - checks,
});
const early = [0, 1, 2, 4, 5, 7, 9, 12, 16, 23, 31, 48, 77];

// From SciPy's hypergeometric distribution over every run, as the authors' buscarpy defines the test.
test.each([
  [early, 400, 1000, 0.95, 0.6507592190889371],
  [[...early, 240, 390], 700, 1000, 0.8, 0.05828851207783653],
  [[...Array.from({ length: 60 }, (_, at) => 2 * at), 150, 210, 330, 520], 900, 1500, 0.95, 0.14053602317785702],
])('the p-value is that of Callaghan and Müller-Hansen (%#)', (hits, checks, nodes, recall, expected) => {
  expect(pValue(screening(hits, checks, nodes), fewestThatMiss(hits.length, recall))).toBeCloseTo(expected, 8);
});

test('the misses that are said to be needed pass the test, and one fewer do not', () => {
  const { reached, missesNeeded, leastRecall } = testRecall(screening(early, 100, 1000), 0.8, 0.95);
  expect(reached).toBe(false);
  expect(leastRecall).toBeLessThan(0.8);
  expect(testRecall(screening(early, 99 + missesNeeded, 1000), 0.8, 0.95).reached).toBe(false);
  const passed = testRecall(screening(early, 100 + missesNeeded, 1000), 0.8, 0.95);
  expect(passed).toMatchObject({ reached: true, missesNeeded: 0 });
  expect(passed.leastRecall).toBeGreaterThanOrEqual(0.8);
});

test('with nothing unchecked recall is whole, and with no check nothing is ruled out', () => {
  expect(testRecall(screening(early, 100, 100), 0.99, 0.99)).toMatchObject({ reached: true, leastRecall: 1 });
  expect(testRecall({ batches: [], found: 5, unchecked: 50 }, 0.95, 0.95)).toMatchObject({ mostUnfound: 50 });
});

test.each([
  [10, 0.95],
  [30, 0.95],
  [100, 0.8],
  [200, 0.95],
])(
  'a search no better than chance for %i positives seldom stops short of %f, however often it looks',
  (all, recall) => {
    const random = createRandom(all);
    const runs = 400;
    let [short, shortUncorrected] = [0, 0];
    for (let run = 0; run < runs; run++) {
      const order = shuffle(new Uint8Array(3000).fill(1, 0, all), random);
      const batches = [{ checks: 0, hits: 0 }];
      let [found, stopped, stoppedUncorrected] = [0, false, false];
      for (let at = 0; found < recall * all; at++) {
        if (!order[at]) {
          batches.at(-1).checks++;
          continue;
        }
        // The test is strongest just before a hit, and far from the end it has no chance.
        const tooMany = fewestThatMiss(found, recall);
        const p = all - found > 3 * tooMany + 4 ? 1 : pValue({ batches, found, unchecked: 3000 - at }, tooMany);
        stopped ||= p <= levelFor(tooMany, 0.95);
        stoppedUncorrected ||= p <= 0.05;
        batches.push({ checks: 1, hits: 1 }, { checks: 0, hits: 0 });
        found++;
      }
      short += stopped;
      shortUncorrected += stoppedUncorrected;
    }
    expect(short / runs).toBeLessThanOrEqual(0.055);
    if (all >= 100) expect(shortUncorrected / runs).toBeGreaterThan(0.12);
  },
);
