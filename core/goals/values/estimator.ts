import { inferValues } from '../../inference/values';
import type { Estimator } from '../estimator';

export const valueEstimator: Estimator = {
  estimate(model, { answers }, monitor) {
    const readings = answers.map(({ row, label, noise }) => ({ row, value: label, noise }));
    const estimates = inferValues(model, readings, monitor);
    const suspects = estimates.check.suspects.map(({ reading, value, predicted, deviations }) => {
      const { id, measurement } = answers[reading];
      return { id, measurement, label: value, predicted, strength: Math.abs(deviations) };
    });
    return { ...estimates, kind: 'values', check: { ...estimates.check, suspects } };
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
