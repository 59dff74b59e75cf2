import { SondeError } from '../errors';
import { goals, type GoalId } from '../goals';
import { compareClasses, isAnswered, labelsOf, relabelled } from './answers';
import { questionOf, type ProjectDocument } from './document';
import { fingerprint } from './fingerprint';
import { classMatcher, ensureClass } from './labelling/classes';
import { freeName, isTaken } from './names';
import { createQuestion, type Question } from './question';

export function addQuestion(
  draft: ProjectDocument,
  { id, name, goal, attributes }: { id: string; name?: string; goal: GoalId; attributes?: string[] },
): void {
  const names = draft.questions.map((question) => question.name);
  if (name !== undefined) refuseTakenName(draft, id, name);
  draft.questions.push(createQuestion(id, name ?? freeName('Question', names, names.length + 1), goal));
  if (attributes) draft.questions.at(-1)!.settings.attributes = attributes;
  draft.activeQuestion = id;
}

export function refuseTakenName({ questions }: ProjectDocument, id: string, name: string): void {
  if (questions.some((other) => other.id !== id && isTaken(name, [other.name]))) {
    throw new SondeError('invalid-input', `There is a question called "${name}" already. Choose another name.`);
  }
}

export function removeQuestion(draft: ProjectDocument, id: string): void {
  const removed = questionOf(draft, id);
  if (draft.questions.length === 1) {
    throw new SondeError('invalid-input', 'A project needs one question. Add another before removing this one.');
  }
  draft.questions.splice(draft.questions.indexOf(removed), 1);
  if (draft.activeQuestion === id) draft.activeQuestion = draft.questions[0].id;
}

export type QuestionChanges = Partial<Pick<Question, 'name' | 'goal' | 'settings' | 'positiveClass'>>;

export function updateQuestion(question: Question, { name, goal, settings, positiveClass }: QuestionChanges): void {
  if (name !== undefined) question.name = name;
  if (goal !== undefined && goal !== question.goal) {
    exchangeGoalChoices(question, goal);
    changeGoal(question, goal);
  }
  if (settings && fingerprint(settings) !== fingerprint(question.settings)) question.settings = settings;
  if (positiveClass !== undefined) setPositiveClass(question, positiveClass);
}

function exchangeGoalChoices(question: Question, goal: GoalId): void {
  const { plan, planByGoal } = question;
  const { method, targetError, exchanges } = plan.options;
  question.planByGoal = {
    ...planByGoal,
    [question.goal]: { method, targetError, exchanges, parameters: plan.parameters },
  };
  const { parameters, ...options } = planByGoal?.[goal] ?? { exchanges: false, parameters: {} };
  plan.parameters = parameters;
  plan.options = { ...plan.options, method: undefined, targetError: undefined, ...options };
}

/** A name that is replaced before any answer has used it was a slip, and does not stay as a class. */
function setPositiveClass(question: Question, name: string): void {
  const { positiveClass: former, provisionalClass, answers } = question;
  if (name === former) return;
  if (former === provisionalClass && !answers.some(({ label }) => label === former)) {
    question.classes = question.classes.filter((other) => other !== former);
  }
  const isNew = classMatcher(question.classes)(name) === undefined;
  question.positiveClass = ensureClass(question, name);
  question.provisionalClass = isNew ? name : undefined;
}

/** Values can always be read as classes. Classes can be read as values only if each is a number. */
export function changeGoal(question: Question, goal: GoalId): void {
  const toValues = goals[goal].numeric;
  if (toValues !== goals[question.goal].numeric && question.answers.some(isAnswered)) {
    const labels = question.answers.flatMap(labelsOf);
    const word = toValues && labels.find((label) => !Number.isFinite(Number(label)));
    if (word) {
      throw new SondeError(
        'invalid-input',
        `The answers to "${question.name}" are classes, such as "${word}", which this goal cannot use. Add a new question for it.`,
      );
    }
    const names = toValues ? [] : labels.map(String).sort(compareClasses);
    question.classes = [...new Set([...question.classes, ...names])];
    question.answers = question.answers.map((answer) => relabelled(answer, toValues ? Number : String));
  }
  if (toValues !== goals[question.goal].numeric) delete question.label.audits;
  question.goal = goal;
}
