import { classEstimator } from '../classes/estimator';
import type { Estimator } from '../estimator';

export const positiveEstimator: Estimator = {
  ...classEstimator,
  estimate(model, evidence, monitor) {
    const { classes, positiveClass } = evidence;
    // A list of known positives names no other class, and most nodes are in none of them.
    const isLone = classes.length === 1 && classes[0] === positiveClass;
    return classEstimator.estimate(
      model,
      isLone ? { ...evidence, classes: [positiveClass, `not ${positiveClass}`] } : evidence,
      monitor,
    );
  },
};
