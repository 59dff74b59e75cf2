import { classTally } from '../classes/tally';
import type { MakeTally } from '../tally';

/** The number of positives. All other classes are one to a search, whatever their names. */
export const positiveTally: MakeTally = (asked, estimates) => {
  const all = classTally(asked, estimates);
  const positive = all.quantities.findIndex(({ key }) => key === asked.positiveClass);
  if (positive < 0) return all;
  return {
    quantities: [all.quantities[positive]],
    exhaustive: false,
    opined: all.opined,
    expect: (node, give) => all.expect(node, (label, chance) => label === positive && give(0, chance)),
    outcomeOf: (label) => String(label === asked.positiveClass),
  };
};
