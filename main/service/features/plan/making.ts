import type { PlanUpdate } from '../../../../core/contract/plan';
import { hasCode, SondeError } from '../../../../core/errors';
import { questionOf, type ProjectDocument } from '../../../../core/project/document';
import { freeName } from '../../../../core/project/names';
import type { Plan } from '../../../../core/project/plan';
import { addPlan, planOf } from '../../../../core/project/planning/edits';
import { finalObjective } from '../../../../core/workflows/plan/figures';
import type { Question } from '../../../../core/project/question';
import { isStale, planInputs } from '../../../../core/project/staleness';
import type { FoundPlan } from '../../../../core/workflows/plan/select';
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
function interrupted(found: PlanUpdate[]): FoundPlan {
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

interface OnPlan {
  question?: string;
  plan?: string;
}

interface Editing {
  document: ProjectDocument;
  question: Question;
  base: Plan;
  /** Picks that have been carried out still belong to the plan, so they are scored as picks and not as answers. */
  before: Question;
}

function beginEdit(request: OnPlan, { project: { document } }: CallContext): Editing {
  const question = questionOf(document, request.question);
  const base = planOf(question, request.plan);
  if (isStale(document, question, base)) {
    throw new SondeError(
      'invalid-input',
      'The plan is stale. Make it again, or restore its settings, before editing it.',
    );
  }
  const picked = new Set(base.picks.map(({ id }) => id));
  const pending = (answers: Question['answers']): Question['answers'] => answers.filter(({ id }) => !picked.has(id));
  const before = forJobs(question);
  if (before.plan.measurements) before.plan.measured = pending(before.plan.measured);
  else before.answers = pending(before.answers);
  return { document, question, base, before };
}

/** Half an edit is of no use, so a stopped one is not saved. */
async function whole(work: Promise<FoundPlan>): Promise<FoundPlan> {
  const selection = await work;
  if (selection.stoppedBy === 'cancelled') throw new SondeError('cancelled', 'Cancelled.');
  return selection;
}

export function editPlan(request: OnPlan & { picks: string[] }, context: CallContext): Promise<Plan> {
  return finishEdit(beginEdit(request, context), request.picks, context);
}

export async function replacePick(request: OnPlan & { pick: string }, context: CallContext): Promise<Plan> {
  const { document, question, base, before } = beginEdit(request, context);
  const { options, constraints } = question.plan;
  const forbid = [...constraints.forbid, request.pick];
  const rest = base.picks.map(({ id }) => id).filter((id) => id !== request.pick);
  const plan = {
    ...before.plan,
    options: { ...options, budget: rest.length + 1, targetError: undefined, exchanges: false },
    constraints: { ...constraints, require: rest, forbid: [...forbid, ...(base.editedFrom?.removed ?? [])] },
  };
  const { found } = await whole(context.worker.plan.select({ question: { ...before, plan } }));
  const picks = found.map(({ pick }) => pick.id);
  const forbidding = { ...question, plan: { ...question.plan, constraints: { ...constraints, forbid } } };
  return finishEdit({ document, question: forbidding, base, before }, picks, context, (draft) => {
    draft.plan.constraints.forbid = forbid;
  });
}

async function finishEdit(
  { document, question, base, before }: Editing,
  picks: string[],
  context: CallContext,
  alongside?: (draft: Question) => void,
): Promise<Plan> {
  const score = (ids: string[]): Promise<FoundPlan> =>
    whole(context.worker.plan.select({ question: before, picks: ids }));
  const former = base.picks.map(({ id }) => id);
  const selection = await score(picks);
  const origin = base.editedFrom ?? {
    picks: former.length,
    spent: base.spent,
    objective:
      base.scoredByError || former.length === 0
        ? finalObjective(base)
        : (await score(former)).found.at(-1)?.pick.objective,
  };
  const titles = question.plan.plans.map(({ name, editedFrom }) => name ?? editedFrom?.title);
  const staying = new Set(picks);
  const editedFrom = {
    ...origin,
    title: base.name === undefined ? base.editedFrom?.title : freeName(`${base.name}, edited`, titles),
    removed: [...(base.editedFrom?.removed ?? []), ...former].filter((id) => !staying.has(id)),
  };
  // A bound from a request that requires every pick says nothing.
  const result = { ...selection, lowerBound: undefined, editedFrom };
  return record('edit the plan', result, { document, question, alongside }, context);
}

function setupOf({ options, parameters, constraints, measurements, priorFile }: Question['plan']): Plan['setup'] {
  return { options, parameters, constraints, measurements, priorFile };
}

/** Saves the plan with the inputs that it began from. If they have changed meanwhile, it is stale at once. */
async function record(
  label: string,
  { found, ...result }: FoundPlan & Pick<Plan, 'editedFrom'>,
  { document, question, alongside }: Pick<Editing, 'document' | 'question'> & { alongside?: (draft: Question) => void },
  { project }: Pick<CallContext, 'project'>,
): Promise<Plan> {
  const { goal, settings, priorMatrix, positiveClass } = question;
  const picks = found.map(({ pick }) => pick);
  const members = question.plan.measurements && found.map((update) => update.members!);
  const id = crypto.randomUUID();
  await project.edit(label, (draft, store) => {
    alongside?.(questionOf(draft, question.id));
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
    });
  });
  return planOf(questionOf(project.document, question.id), id);
}
