import type { AnswerLabel, Subject } from '../goals/goal';
import { idTable, type Network } from '../graph/network';
import type { Checked } from '../sampling/problem';

export const answerStatuses = ['answered', 'skipped', 'uncheckable'] as const;

export type { AnswerLabel, Subject };

/** One person's label. */
export interface Review {
  label: AnswerLabel;
  reviewer?: string;
  /** When the check was made, in milliseconds since 1970. */
  date: number;
}

/** What the analyst said about one node. A node has at most one answer. */
export interface Answer {
  /** The node's id, so that the answer outlives a newer import of the graph. */
  id: string;
  status: (typeof answerStatuses)[number];
  /** Present when the status is `answered`. */
  label?: AnswerLabel;
  /** When it reached the project, in milliseconds since 1970. A correction keeps it. */
  time: number;
  /** When the check was made, if that was not then. */
  date?: number;
  note?: string;
  reviewer?: string;
  /** Where several people have labelled the node, each one's own label. */
  reviews?: Review[];
  /** `label` was chosen in view of the reviews. */
  settled?: boolean;
  /** The analyst chose the node, so it is no check of the queue's. */
  unasked?: boolean;
  /** The row that it is about, where the first release left it on the number that this row once had. */
  givenFor?: { id: string };
}

/** A note on something that has no answer. */
export interface Note extends Subject {
  text: string;
}

declare module './question' {
  interface Question {
    notes?: Note[];
    /** The earlier rounds, oldest first, each with the name of the column in which this question sees its answers. */
    rounds?: { question: string; column: string }[];
  }
}

export function isSameSubject(one?: Subject, other?: Subject): boolean {
  return one !== undefined && one.id === other?.id && !one.measurement === !other.measurement;
}

/** The label in use, and those of all reviewers. */
export function labelsOf({ label, reviews = [] }: Answer): AnswerLabel[] {
  return [...(label === undefined ? [] : [label]), ...reviews.map((review) => review.label)];
}

export function relabelled(answer: Answer, change: (label: AnswerLabel) => AnswerLabel): Answer {
  const { label, reviews } = answer;
  return {
    ...answer,
    ...(label !== undefined && { label: change(label) }),
    ...(reviews && { reviews: reviews.map((review) => ({ ...review, label: change(review.label) })) }),
  };
}

/** The part of a question that holds its answers. */
interface AnswerLists {
  answers: Answer[];
  plan: { measured: Answer[] };
}

export function answersAbout(question: AnswerLists, measurement = false): Answer[] {
  return measurement ? question.plan.measured : question.answers;
}

export function setAnswers(question: AnswerLists, measurement: boolean, answers: Answer[]): void {
  if (measurement) question.plan.measured = answers;
  else question.answers = answers;
}

export function isAnswered({ status }: Pick<Answer, 'status'>): boolean {
  return status === 'answered';
}

/** The ids of a network's nodes. */
export interface HasNode {
  has(id: string): boolean;
}

/** The labels whose nodes the network lacks. They stay in the project, and count again if the nodes return. */
export function strandedAnswers({ answers }: Pick<AnswerLists, 'answers'>, nodes: HasNode): Answer[] {
  return answers.filter((answer) => isAnswered(answer) && !nodes.has(answer.id));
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
