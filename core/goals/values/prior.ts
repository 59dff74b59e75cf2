import { isMesh, linkCounts } from '../../graph/hubs';
import { allowsLogScale, fitValues, residualVariance, type Reading, type ValueFit } from '../../inference/value-fit';
import { condense } from '../../inference/value-features';
import { inferValues } from '../../inference/values';
import { SHORT_PATIENCE_SECONDS } from '../../linalg/factorize';
import { argmax } from '../../linalg/largest';
import { clip, mean, median } from '../../linalg/statistics';
import { scale, sum } from '../../linalg/vectors';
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

/**
 * The problem under the whole model, with the weights that its answers suggest, and not under the field alone. Gains that
 * `mayBeEstimated` are so where that saves much time.
 */
export function underViews(problem: Problem, mayBeEstimated: boolean): Problem {
  const { model, measurements, noise, monitor } = problem;
  const rank = clip(Math.floor(PLANNING.numbers / model.size), PLANNING.leastRank, PLANNING.rank);
  const fit = condense(model.engine, fitValues(model, readingsOf(problem), monitor), rank);
  const prior = { features: fit.features, levelVariance: fit.variance / fit.weights[0] };
  // Before any answer, a given noise has no unit but the prior's.
  const noiseOf = (candidate: number): number => (fit.learnt ? (noise?.[candidate] ?? fit.sigma ?? 0) : 0);
  const plainNoise = fit.learnt || (!noise && model.settings.sigma === undefined) ? undefined : problem.variances;
  const patience = mayBeEstimated ? SHORT_PATIENCE_SECONDS : undefined;
  const floor = mean(fit.own) / fit.weights[0];
  return {
    ...problem,
    importances: weighedBySize(problem, fit),
    floor,
    patience,
    variances: problem.variances.map(
      (_, candidate) =>
        residualVariance(fit, measurementRow(measurements, candidate), noiseOf(candidate)) +
        (plainNoise?.[candidate] ?? 0),
    ),
    posterior: (observations) =>
      posteriorWithFeatures(model, prior, [...grounding(model, 1), ...observations], monitor, patience),
  };
}

/** An estimate counts as larger by this share of the median reading, since small ones may be wrong by more than themselves. */
const LEAST_SIZE = 0.3;
/** Beyond this many times the largest reading, an estimate is a guess. */
const MOST_SIZE = 10;

/**
 * On a log scale the same variance is a larger error where the value is large, so each node counts by its size. By its
 * square, as the squared error has it, a few rough estimates would draw all the picks. The total stays as it was.
 */
function weighedBySize(problem: Problem, fit: ValueFit): Float64Array | undefined {
  const { model, importances, noise } = problem;
  const scaleIsOpen = !fit.learnt && !noise && allowsLogScale(model, fit.sigma);
  const sizes = fit.scale.logarithmic ? estimatedSizes(problem) : scaleIsOpen ? sizesByLinks(problem) : undefined;
  if (!sizes) return importances;
  const weighed = sizes.map((size, node) => (importances?.[node] ?? 1) * size);
  scale(weighed, (importances ? sum(importances) : model.size) / sum(weighed));
  return weighed;
}

/** A guess before any answer. Views or turnover grow with a hub's links and an age does not, so the root lies between. */
function sizesByLinks({ model: { graph, covariates } }: Problem): Float64Array | undefined {
  if (covariates.linksAreMade || isMesh(graph)) return undefined;
  const counts = linkCounts(graph);
  const usual = mean(counts);
  return counts.map((count) => Math.sqrt(Math.max(1, count / usual)));
}

function estimatedSizes(problem: Problem): Float64Array {
  const { model, monitor } = problem;
  const readings = readingsOf(problem);
  const values = Float64Array.from(readings, ({ value }) => value);
  const [typical, largest] = [median(values.filter((value) => value > 0)), values[argmax(values)]];
  return inferValues(model, readings, monitor).mean.map(
    (estimate) => Math.min(estimate, MOST_SIZE * largest) / typical + LEAST_SIZE,
  );
}
