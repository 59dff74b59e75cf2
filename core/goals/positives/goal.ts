import { formatCount } from '../../numbers';
import { classes } from '../classes/goal';
import type { Goal } from '../goal';

export const positives: Goal = {
  ...classes,
  title: 'Find as many positives as I can',
  shortTitle: 'Find positives',
  search: true,
  score: {
    title: 'Positives found',
    unit: 'found',
    scale: 'count',
    format: (found) => found.toLocaleString('en-US', { maximumFractionDigits: 1 }),
    describe: (found, all) => `finds ${found} of the ${formatCount(all, 'positive')}`,
  },
  adaptation: 'This is where to look first. While you label, the queue follows up each positive that you find.',
  heading: (positive) => `The search for ${positive ? `the class ${positive}` : 'positives'}`,
  purpose: (positive) =>
    `to turn up as many ${positive ? `members of the class ${positive}` : 'positives'} as possible`,
};
