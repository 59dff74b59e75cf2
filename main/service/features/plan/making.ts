import type { PlanUpdate } from '../../../../core/contract/plan';
import { hasCode, SondeError } from '../../../../core/errors';
import { questionOf, type ProjectDocument } from '../../../../core/project/document';
import type { Plan } from '../../../../core/project/plan';
import { addPlan, planOf } from '../../../../core/project/planning/edits';
import { finalObjective } from '../../../../core/workflows/plan/figures';
import type { Question } from '../../../../core/project/question';
import { isStale, planInputs } from '../../../../core/project/staleness';
import type { Selection } from '../../../worker/jobs/plan';
import type { CallContext } from '../../context';
import { forJobs } from '../label/question';

export async function selectPlan(questionId: string | undefined, context: CallContext<PlanUpdate>): Promise<Plan> {
  const { document } = context.project;
  const question = questionOf(document, questionId);
  const found: PlanUpdate[] = [];
  const onUpdate = (update: PlanUpdate): void => {
    found.push(update);
    context.emit(update);
  };
  const selection = await context.worker.plan.select({ question: forJobs(question) }, { onUpdate }).catch((error) => {
    if (!hasCode(error, 'cancelled') || found.length === 0) throw error;
    return interrupted(found);
  });
  if (selection.stoppedBy === 'cancelled' && selection.found.length === 0)
    throw new SondeError('cancelled', 'Cancelled.');
  return record('make a plan', selection, { document, question }, context);
}

/** What is left of a plan whose worker had to be ended. */
function interrupted(found: PlanUpdate[]): Selection {
  const [{ method, adaptive, scoredByError, totalImportance, pick }] = found;
  const initialObjective =
    pick.gain === undefined || pick.objective === undefined ? undefined : pick.gain + pick.objective;
  const spent = pick.cost === undefined ? undefined : found.reduce((total, update) => total + update.pick.cost!, 0);
  const exact = !found.some((update) => update.pick.estimated);
  return {
    found,
    method,
    adaptive,
    scoredByError,
    totalImportance,
    initialObjective,
    spent,
    exact,
    stoppedBy: 'cancelled',
  };
}

export async function editPlan(
  request: { question?: string; plan?: string; picks: string[] },
  context: CallContext,
): Promise<Plan> {
  const { document } = context.project;
  const question = questionOf(document, request.question);
  const base = planOf(question, request.plan);
  if (isStale(document, question, base)) {
    throw new SondeError(
      'invalid-input',
      'The plan is stale. Make it again, or restore its settings, before editing it.',
    );
  }
  // Picks that have been carried out still belong to the plan, so they are scored as picks.
  const kept = new Set(base.picks.map(({ id }) => id));
  const pending = (answers: Question['answers']): Question['answers'] => answers.filter(({ id }) => !kept.has(id));
  const before = forJobs(question);
  if (before.plan.measurements) before.plan.measured = pending(before.plan.measured);
  else before.answers = pending(before.answers);
  const score = async (picks: string[]): Promise<Selection> => {
    const scored = await context.worker.plan.select({ question: before, picks });
    if (scored.stoppedBy === 'cancelled') throw new SondeError('cancelled', 'Cancelled.');
    return scored;
  };

  const selection = await score(request.picks);
  const editedFrom = base.editedFrom ?? {
    picks: base.picks.length,
    spent: base.spent,
    objective:
      base.scoredByError || kept.size === 0
        ? finalObjective(base)
        : (await score([...kept])).found.at(-1)?.pick.objective,
  };
  // A bound from a request that requires every pick says nothing.
  return record('edit the plan', { ...selection, lowerBound: undefined, editedFrom }, { document, question }, context);
}

function setupOf({ options, parameters, constraints, measurements, priorFile }: Question['plan']): Plan['setup'] {
  return { options, parameters, constraints, measurements, priorFile };
}

/** Saves the plan with the inputs that it began from. If they have changed meanwhile, it is stale at once. */
async function record(
  label: string,
  { found, ...result }: Selection & Pick<Plan, 'editedFrom'>,
  { document, question }: { document: ProjectDocument; question: Question },
  { project }: Pick<CallContext, 'project'>,
): Promise<Plan> {
  const { goal, settings, priorMatrix, positiveClass } = question;
  const picks = found.map(({ pick }) => pick);
  const members = question.plan.measurements && found.map((update) => update.members!);
  const id = crypto.randomUUID();
  await project.edit(label, (draft, store) =>
    addPlan(questionOf(draft, question.id), {
      ...result,
      id,
      picks,
      goal,
      settings,
      priorMatrix,
      positiveClass,
      time: Date.now(),
      network: document.network.$chunk,
      nodes: store({ informed: found.map(({ informed }) => informed), members }),
      setup: setupOf(question.plan),
      inputs: planInputs(document, question, { ...result, picks }),
    }),
  );
  return planOf(questionOf(project.document, question.id), id);
}
