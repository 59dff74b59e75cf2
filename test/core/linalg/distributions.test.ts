import { expect, test } from 'vitest';
import { studentQuantile } from '../../../core/linalg/distributions';

test.each([
  [0.95, 1, 6.3137515],
  [0.975, 19, 2.0930241],
  [0.9999, 3, 22.2037423],
  [0.05, 7, -1.8945786],
  [0.95, Infinity, 1.6448536],
])("the %f quantile of Student's t with %f degrees of freedom is SciPy's", (probability, freedom, quantile) => {
  expect(studentQuantile(probability, freedom)).toBeCloseTo(quantile, 6);
});
