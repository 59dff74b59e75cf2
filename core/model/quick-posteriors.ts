import { forecastOf } from '../linalg/factorize';
import { iterativeForecast } from '../linalg/iterative/iterative-solver';
import { hasNoPositiveLinks } from '../linalg/sparse';
import type { Forecast } from '../linalg/timing';
import { sum } from '../linalg/vectors';
import type { Monitor } from '../monitor';
import type { Model } from './model';
import { Posteriors } from './posteriors';

/** Exact gains are worth this long on one core to a plan that claims no optimum. */
const PATIENCE_SECONDS = 10;
/** The paths are compared on a plan of 100 picks. Of estimated ones that need only be typical, a quarter cost solves. */
const PICKS = { exact: 100, estimated: 25 };

/** Iterative posteriors, where those make a long plan shorter. Use it through `model.cached`. */
export function quickPosteriors({ engine, precision, nullVector }: Model, monitor: Monitor): Posteriors | undefined {
  const seconds = ({ stages, pick }: Forecast, picks: number): number =>
    sum(stages.map(([, time]) => time)) + picks * pick;
  const exact = forecastOf(engine, precision, monitor);
  const limit = Math.max(PATIENCE_SECONDS, seconds(iterativeForecast(precision, 'withFactor'), PICKS.estimated));
  const isQuicker = exact && seconds(exact, PICKS.exact) > limit && hasNoPositiveLinks(precision);
  return isQuicker ? new Posteriors(engine, precision, nullVector, false) : undefined;
}
