import type { ModelSelector } from '../../../attachment/model-selector';
import { CONSTANT_NOTE } from '../../../attachment/forecaster';
import { methods, predictorTitle } from '../../../attachment/methods';
import type { MethodScore } from '../../../attachment/results';

/** Names the default, and says plainly whether it beat the mean and the median. `results` start with those three. */
export function verdictOn({ choice, rules, fits }: ModelSelector, results: readonly MethodScore[]): string {
  const { metric } = rules;
  const plain = choice.method === 'mean' || choice.method === 'median';
  const sentences = [
    plain
      ? `No model beat the plain ${choice.method} in validation, so that is the default.`
      : `Validation chose "${predictorTitle(choice)}" as the default.`,
  ];
  if (results.length === 0) sentences.push('There are no test arrivals to score it on.');
  else {
    const [own, mean, median] = results.map((result) => result[metric]);
    const gain = Math.round(100 * (1 - own / Math.min(mean, median)));
    const [ownText, meanText, medianText] = [own, mean, median].map((error) => Number(error.toPrecision(3)));
    sentences.push(
      `On the test arrivals its ${metric.toUpperCase()} is ${ownText}, against ${meanText} for the plain mean and ${medianText} for the plain median.`,
    );
    if (!plain)
      sentences.push(gain >= 1 ? `That is ${gain}% below the better of them.` : 'It does not beat them there.');
  }
  if (fits.size === 0) sentences.push(CONSTANT_NOTE);
  else if (methods[choice.method].constant)
    sentences.push('It predicts one constant, whatever is known of a newcomer.');
  return sentences.join(' ');
}
