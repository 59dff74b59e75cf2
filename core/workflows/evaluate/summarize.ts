import { goals, type GoalId } from '../../goals';
import { mean } from '../../linalg/statistics';
import { sum } from '../../linalg/vectors';
import { samplerFor } from '../../goals/samplers';
import type { Comparison, CurvePoint, Diagnostics, MethodResult, Saving } from '../../project/comparison';
import { random } from '../../sampling/baselines/random';
import type { Experiment, TrialResult } from './trial-types';
import { parseMethod, samplerTitle, SONDE_ESTIMATOR, type Method } from './methods';
import { calibrationError, confusionRows, poolCalibration, scoringWeights } from './scores';

/** Joins the results of all of `listTrials`, in its order. */
export function summarize(experiment: Experiment, results: readonly TrialResult[]): Comparison {
  const { goal, truth, budgets, positiveClass } = experiment;
  const parsed = experiment.methods.map((name) => parseMethod(goal, name));
  const methods = parsed.map((method) => methodResult(experiment, method, results));

  parsed.forEach(({ sampler, estimator }, k) => {
    if (sampler === random) return;
    // Random picks with the same estimator show what the picks alone are worth.
    const alike = parsed.findIndex((other) => other.sampler === random && other.estimator === estimator);
    const baseline = methods[alike >= 0 ? alike : parsed.findIndex((other) => other.sampler === random)];
    if (baseline) methods[k].saving = savingOver(goal, methods[k].points, baseline.points);
  });

  const counted = scoringWeights(experiment).map(Math.sign);
  const samplers = [...new Set(parsed.map(({ sampler }) => sampler.id))];
  const picks = samplers.map((id) => results.filter(({ trial }) => trial.sampler === id).map((result) => result.picks));
  return {
    goal,
    budgets: [...budgets],
    known: sum(counted),
    classes: confusionRows(truth).names,
    positive:
      positiveClass === undefined
        ? undefined
        : {
            name: truth.classes[positiveClass],
            count: sum(counted.filter((_, node) => truth.labels[node] === positiveClass)),
          },
    methods,
    overlap: {
      titles: samplers.map((id) => samplerTitle(goal, samplerFor(goal, id))),
      shares: picks.map((first) => picks.map((second) => (first === second ? 1 : overlap(first, second)))),
    },
  };
}

function methodResult({ goal, budgets }: Experiment, method: Method, results: readonly TrialResult[]): MethodResult {
  const draws = results.filter(({ trial }) => trial.sampler === method.sampler.id);
  const byEstimator = draws.map(({ trial, byEstimator }) => byEstimator[trial.estimators.indexOf(method.estimator)]);
  const points = budgets.map((budget, k) => {
    const scores = byEstimator.map((result) => result.scores[k]);
    const score = mean(scores);
    const spread = Math.sqrt(sum(scores.map((own) => (own - score) ** 2)) / Math.max(1, scores.length - 1));
    return { budget, score, spread, checks: mean(draws.map(({ checks }) => checks[k])) };
  });
  const diagnostics = meanDiagnostics(byEstimator.map((result) => result.diagnostics));
  return {
    method: method.name,
    title: method.title,
    role: roleOf(goal, method),
    draws: draws.length,
    exact: draws.every(({ exact }) => exact),
    points,
    picks: [...draws[0].picks],
    ...diagnostics,
    calibrationError: diagnostics.calibration?.length ? calibrationError(diagnostics.calibration) : undefined,
  };
}

function roleOf(goal: GoalId, { sampler, estimator }: Method): MethodResult['role'] {
  if (estimator !== SONDE_ESTIMATOR) return 'rival';
  if (sampler === random) return 'baseline';
  return sampler === samplerFor(goal) ? 'default' : 'rival';
}

function meanDiagnostics(draws: readonly Diagnostics[]): Diagnostics {
  const [{ confusion, calibration, coverage, blanks }] = draws;
  return {
    confusion: confusion?.map((row, i) => row.map((_, j) => mean(draws.map((draw) => draw.confusion![i][j])))),
    calibration: calibration && poolCalibration(draws.map((draw) => draw.calibration!)),
    coverage: coverage === undefined ? undefined : mean(draws.map((draw) => draw.coverage!)),
    blanks: blanks === undefined ? undefined : mean(draws.map((draw) => draw.blanks!)),
  };
}

/** Where the curve comes to the baseline's last score and stays there, between the budgets by a straight line. */
export function savingOver(
  goal: GoalId,
  points: readonly CurvePoint[],
  baseline: readonly CurvePoint[],
): Saving | undefined {
  // Under a spending cap the money is the same, and the number of checks says nothing.
  if ([points, baseline].some((curve) => curve.at(-1)!.checks < curve.at(-1)!.budget)) return undefined;
  const { score: target, checks: spent } = baseline[baseline.length - 1];
  const randomChecks = Math.round(spent);
  const behind = points.findLastIndex(({ score }) =>
    goals[goal].score.scale === 'error' ? score > target : score < target,
  );
  if (behind === points.length - 1) return undefined;
  if (behind < 0) return { checks: Math.ceil(points[0].checks), randomChecks, atMost: true };
  const [before, after] = [points[behind], points[behind + 1]];
  const share = (target - before.score) / (after.score - before.score);
  return { checks: Math.ceil(before.checks + share * (after.checks - before.checks)), randomChecks, atMost: false };
}

/** Picks in common over the length of the longer plan, averaged over the draws. */
function overlap(first: readonly (readonly number[])[], second: readonly (readonly number[])[]): number {
  const shares = first.flatMap((picks) => {
    const picked = new Set(picks);
    return second.map(
      (others) => others.filter((node) => picked.has(node)).length / Math.max(1, picks.length, others.length),
    );
  });
  return mean(shares);
}
