import { analyseSearch, inferPositives, searchViews } from '../../inference/search';
import { classEstimator, labelsOf, strength, withNames } from '../classes/estimator';
import type { Estimator } from '../estimator';

export const positiveEstimator: Estimator = {
  ...classEstimator,
  estimate(model, evidence, monitor) {
    const { positiveClass, estimator } = evidence;
    if (positiveClass === undefined || estimator === 'paper') return classEstimator.estimate(model, evidence, monitor);
    // A list of known positives names no other class, and most nodes are in none of them.
    const classes = evidence.classes.length > 1 ? evidence.classes : [positiveClass, `not ${positiveClass}`];
    const sides = {
      positiveClass: classes.indexOf(positiveClass),
      otherClass: classes.findIndex((name) => name !== positiveClass),
    };
    return withNames(inferPositives(model, labelsOf(evidence), sides, monitor), { ...evidence, classes });
  },

  attribute(model, evidence, node, monitor) {
    const { answers, classes, positiveClass, estimator } = evidence;
    if (positiveClass === undefined || estimator === 'paper')
      return classEstimator.attribute(model, evidence, node, monitor);
    const { fit, coefficients } = analyseSearch(model, labelsOf(evidence), classes.indexOf(positiveClass), monitor);
    return {
      views: model.cached(searchViews).all,
      weights: fit.weights,
      rows: answers.map(({ row }) => row),
      coefficients: coefficients.values,
      describe: (effect, share) => `${strength(share)} ${effect > 0 ? 'for' : 'against'} "${positiveClass}"`,
    };
  },
};
