import { goals } from '../../goals';
import type { Estimates } from '../../goals/estimates';
import { makePlan } from '../../goals/plan';
import { mean } from '../../linalg/statistics';
import type { Question } from '../../project/question';
import type { Setting } from '../label/estimator';
import { errorOf } from '../plan/figures';
import { planRequest } from '../plan/request';
import { frameOf } from './frame';

/** The model's opinion, now and after more checks: a plan's expected error, or an unchecked node's chance of a wrong class. */
export interface LearningCurve {
  readonly error: number;
  readonly after: { readonly checks: number; readonly error: number }[];
}

const FURTHER_CHECKS = [10, 50];
const FEWEST_LABELS = 10;
/**
 * Wrong classes fall as this power of the number of answers: the median over five public sets, from 10 answers to 150.
 * A power fitted to a question's own confidences foretold them worse, being either 0 or three times too steep.
 */
const USUAL_DECAY = 0.18;

/** Absent for a search, whose test says what further checks would buy, and while the answers are too few to tell. */
export function learningCurveOf(question: Question, setting: Setting, estimates: Estimates): LearningCurve | undefined {
  const { unanswered, drawable, tally } = frameOf(question, setting.network, estimates);
  const further = FURTHER_CHECKS.filter((checks) => checks < drawable.length);
  if (goals[question.goal].search || !tally.opined || further.length === 0) return undefined;
  if (estimates.kind === 'values') return plannedCurve(question, setting, further);
  const { used, confidence } = estimates;
  if (used < FEWEST_LABELS) return undefined;
  const error = 1 - mean(Float64Array.from(unanswered, (node) => confidence[node]));
  return { error, after: further.map((checks) => ({ checks, error: error * (1 + checks / used) ** -USUAL_DECAY })) };
}

/** The errors that the Plan step would show for the default method's next picks. */
function plannedCurve(
  question: Question,
  { model, network, measurements, monitor }: Setting,
  further: number[],
): LearningCurve | undefined {
  const request = { ...planRequest(question, network, measurements), method: undefined, parameters: undefined };
  const free = {
    budget: further.at(-1)!,
    required: [],
    spendingCap: undefined,
    targetError: undefined,
    exchanges: false,
    inDataUnits: true,
  };
  const { picks, ...plan } = makePlan(model, { ...request, ...free }, monitor);
  // A cancelled plan returns what it has.
  monitor.checkpoint();
  const error = errorOf(plan, plan.initialObjective);
  if (!error || picks.length === 0) return undefined;
  const errorAfter = (checks: number): number => errorOf(plan, picks[Math.min(checks, picks.length) - 1].objective)!;
  return { error, after: further.map((checks) => ({ checks, error: errorAfter(checks) })) };
}
