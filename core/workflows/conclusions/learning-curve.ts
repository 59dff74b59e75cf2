import { goals } from '../../goals';
import type { Estimates } from '../../goals/estimates';
import { makePlan } from '../../goals/plan';
import { mean } from '../../linalg/statistics';
import { isAnswered } from '../../project/answers';
import type { Question } from '../../project/question';
import { Estimation, type Setting } from '../label/estimator';
import { planRequest } from '../plan/request';
import { frameOf } from './frame';

/** The model's opinion of an unchecked node, now and after more checks: its error, or its chance of a wrong class. */
export interface LearningCurve {
  readonly error: number;
  readonly after: { readonly checks: number; readonly error: number }[];
}

const FURTHER_CHECKS = [10, 50];
/** A learning curve is drawn through all the answers and the first half of them. */
const FEWEST_FOR_A_CURVE = 10;
/** No curve is taken to fall faster than the error of a mean does. */
const STEEPEST = 0.5;

/** Absent for a search, whose test says what further checks would buy, and while the answers are too few to tell. */
export function learningCurveOf(question: Question, setting: Setting, estimates: Estimates): LearningCurve | undefined {
  const { unanswered, drawable, tally } = frameOf(question, setting.network, estimates);
  if (goals[question.goal].search || !tally.opined || drawable.length === 0) return undefined;
  const errorOf = (some: Estimates): number =>
    some.kind === 'values'
      ? Math.sqrt(mean(Float64Array.from(unanswered, (node) => some.deviation[node] ** 2)))
      : 1 - mean(Float64Array.from(unanswered, (node) => some.confidence[node]));
  const error = errorOf(estimates);
  const further = FURTHER_CHECKS.filter((checks) => checks < drawable.length);
  if (further.length === 0) return undefined;
  const shares =
    estimates.kind === 'values'
      ? plannedShares(question, setting, further)
      : powerLawShares(question, further, error, (earlier) =>
          errorOf(new Estimation().estimate(earlier, setting, false)),
        );
  return shares && { error, after: further.map((checks, at) => ({ checks, error: error * shares[at] })) };
}

/** The share of the error that the default method's next picks leave, by its own objective. */
function plannedShares(
  question: Question,
  { model, network, measurements, monitor }: Setting,
  further: number[],
): number[] | undefined {
  const request = { ...planRequest(question, network, measurements), method: undefined, parameters: undefined };
  const free = {
    budget: further.at(-1)!,
    required: [],
    spendingCap: undefined,
    targetError: undefined,
    exchanges: false,
  };
  const { picks, initialObjective, scoredByError } = makePlan(model, { ...request, ...free }, monitor);
  // A cancelled plan returns what it has.
  monitor.checkpoint();
  if (!scoredByError || !initialObjective || picks.length === 0) return undefined;
  return further.map((checks) => Math.sqrt(picks[Math.min(checks, picks.length) - 1].objective! / initialObjective));
}

/** The error as a power of the number of answers, through what the model thought with half of them. */
function powerLawShares(
  question: Question,
  further: number[],
  error: number,
  errorWith: (earlier: Question) => number,
): number[] | undefined {
  const answers = question.answers.filter(isAnswered);
  const count = answers.length;
  if (count < FEWEST_FOR_A_CURVE) return undefined;
  // A file may be sorted by class, so of answers that came at once every other one is taken.
  const atOnce = answers[0].time === answers[count - 1].time;
  const half = answers.filter((_, at) => (atOnce ? at % 2 === 0 : at < count / 2));
  const slope = Math.log(errorWith({ ...question, answers: half }) / error) / Math.log(count / half.length);
  return further.map((checks) => (1 + checks / count) ** -Math.min(STEEPEST, Math.max(0, slope || 0)));
}
