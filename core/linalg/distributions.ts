import normal from '@stdlib/stats-base-dists-normal-quantile';
import student from '@stdlib/stats-base-dists-t-quantile';

/** The value that a standard normal variable stays below with this probability. */
export function normalQuantile(probability: number): number {
  return normal(probability, 0, 1);
}

/** The same for Student's t. `Infinity` degrees of freedom stand for a known scale. */
export function studentQuantile(probability: number, degreesOfFreedom: number): number {
  return degreesOfFreedom === Infinity ? normalQuantile(probability) : student(probability, degreesOfFreedom);
}
