import { scaleColumns, squaredRowLengths, stripOf, takeRows, transposed, zeros, type Dense } from '../linalg/dense';
import type { Engine } from '../linalg/engine';
import { evenSample, leadingAxes } from '../linalg/principal-components';
import { times } from '../linalg/products';
import { tabledExp } from '../linalg/tabled-exp';
import type { Monitor } from '../monitor';

/** A correlation as a function of the squared distance. */
export type Profile = (square: number) => number;

export const gaussian: Profile = (square) => tabledExp(-square / 2);

/** Matérn, with ν = 3/2. */
export const matern: Profile = (square) => {
  const distance = Math.sqrt(3 * square);
  return (1 + distance) * tabledExp(-distance);
};

/** The profile between each row of `points` and each row of `others`. */
export function correlations(engine: Engine, points: Dense, others: Dense, profile: Profile): Dense {
  const [own, theirs] = [squaredRowLengths(points), squaredRowLengths(others)];
  const products = times(engine, points, transposed(others));
  const { rows, columns, values } = products;
  for (let row = 0, at = 0; row < rows; row++) {
    for (let k = 0; k < columns; k++, at++) values[at] = profile(Math.max(0, own[row] + theirs[k] - 2 * values[at]));
  }
  return products;
}

const STRIP = 4096;

/** Features Φ of at most `rank` columns, with ΦΦᵀ close to the kernel and never above it: Nyström's method. */
export function nystrom(engine: Engine, points: Dense, profile: Profile, rank: number, monitor: Monitor): Dense {
  const landmarks = takeRows(points, evenSample(points.rows, Math.ceil(1.5 * rank)));
  const { variances, axes } = leadingAxes(correlations(engine, landmarks, landmarks, profile), rank);
  const lengths = variances.map((variance) => 1 / Math.sqrt(variance));
  scaleColumns(axes, lengths);
  const features = zeros(points.rows, axes.columns);
  for (let top = 0; top < points.rows; top += STRIP) {
    monitor.checkpoint();
    const strip = stripOf(points, top, Math.min(points.rows, top + STRIP));
    features.values.set(
      times(engine, correlations(engine, strip, landmarks, profile), axes).values,
      top * axes.columns,
    );
  }
  return features;
}
