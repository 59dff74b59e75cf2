import { idTable } from '../graph/network';
import { answersAbout, type Answer } from '../project/answers';
import { isPlanOvertaken } from '../workflows/label/queue';
import { shownPlan, type Plan } from '../project/plan';
import type { Question } from '../project/question';
import { samplerFor, samplers } from '../goals/samplers';
import { formatCount, withUnit } from '../numbers';
import { isStale } from '../project/staleness';
import type { Material, Topic } from './material';
import { givenName, number } from './wording';

export const STALE_PLAN =
  'The graph, the settings or the answers have changed since this plan was made. It is shown as it was made, and may no longer be the best.';

export const ESTIMATED_PLAN =
  'The scores of this plan were approximated, to keep the work on a large graph in bounds. They are not exact.';

/** What the analyst has said about the things that a plan picks from. */
export function answersByPick(question: Question, plan: Plan): Map<string, Answer> {
  return new Map(answersAbout(question, !!plan.setup.measurements).map((answer) => [answer.id, answer]));
}

/** A node's name where it has one, and otherwise its id. */
export function nameById({ network }: Pick<Material, 'network'>, id: string): string {
  return (network.nameAttribute && givenName(network, idTable(network).get(id))) || id;
}

export function pickName(material: Material, plan: Plan, id: string): string {
  return plan.setup.measurements ? id : nameById(material, id);
}

/** "10 nodes", or "10 measurements" where a check covers several nodes. */
export function countPicks(plan: Plan, count = plan.picks.length): string {
  return formatCount(count, plan.setup.measurements ? 'measurement' : 'node');
}

/** The unit of a plan's errors. Before any answer they have none, unless the analyst has set the prior's strength. */
export function unitOfErrors({ question }: Topic, plan: Plan): string | undefined {
  return hasDataUnit(plan) ? question.label.conclusions?.unit : undefined;
}

export function hasDataUnit({ errorUnit, settings }: Plan): boolean {
  return errorUnit !== undefined || (settings.strength !== undefined && !settings.attributes?.length);
}

export function errorText(topic: Topic, plan: Plan, error?: number, digits?: number): string {
  return withUnit(number(error, digits) ?? '–', unitOfErrors(topic, plan));
}

export function methodTitle({ method }: Plan): string {
  return samplers.find(({ id }) => id === method)?.title ?? method;
}

export function isDefaultMethod({ method, goal }: Plan): boolean {
  return method === samplerFor(goal).id;
}

/** The shown plan, unless the queue has moved on from it: its open picks are then no advice to pass on. */
export function reportedPlan({ document, question }: Topic): Plan | undefined {
  return isPlanOvertaken(document, question) ? undefined : shownPlan(question);
}

export function isPlanStale(topic: Topic): boolean {
  const plan = reportedPlan(topic);
  return !!plan && isStale(topic.document, topic.question, plan);
}
