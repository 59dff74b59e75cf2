import type { ValueCheck } from '../../inference/checks';
import { formatNumber, withUnit } from '../../numbers';
import type { Goal } from '../goal';

export const values: Goal = {
  title: 'Estimate values everywhere',
  shortTitle: 'Estimate values',
  numeric: true,
  search: false,
  score: {
    title: 'Error (RMSE)',
    unit: 'RMSE',
    scale: 'error',
    format: (error) => formatNumber(error, 4),
    describe: (error) => `estimates the other nodes with an error (RMSE) of ${error}`,
  },
  likeness: 'have similar values',
  adaptation: 'These picks are made before their answers are known. While you label, the queue adapts to your answers.',
  describeCheck: ({ error, trivialError }: Omit<ValueCheck, 'suspects'>, unit?: string) =>
    `the error is ${withUnit(formatNumber(error), unit)} (root mean square); guessing the mean gives ${withUnit(formatNumber(trivialError), unit)}`,
  describeChange: (amount, unit) => `moved the estimates by ${withUnit(formatNumber(amount), unit)} (root mean square)`,
  heading: () => 'Where to measure, and what to infer',
  purpose: () => 'to leave the least uncertainty about the values of all nodes, checked or not',
};
