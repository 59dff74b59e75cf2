import type { ClassResult } from '../estimates';
import type { MakeTally } from '../tally';

/** The number of nodes in each class. */
export const classTally: MakeTally = (_, estimates) => {
  const { classes, ranking, used } = estimates as ClassResult;
  return {
    quantities: classes.map((key) => ({
      key,
      kind: 'count',
      valueOf: (answer) => Number(answer === key),
    })),
    exhaustive: true,
    opined: used > 0,
    expect(node, give) {
      for (let at = node * ranking.width; at < (node + 1) * ranking.width; at++) {
        if (ranking.probabilities[at] > 0) give(ranking.classes[at], ranking.probabilities[at]);
      }
    },
    outcomeOf: String,
  };
};
