import { classEstimator } from './classes/estimator';
import type { Estimator } from './estimator';
import type { GoalId } from './goal';
import { positiveEstimator } from './positives/estimator';
import { valueEstimator } from './values/estimator';

export const estimatorOf: Record<GoalId, Estimator> = {
  values: valueEstimator,
  classes: classEstimator,
  positives: positiveEstimator,
};
