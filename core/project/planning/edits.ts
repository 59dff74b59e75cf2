import { SondeError } from '../../errors';
import { idTable, requireAttribute, type Network } from '../../graph/network';
import { isAnswered, type Answer } from '../answers';
import { shownPlan, type Plan } from '../plan';
import type { Question } from '../question';
import { updateQuestion } from '../question-edits';
import { nodesWhere } from './columns';
import { constraintOptions, nodeRoles, planOptions, type Constraints, type PlanOptions } from './options';

type Changes = Partial<PlanOptions & Constraints>;

/** Refuses ids, columns and values that the network does not have. */
export function checkChanges(changes: Changes, network: Network): void {
  for (const role of nodeRoles) {
    const unknown = changes[role]?.find((id) => !idTable(network).has(id));
    if (unknown !== undefined) {
      const { title } = constraintOptions.shape[role].meta()!;
      throw new SondeError('invalid-input', `${title}: the graph has no node with the id "${unknown}".`);
    }
  }
  const { forbidWhere, requireWhere, observedWhere, only, costColumn, importanceColumn, noiseColumn } = changes;
  for (const condition of [forbidWhere, requireWhere, observedWhere, only])
    if (condition) nodesWhere(network, condition);
  for (const column of [costColumn, importanceColumn, noiseColumn]) if (column) requireAttribute(network, column);
}

/** Applies to the draft only what differs, so that setting a value again is not an edit. */
export function applyChanges({ plan }: Question, changes: Changes): void {
  if ('method' in changes && changes.method !== plan.options.method) plan.parameters = {};
  for (const [part, schema] of [
    [plan.options, planOptions],
    [plan.constraints, constraintOptions],
  ] as const) {
    const settings = part as Record<string, unknown>;
    for (const [key, field] of Object.entries(schema.shape)) {
      const value = key in changes ? field.parse(changes[key as keyof Changes]) : settings[key];
      if (value !== settings[key]) settings[key] = value;
    }
  }
}

/** Nodes with a label count as observed. Those that were skipped or cannot be checked are only left unpicked. */
export function observeAnswers({ plan: { constraints } }: Question, answers: readonly Answer[]): void {
  const passedOver = new Set(answers.filter((answer) => !isAnswered(answer)).map(({ id }) => id));
  constraints.observed = [...constraints.observed, ...answers.filter(isAnswered).map(({ id }) => id)];
  constraints.forbid = [...constraints.forbid, ...passedOver];
  constraints.require = constraints.require.filter((id) => !passedOver.has(id));
}

export function planOf(question: Question, id?: string): Plan {
  const plan = id === undefined ? shownPlan(question) : question.plan.plans.find((other) => other.id === id);
  if (plan) return plan;
  throw new SondeError('invalid-input', 'There is no such plan. Make one first.');
}

/** The new plan is shown. It takes the place of the latest one or, if it is a kept plan's edit, of that edit's last state. */
export function addPlan({ plan: state }: Question, plan: Plan): void {
  const unnamed = state.plans.findIndex(
    ({ name, editedFrom }) => name === undefined && editedFrom?.title === plan.editedFrom?.title,
  );
  if (unnamed >= 0) state.plans.splice(unnamed, 1);
  state.plans.push(plan);
  state.shown = plan.id;
}

export function namePlan(question: Question, id: string | undefined, name: string): void {
  const plan = planOf(question, id);
  if (question.plan.plans.some((other) => other.id !== plan.id && other.name === name)) {
    throw new SondeError('invalid-input', `There is a plan called "${name}" already. Choose another name.`);
  }
  plan.name = name;
}

export function restoreSettings(question: Question, { goal, settings, positiveClass, priorMatrix, setup }: Plan): void {
  updateQuestion(question, { goal, settings, positiveClass });
  question.priorMatrix = priorMatrix;
  const { options, parameters, constraints, measurements, priorFile } = setup;
  Object.assign(question.plan, { options, parameters, constraints, measurements, priorFile });
}
