import { goals } from '../../goals';
import { answersAbout, isAnswered, type Answer } from '../../project/answers';
import { auditedIds } from '../../project/audits';
import type { ProjectDocument } from '../../project/document';
import { shownPlan, type Plan } from '../../project/plan';
import type { Question } from '../../project/question';
import { isStale } from '../../project/staleness';

/** One thing to check. */
export interface QueueItem {
  /** A node's id or, in a queue of measurements, the name of one. */
  id: string;
  origin: 'audit' | 'plan' | 'method';
  reason: string;
  /** The nodes that its answer tells most about. */
  informed: readonly number[];
}

export interface Queue {
  items: QueueItem[];
  measurements: boolean;
  /** Why there are no more items, where there are fewer than were asked for. */
  endedBy?: 'spending-cap' | 'no-candidates';
}

/** The shown plan, if its picks are of the kind that the question now asks for. */
export function currentPlan(question: Question): Plan | undefined {
  const plan = shownPlan(question);
  return plan && Boolean(plan.setup.measurements) === asksForMeasurements(question) ? plan : undefined;
}

export function asksForMeasurements({ goal, plan }: Question): boolean {
  return goals[goal].numeric && plan.measurements !== undefined;
}

/**
 * The plan whose open picks come first. One that the analyst edited, or told the queue to keep to, holds whatever has
 * happened since. Any other holds only while planning again would give the same.
 */
export function planToFollow(question: Question, isOutdated: (plan: Plan) => boolean): Plan | undefined {
  const plan = currentPlan(question);
  const { order } = question.label.options;
  if (!plan || order === 'adapt') return undefined;
  if (order === 'plan' || plan.editedFrom) return plan;
  return plan.adaptive || isOutdated(plan) ? undefined : plan;
}

/** The checks that count against the shown plan's budget and the spending cap: those made since that plan. */
export function checksMade(question: Question): Answer[] {
  const since = currentPlan(question)?.time ?? -Infinity;
  return answersAbout(question, asksForMeasurements(question)).filter(
    (answer) => isAnswered(answer) && answer.time >= since,
  );
}

/** How many of the shown plan's checks are still to be made; an audit's are not among them. Nothing without a plan. */
export function checksLeft(question: Question): number | undefined {
  const plan = currentPlan(question);
  if (!plan) return undefined;
  const [audited, picked] = [auditedIds(question), new Set(plan.picks.map(({ id }) => id))];
  const made = checksMade(question).filter(({ id }) => picked.has(id) || !audited.has(id));
  return Math.max(0, plan.picks.length - made.length);
}

/**
 * Whether the queue has moved on from the shown plan, as it is meant to where it learns from answers. Nothing else has
 * changed, so the plan was a first guess that has served its turn, and only its budget still counts.
 */
export function isPlanOvertaken(document: ProjectDocument, question: Question): boolean {
  const plan = currentPlan(question);
  if (!plan?.adaptive || planToFollow(question, () => false)) return false;
  const before = { ...question, answers: question.answers.filter(({ time }) => time < plan.time) };
  return isStale(document, question, plan) && !isStale(document, before, plan);
}

/** The items that have not been answered, skipped or given up. */
export function stillOpen<Item extends { id: string }>(items: readonly Item[], answers: readonly Answer[]): Item[] {
  const open = new Map(items.map((item) => [item.id, item]));
  for (const { id } of answers) open.delete(id);
  return [...open.values()];
}
