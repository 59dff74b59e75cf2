import type { ValueCheck } from '../../inference/checks';
import { formatNumber } from '../../numbers';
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
  describeCheck: ({ error, trivialError }: Omit<ValueCheck, 'suspects'>) =>
    `the error is ${formatNumber(error)} (root mean square); guessing the mean gives ${formatNumber(trivialError)}`,
  describeChange: (amount) => `moved the estimates by ${formatNumber(amount)} (root mean square)`,
  heading: () => 'Where to measure, and what to infer',
  purpose: () => 'to leave the least uncertainty about the values of all nodes, checked or not',
};
