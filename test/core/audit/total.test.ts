import hypergeometric from '@stdlib/stats-base-dists-hypergeometric-cdf';
import { describe, expect, test } from 'vitest';
import { oddsFrom } from '../../../core/audit/draw';
import { marginAfter, precisionExpected, precisionReached, sizeFor } from '../../../core/audit/precision';
import { estimateCount, estimateSum } from '../../../core/audit/total';
import { sum } from '../../../core/linalg/vectors';
import { createRandom, randomNormal } from '../../../core/random';
import { sampleOf, tryOut } from './support';

const many = (length, make) => Array.from({ length }, (_, at) => make(at));
const plainCount = (hits, size, population) =>
  estimateCount([
    {
      draws: many(size, (at) => ({ value: Number(at < hits), expected: 0, odds: 1 })),
      population,
      expected: { total: 0, highest: 0 },
      known: 0,
    },
  ]);

describe('a count', () => {
  test.each([
    [4000, 30],
    [4000, 100],
    [200, 100],
    [60, 54],
  ])('among %i nodes is covered by a plain sample of %i, whatever it truly is', (population, size) => {
    const intervals = many(size + 1, (hits) => plainCount(hits, size, population));
    const coverages = many(Math.min(population, 600) + 1, (truth) => {
      const atMost = (hits) => (hits < 0 ? 0 : hypergeometric(hits, population, truth, size));
      const holds = ({ lower, upper }) => Math.round(lower) <= truth && truth <= Math.round(upper);
      return sum(intervals.map((interval, hits) => (holds(interval) ? atMost(hits) - atMost(hits - 1) : 0)));
    });
    expect(Math.min(...coverages)).toBeGreaterThan(0.93);
  });

  test('follows the rule of three when none is seen, and is exact when all are', () => {
    expect(plainCount(0, 100, 1e6).upper / 1e6).toBeCloseTo(0.03, 2);
    expect(plainCount(7, 20, 20)).toEqual({ estimate: 7, lower: 7, upper: 7 });
  });

  const random = createRandom(1);
  const chances = many(2000, () => (random() < 0.3 ? 0.95 : 0.03));
  const values = chances.map((chance) => Number(random() < chance));
  test.each([
    ['good', chances, 0.7],
    ['backward', chances.map((chance) => 1 - chance), 1.1],
    ['sure and wrong', chances.map(() => Number(random() < 0.5)), 1.1],
  ])('holds under a model that is %s', (_, expected, widest) => {
    const { coverage, width } = tryOut(values, 100, () => estimateCount([sampleOf(values, expected, 100, random)]));
    expect(coverage).toBeGreaterThan(0.93);
    expect(width).toBeLessThan(widest);
  });

  test('stays with a good model when a small sample has missed the class', () => {
    const draws = many(6, () => ({ value: 0, expected: 0.02, odds: 1 }));
    const { estimate } = estimateCount([{ draws, population: 150, expected: { total: 50, highest: 0.98 }, known: 0 }]);
    expect(estimate).toBeCloseTo(47, 0);
  });

  test('from two audits in a row is as good as from one of both their sizes', () => {
    const none = values.map(() => 0);
    const twice = tryOut(values, 300, () => {
      const first = sampleOf(values, none, 200, random);
      const rest = values.filter((_, at) => !first.places.includes(at));
      const known = sum(first.draws.map(({ value }) => value));
      return estimateCount([first, { ...sampleOf(rest, none, 100, random), known }]);
    });
    expect(twice.coverage).toBeGreaterThan(0.93);
    expect(twice.width).toBeCloseTo(1.02, 1);
  });
});

describe('a sum', () => {
  const random = createRandom(2);
  const signal = many(2000, () => randomNormal(random));
  const level = signal.map((part) => 1013 + part + 0.4 * randomNormal(random));
  const skewed = signal.map((part) => Math.exp(1.8 * part + randomNormal(random)));
  const median = signal.map((part) => Math.exp(1.8 * part));
  const lopsided = oddsFrom(Float64Array.from(median));
  test.each([
    ['with a good model', level, signal.map((part) => 1013 + part), undefined, 0.65],
    ['with a model that is far off', level, signal.map((part) => -50 * part), undefined, 1.2],
    ['with odds that follow nothing', level, signal.map(() => 0), lopsided, 2.6],
    ['of skewed values, drawn by their deviations', skewed, median, lopsided, 0.75],
  ])('holds %s', (_, values, expected, odds, widest) => {
    const { coverage, width, bias } = tryOut(values, 100, () =>
      estimateSum([sampleOf(values, expected, 100, random, odds)]),
    );
    expect(coverage).toBeGreaterThan(0.93);
    expect(width).toBeLessThan(widest);
    expect(Math.abs(bias)).toBeLessThan(0.06);
  });

  test.each([5, 15])('holds with %i draws', (size) => {
    const { coverage } = tryOut(level, size, () => estimateSum([sampleOf(level, signal, size, random)]));
    expect(coverage).toBeGreaterThan(0.93);
  });

  test('has no interval from values that are all alike, unless they are all that there are', () => {
    const zeros = many(50, () => 0);
    expect(estimateSum([sampleOf(zeros, zeros, 20, random)])).toBeUndefined();
    expect(estimateSum([sampleOf(zeros, zeros, 50, random)])).toEqual({ estimate: 0, lower: 0, upper: 0 });
  });
});

test('an audit of the advised size reaches the wanted margin, and not by far', () => {
  const marginOf = (size) => {
    const { lower, upper } = plainCount(Math.round(0.3 * size), size, 3000);
    return (upper - lower) / 2 / 3000;
  };
  const before = precisionExpected(Math.sqrt(0.3 * 0.7), 3000, 3000);
  const after = precisionReached(marginOf(60), 60, 2940);
  for (const reached of [marginOf(sizeFor(before, 0.03)), marginOf(60 + sizeFor(after, 0.03))]) {
    expect(reached).toBeLessThan(0.03);
    expect(reached).toBeGreaterThan(0.025);
  }
  expect(marginAfter(after, sizeFor(after, 0.03))).toBeCloseTo(0.03, 3);
  expect(sizeFor(after, 0.5)).toBe(0);
});
