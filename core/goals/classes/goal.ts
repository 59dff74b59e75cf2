import type { ClassCheck } from '../../inference/checks';
import { formatPercent } from '../../numbers';
import type { Goal } from '../goal';

export const classes: Goal = {
  title: 'Sort nodes into classes',
  shortTitle: 'Sort into classes',
  numeric: false,
  search: false,
  score: {
    title: 'Accuracy',
    unit: 'right',
    scale: 'share',
    format: (accuracy) => `${(100 * accuracy).toFixed(1)}%`,
    describe: (accuracy) => `gets ${accuracy} of the other nodes right`,
  },
  likeness: 'be of the same class',
  adaptation:
    'These picks spread over the network before any answer is known. While you label, the queue adapts to your answers.',
  describeCheck: ({ accuracy, trivialAccuracy }: Omit<ClassCheck, 'suspects'>) =>
    `${formatPercent(accuracy)} are predicted right; guessing the commonest class gets ${formatPercent(trivialAccuracy)}`,
  describeChange: (share) => `changed the class of ${formatPercent(share)} of the nodes`,
  heading: () => 'Sorting the nodes into classes',
  purpose: () => 'to tell the most about the classes of the nodes that go unchecked',
};
