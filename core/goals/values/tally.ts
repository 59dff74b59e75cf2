import type { ValueResult } from '../estimates';
import type { MakeTally, Quantity } from '../tally';

/** The sum, from which the mean follows, and the number of nodes above the limit. */
export const valueTally: MakeTally = ({ above }, estimates) => {
  const { expected, chanceAbove, deviation, used, scaleKnown, levelKnown } = estimates as ValueResult;
  const opined = used > 0 && scaleKnown && levelKnown;
  const quantities: Quantity[] = [{ key: 'sum', kind: 'sum', valueOf: Number }];
  if (above !== undefined) {
    quantities.push({ key: `above ${above}`, kind: 'count', valueOf: (answer) => Number(Number(answer) > above) });
  }
  return {
    quantities,
    exhaustive: false,
    opined,
    expect(node, give) {
      give(0, expected[node]);
      if (chanceAbove) give(1, chanceAbove[node]);
    },
    deviations: opined ? deviation : undefined,
    outcomeOf: Number,
  };
};
