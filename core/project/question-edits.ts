import { SondeError } from '../errors';
import type { GoalId } from '../goals';
import { changeGoal } from './answers';
import { questionOf, type ProjectDocument } from './document';
import { fingerprint } from './fingerprint';
import { classMatcher, ensureClass } from './labelling/classes';
import { createQuestion, type Question } from './question';

export function addQuestion(
  draft: ProjectDocument,
  { id, name, goal }: { id: string; name?: string; goal: GoalId },
): void {
  let number = draft.questions.length + 1;
  while (draft.questions.some((question) => question.name === `Question ${number}`)) number++;
  draft.questions.push(createQuestion(id, name ?? `Question ${number}`, goal));
  draft.activeQuestion = id;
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
  if (goal !== undefined) changeGoal(question, goal);
  if (settings && fingerprint(settings) !== fingerprint(question.settings)) question.settings = settings;
  if (positiveClass !== undefined) setPositiveClass(question, positiveClass);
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
