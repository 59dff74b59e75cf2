import { copyOf, fromRows, rowAt, type Dense } from '../linalg/dense';
import type { SparseVector } from '../linalg/sparse';
import { scale } from '../linalg/vectors';
import type { Model } from '../model/model';
import { operatorView } from '../model/views/view';
import type { Monitor } from '../monitor';
import { leveragesOf } from './kriging/leverages';
import type { Regressed } from './regression';

/** Chen and Wei's estimator: the posterior mean of the coded labels under the prior as it stands. */
export function paperScores(
  model: Model,
  rows: readonly SparseVector[],
  answers: Dense,
  monitor: Monitor,
): Omit<Regressed, 'coefficients'> {
  const observations = rows.map((row) => ({ row, variance: model.noiseVariance }));
  using posterior = model.posterior(observations, monitor);
  const covariance = operatorView({ kind: 'field', title: '', usualWeight: 1 }, model.size, (columns) =>
    posterior.solve(columns, monitor),
  );
  const pulls = copyOf(answers);
  scale(pulls.values, 1 / model.noiseVariance);
  const scores = covariance.spread(rows, pulls, monitor);

  const leverages = leveragesOf(posterior, observations, posterior.inverseDiagonal(monitor), monitor);
  const positions = [...rows.keys()].filter((at) => (leverages[at] ?? 1) < 1);
  const leftOut = positions.map((at) => {
    const fitted = rowAt(scores, rows[at].indices[0]);
    return rowAt(answers, at).map((answer, k) => answer - (answer - fitted[k]) / (1 - leverages[at]!));
  });
  return { scores, heldOut: { positions, scores: fromRows(leftOut, answers.columns) } };
}
