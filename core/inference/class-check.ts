import { rollup } from 'd3-array';
import { rowAt, type Dense } from '../linalg/dense';
import { argmax } from '../linalg/largest';
import { mean } from '../linalg/statistics';
import { judge, MOST_SUSPECTS, summarise, type ClassCheck } from './checks';
import type { Label } from './class-analysis';

/** A label looks wrong when the others give one other class at least this probability. Slips are rare, so it is high. */
const SUSPECT_PROBABILITY = 0.9;

/** What the other labels say of some of the labels: a row of chances for each, and a column for each of `labelOf`. */
export interface HeldOutChances {
  readonly labels: readonly Label[];
  readonly chances: Dense;
  readonly labelOf: readonly number[];
}

/** Cross-validation beside guessing the commonest class. */
export function checkClasses(
  { labels, chances, labelOf }: HeldOutChances,
  all: readonly Label[],
  isTestable: (node: number) => boolean,
): ClassCheck {
  const counts = rollup(
    all,
    ({ length }) => length,
    ({ label }) => label,
  );
  // Left out in earnest, the commonest class would lose every tie, and the model would look the better for it.
  const commonest = labelOf[argmax(Float64Array.from(labelOf, (label) => counts.get(label) ?? 0))];
  const tests = labels
    .map((given, row) => {
      const best = argmax(rowAt(chances, row));
      return { ...given, predicted: labelOf[best], probability: rowAt(chances, row)[best] };
    })
    .filter(({ node }) => isTestable(node));
  const misses = (some: typeof tests): number[] => some.map(({ label, predicted }) => Number(predicted !== label));
  const trivialMisses = (some: typeof tests): number[] => some.map(({ label }) => Number(commonest !== label));
  // Nothing could foretell the only label of a class, so it is no evidence against the model.
  const foreseeable = tests.filter(({ label }) => counts.get(label)! > 1);
  const verdict = judge(misses(foreseeable), trivialMisses(foreseeable));
  const suspects = foreseeable
    .filter(({ label, predicted, probability }) => predicted !== label && probability >= SUSPECT_PROBABILITY)
    .sort((a, b) => b.probability - a.probability);
  return {
    count: tests.length,
    accuracy: 1 - mean(misses(tests)) || 0,
    trivialAccuracy: 1 - mean(trivialMisses(tests)) || 0,
    verdict,
    summary: summarise(verdict, 'labels'),
    suspects: verdict === 'not-predictive' ? [] : suspects.slice(0, MOST_SUSPECTS),
  };
}
