import { expect, test } from 'vitest';
import { comparisonCurves } from '../../../../core/charts/comparison-curves';
import { lightTheme } from '../../../../core/charts/theme';
import { goals } from '../../../../core/goals';
import { savingOver } from '../../../../core/workflows/evaluate/summarize';
import { describeComparison, methodColumns, ranked } from '../../../../core/workflows/evaluate/wording';

const method = (title, role, score, { spread = 0, checks = 50, ...rest } = {}) => ({
  ...{ title, role, draws: spread ? 10 : 1, ...rest },
  points: [{ budget: 50, score, spread, checks }],
});
const comparison = (...methods) => ({ goal: 'values', budgets: [50], methods });

test('a loss is said to be one, with its doubt and the coverage', () => {
  const sonde = method('Sonde', 'default', 8, { coverage: 0.39 });
  const lost = comparison(sonde, method('Random', 'baseline', 4, { spread: 0.5 }), method('Degree', 'rival', 6));
  expect(ranked(lost).map(({ title }) => title)).toEqual(['Random', 'Degree', 'Sonde']);
  expect(describeComparison(lost)).toMatch(
    /^Random wins, with 4 against 8 for Sonde, which is number 3 of 3\. The lead is clear.* hold 39% of/,
  );
  expect(describeComparison(comparison(sonde, method('Random', 'baseline', 9, { spread: 1 })))).toMatch(
    /^Sonde wins.* may be luck/,
  );
});

test('a spread from three draws makes no lead clear that one from ten does', () => {
  const against = (draws) =>
    describeComparison(
      comparison(method('Sonde', 'default', 6), method('Random', 'baseline', 9, { spread: 1, draws })),
    );
  expect(against(10)).toContain('The lead is clear');
  expect(against(3)).toContain('The lead may be luck');
});

test('under a cap, the checks that were made are plotted, and none are called saved', () => {
  const [sonde, random] = [
    method('Sonde', 'default', 3, { checks: 9 }),
    method('Random', 'baseline', 4, { spread: 0.2, checks: 5 }),
  ];
  expect(savingOver('values', sonde.points, random.points)).toBeUndefined();
  expect(methodColumns(comparison(sonde, random)).map(({ title }) => title)).toEqual([
    'Error (RMSE)',
    'Between draws',
    'Checks made',
  ]);
  expect(comparisonCurves([sonde, random], goals.values.score, lightTheme).series[0].data).toEqual([[9, 3]]);
});
