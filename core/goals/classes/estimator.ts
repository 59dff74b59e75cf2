import { inferClasses } from '../../inference/classes';
import type { Estimator } from '../estimator';

export const classEstimator: Estimator = {
  estimate(model, { answers, classes, positiveClass, estimator }, monitor) {
    const labels = answers.map(({ row, label }) => ({ node: row.indices[0], label }));
    const options = {
      estimator,
      positiveClass: positiveClass === undefined ? undefined : classes.indexOf(positiveClass),
      otherClass: classes.findIndex((name) => name !== positiveClass),
    };
    const estimates = inferClasses(model, labels, options, monitor);
    const suspects = estimates.check.suspects.map(({ node, label, predicted, probability }) => ({
      id: answers.find(({ row }) => row.indices[0] === node)!.id,
      label: classes[label],
      predicted: classes[predicted],
      strength: probability,
    }));
    return { ...estimates, kind: 'classes', classes, check: { ...estimates.check, suspects } };
  },

  /** The share of nodes whose class changed. Gaining or losing evidence counts as a change. */
  change(before, after) {
    let changed = 0;
    for (let node = 0; node < after.predicted.length; node++) {
      if (before.evidence[node] !== after.evidence[node]) changed++;
      else if (after.evidence[node] && before.predicted[node] !== after.predicted[node]) changed++;
    }
    return changed / Math.max(1, after.predicted.length);
  },
};
