import { SondeError } from '../errors';
import { goals, type GoalId } from '../goals';
import type { AnswerLabel, Subject } from '../goals/goal';
import { idTable, type Network } from '../graph/network';
import type { Checked } from '../sampling/problem';
import type { Question } from './question';

export const answerStatuses = ['answered', 'skipped', 'uncheckable'] as const;

export type { AnswerLabel, Subject };

/** What the analyst said about one node. A node has at most one answer. */
export interface Answer {
  /** The node's id, so that the answer outlives a newer import of the graph. */
  id: string;
  status: (typeof answerStatuses)[number];
  /** Present when the status is `answered`. */
  label?: AnswerLabel;
  /** Milliseconds since 1970. A correction keeps the time of the check. */
  time: number;
  note?: string;
}

export function answersAbout(question: Pick<Question, 'answers' | 'plan'>, measurement = false): Answer[] {
  return measurement ? question.plan.measured : question.answers;
}

export function setAnswers(question: Question, measurement: boolean, answers: Answer[]): void {
  if (measurement) question.plan.measured = answers;
  else question.answers = answers;
}

export function isAnswered({ status }: Pick<Answer, 'status'>): boolean {
  return status === 'answered';
}

/** The answered nodes that the network still has, in the order of answering, with each class as its index. */
export function checkedNodes(
  { answers, classes }: { answers: readonly Answer[]; classes: readonly string[] },
  network: Pick<Network, 'ids'>,
): Checked[] {
  if (answers.length === 0) return [];
  const nodes = idTable(network);
  const classIndices = new Map(classes.map((name, index) => [name, index]));
  const checked: Checked[] = [];
  for (const { id, status, label } of answers) {
    const node = nodes.get(id);
    if (status !== 'answered' || node === undefined) continue;
    checked.push({ node, label: typeof label === 'string' ? classIndices.get(label) : label });
  }
  return checked;
}

/** Numbers in their order, then other names in theirs. */
export function compareClasses(one: string, other: string): number {
  const [first, second] = [one, other].map((name) => (Number.isFinite(Number(name)) ? Number(name) : Infinity));
  return first - second || (one < other ? -1 : Number(one > other));
}

/** Values can always be read as classes. Classes can be read as values only if each is a number. */
export function changeGoal(question: Question, goal: GoalId): void {
  const toValues = goals[goal].numeric;
  if (toValues !== goals[question.goal].numeric && question.answers.some(isAnswered)) {
    const answers = question.answers.map((answer) => ({ ...answer }));
    const labelled = answers.filter(isAnswered);
    const word = toValues && labelled.find(({ label }) => !Number.isFinite(Number(label)));
    if (word) {
      throw new SondeError(
        'invalid-input',
        `The answers to "${question.name}" are classes, such as "${word.label}", which this goal cannot use. Add a new question for it.`,
      );
    }
    for (const answer of labelled) answer.label = toValues ? Number(answer.label) : String(answer.label);
    const names = toValues ? [] : labelled.map(({ label }) => String(label)).sort(compareClasses);
    question.classes = [...new Set([...question.classes, ...names])];
    question.answers = answers;
  }
  if (toValues !== goals[question.goal].numeric) delete question.label.audit;
  question.goal = goal;
}
