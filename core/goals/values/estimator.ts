import { analyseValues, inferValues, type Reading } from '../../inference/values';
import type { Estimator, Observed } from '../estimator';
import { formatNumber, formatPercent } from '../../numbers';

const readingsOf = (answers: readonly Observed[]): Reading[] =>
  answers.map(({ row, label, noise }) => ({ row, value: label, noise }));

export const valueEstimator: Estimator = {
  estimate(model, { answers, above }, monitor) {
    const estimates = inferValues(model, readingsOf(answers), monitor, above);
    const suspects = estimates.check.suspects.map(({ reading, value, predicted, deviations }) => {
      const { id, measurement } = answers[reading];
      return { id, measurement, label: value, predicted, strength: Math.abs(deviations) };
    });
    return { ...estimates, kind: 'values', check: { ...estimates.check, suspects } };
  },

  attribute(model, { answers }, _, monitor) {
    const { fit, solution } = analyseValues(model, readingsOf(answers), monitor);
    if (!fit.learnt) return undefined;
    return {
      ...fit,
      rows: answers.map(({ row }) => row),
      coefficients: solution.residuals.map((residual, at) => (fit.unit * residual) / solution.noises[at]),
      describe: (effect) =>
        `${effect > 0 ? 'up' : 'down'} by ${fit.scale.logarithmic ? formatPercent(Math.abs(Math.expm1(effect))) : formatNumber(Math.abs(effect), 2)}`,
    };
  },

  /** The root mean square change, in the data's unit, over the nodes that now have evidence. */
  change(before, after) {
    let [squares, count] = [0, 0];
    for (let node = 0; node < after.predicted.length; node++) {
      if (!after.evidence[node]) continue;
      squares += (after.predicted[node] - before.predicted[node]) ** 2;
      count++;
    }
    return Math.sqrt(squares / Math.max(1, count));
  },
};
