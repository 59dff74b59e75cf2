import { samplerFor } from '../../../../core/goals/samplers';
import { idTable } from '../../../../core/graph/network';
import { answersAbout } from '../../../../core/project/answers';
import { fingerprint } from '../../../../core/project/fingerprint';
import { openAuditNodes } from '../../../../core/project/audits';
import {
  asksForMeasurements,
  planToFollow,
  stillOpen,
  type Queue,
  type QueueItem,
} from '../../../../core/workflows/label/queue';
import { shownPlan, type Plan } from '../../../../core/project/plan';
import { reasonFor } from '../../../../core/workflows/plan/figures';
import type { Question } from '../../../../core/project/question';
import { isStale, planInputs } from '../../../../core/project/staleness';
import type { CallContext } from '../../context';
import type { OpenProject } from '../../open-project';
import { forJobs } from './question';

/** Starting a plan for values costs more than this many picks, so they are made together. */
const ROUTE_LENGTH = 30;

const AUDIT_REASON = 'It was drawn at random for the audit.';

/** Picks that answers do not change, kept like an unsaved plan for as long as only they are answered. */
interface Route extends Pick<Queue, 'items' | 'endedBy'> {
  inputs: string;
}

/** The next `count` checks: an audit's first, then the plan's while it holds, then the method's. */
export async function currentQueue(
  context: CallContext,
  question: Question,
  { count, promised = [] }: { count: number; promised?: readonly string[] },
): Promise<Queue> {
  const { project } = context;
  const { document } = project;
  const audited = auditItems(project, question).slice(0, count);
  if (audited.length > 0) return { items: audited, measurements: false };

  const measurements = asksForMeasurements(question);
  const answers = answersAbout(question, measurements);
  const plan = planToFollow(question, (shown) => isStale(document, question, shown));
  const planned = plan ? stillOpen(plan.picks, answers) : [];
  if (plan && planned.length >= count && !isStale(document, question, plan)) {
    return { items: planItems(project, plan, planned.slice(0, count)), measurements };
  }

  const input = { question: forJobs(question), count, promised, planned: planned.map(({ id }) => id) };
  if (samplerFor(question.goal, question.plan.options.method).adaptive) {
    const { items, endedBy } = await context.worker.label.replan(input);
    // The method does not score what it is told to pick, so those keep the plan's own reasons.
    const own = new Map((plan ? planItems(project, plan, planned.slice(0, count)) : []).map((item) => [item.id, item]));
    return { items: items.map((item) => own.get(item.id) ?? item), endedBy, measurements };
  }

  const basis = fingerprint(question.id, shownPlan(question)?.id, question.label.options.order);
  const kept = project.memo<{ route?: Route }>('label.route', basis, () => ({}));
  let { route } = kept;
  if (route && route.inputs !== planInputs(document, question, { picks: route.items, adaptive: false }))
    route = undefined;
  if (!route || (!route.endedBy && stillOpen(route.items, answers).length < count)) {
    // Beside the warm worker, which has the estimates to keep up with.
    const made = await context.side.label.replan({ ...input, count: Math.max(count, ROUTE_LENGTH) });
    route = kept.route = { ...made, inputs: planInputs(document, question, { picks: made.items, adaptive: false }) };
  }
  const open = stillOpen(route.items, answers);
  const endedBy = open.length <= count ? route.endedBy : undefined;
  return { items: open.slice(0, count), endedBy, measurements };
}

function auditItems(project: OpenProject, question: Question): QueueItem[] {
  return openAuditNodes(question)
    .filter((id) => idTable(project.readChunk(project.document.network)).has(id))
    .map((id) => ({ id, origin: 'audit', reason: AUDIT_REASON, informed: [] }));
}

function planItems(project: OpenProject, plan: Plan, picks: Plan['picks']): QueueItem[] {
  const nodes = idTable(project.readChunk(project.document.network));
  const { informed } = project.readChunk(plan.nodes);
  const places = new Map(plan.picks.map((pick, place) => [pick, place]));
  return picks.map((pick) => ({
    id: pick.id,
    origin: 'plan',
    reason: reasonFor(plan, pick),
    informed: (informed[places.get(pick)!] ?? []).flatMap((id) => nodes.get(id) ?? []),
  }));
}
