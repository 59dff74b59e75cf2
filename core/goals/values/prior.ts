import { fitValues, residualVariance, type Reading } from '../../inference/value-fit';
import { condense, withLevel } from '../../inference/value-features';
import { clip, mean } from '../../linalg/statistics';
import { grounding } from '../../model/grounding';
import { measurementRow } from '../../model/measurements';
import { posteriorWithFeatures } from '../../model/views/posterior';
import type { Problem } from '../../sampling/problem';

/** Each pick passes over the features several times, so a plan keeps only their leading components. */
const PLANNING = { rank: 48, leastRank: 4, numbers: 1.2e6 };

export function readingsOf({ measurements, checked, noise }: Problem): Reading[] {
  return checked.flatMap(({ node, label }) =>
    label === undefined ? [] : { row: measurementRow(measurements, node), value: label, noise: noise?.[node] },
  );
}

/** The problem under the whole model, with the weights that its answers suggest, and not under the field alone. */
export function underViews(problem: Problem): Problem {
  const { model, measurements, noise, monitor } = problem;
  const rank = clip(Math.floor(PLANNING.numbers / model.size), PLANNING.leastRank, PLANNING.rank);
  const fit = condense(model.engine, fitValues(model, readingsOf(problem), monitor), rank);
  const features = withLevel(fit, fit.variance);
  // Before any answer, a given noise has no unit but the prior's.
  const noiseOf = (candidate: number): number => (fit.learnt ? (noise?.[candidate] ?? fit.sigma ?? 0) : 0);
  const plainNoise = fit.learnt || (!noise && model.settings.sigma === undefined) ? undefined : problem.variances;
  const floor = mean(fit.own) / fit.weights[0];
  return {
    ...problem,
    floor,
    variances: problem.variances.map(
      (_, candidate) =>
        residualVariance(fit, measurementRow(measurements, candidate), noiseOf(candidate)) +
        (plainNoise?.[candidate] ?? 0),
    ),
    posterior: (observations) =>
      posteriorWithFeatures(model, features, [...grounding(model, 1), ...observations], monitor),
  };
}
