import normal from '@stdlib/stats-base-dists-normal-quantile';
import studentBelow from '@stdlib/stats-base-dists-t-cdf';
import student from '@stdlib/stats-base-dists-t-quantile';

/** The value that a standard normal variable stays below with this probability. */
export function normalQuantile(probability: number): number {
  return normal(probability, 0, 1);
}

/** The same for Student's t. `Infinity` degrees of freedom stand for a known scale. */
export function studentQuantile(probability: number, degreesOfFreedom: number): number {
  return degreesOfFreedom === Infinity ? normalQuantile(probability) : student(probability, degreesOfFreedom);
}

/** The chance that Student's t exceeds this value. */
export function studentTail(value: number, degreesOfFreedom: number): number {
  // The library takes no infinity, and by this many the normal distribution is reached to six digits.
  return studentBelow(-value, Math.min(degreesOfFreedom, 1e6));
}
