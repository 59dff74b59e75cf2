import { studentQuantile } from '../linalg/distributions';
import { dot, sum } from '../linalg/vectors';
import { judge, MOST_SUSPECTS, summarise, type ValueCheck } from './checks';
import type { Reading, ValueFit } from './value-fit';
import type { ValueSolution } from './value-solution';

/** A reading's scale is judged from the others, which takes a few of them. */
const LEAST_FREEDOM_FOR_SUSPECTS = 5;
/** The share of faultless data sets, of any size, in which some reading is called suspect. */
const FALSE_ALARMS = 0.05;

/**
 * Leave-one-out cross-validation in closed form: the left-out residual is the plain one over 1 − leverage, and has the
 * reading's own variance over the same. The verdict is reached on the model's scale, and errors are in the data's unit.
 */
export function checkValues(
  { scale, offset, unit, learnt }: ValueFit,
  solution: ValueSolution,
  readings: readonly Reading[],
  isTestable: (at: number) => boolean,
): ValueCheck {
  const { scores, design, residuals, noises, leverages, misfit, degreesOfFreedom: freedom } = solution;
  const values = Float64Array.from(readings, ({ value }) => value);
  const guesser = (all: Float64Array): ((out: number) => number) => {
    const [squares, products] = [dot(design, design), dot(design, all)];
    return (out) => (design[out] * (products - design[out] * all[out])) / (squares - design[out] ** 2) || 0;
  };
  const [guessScore, guessValue] = [guesser(scores), guesser(values)];
  const maySuspect = learnt && freedom >= LEAST_FREEDOM_FOR_SUSPECTS;
  const alarm = maySuspect ? studentQuantile(1 - FALSE_ALARMS / (2 * readings.length), freedom - 1) : Infinity;

  const tests = leverages.flatMap((leverage, at) => {
    const unexplained = 1 - (leverage ?? 1);
    if (!(unexplained > 1e-11) || freedom < 1 || !isTestable(at)) return [];
    const residual = residuals[at] / unexplained;
    const ownMisfit = (residual ** 2 * unexplained) / noises[at];
    const deviations = Math.sqrt((ownMisfit * (freedom - 1)) / Math.max(misfit - ownMisfit, 1e-6 * misfit));
    const predicted = scale.back(offset * design[at] + unit * (scores[at] - residual));
    return { reading: at, value: values[at], predicted, deviations, residual };
  });
  const verdict = judge(
    tests.map(({ residual }) => residual ** 2),
    tests.map(({ reading }) => (scores[reading] - guessScore(reading)) ** 2),
  );
  // In a unit of the data's size, since the squares of huge readings would overflow.
  const size = Math.abs(scale.back(offset)) + unit;
  const rootMeanSquare = (errors: number[]): number =>
    size * Math.sqrt(sum(errors.map((error) => (error / size) ** 2)) / Math.max(1, errors.length));
  return {
    count: tests.length,
    error: rootMeanSquare(tests.map(({ value, predicted }) => value - predicted)),
    trivialError: rootMeanSquare(tests.map(({ value, reading }) => value - guessValue(reading))),
    verdict,
    summary: summarise(verdict, 'values'),
    suspects: tests
      .filter(({ deviations }) => deviations > alarm)
      .sort((a, b) => b.deviations - a.deviations)
      .slice(0, MOST_SUSPECTS),
  };
}
