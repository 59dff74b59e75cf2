import { SondeError } from '../../errors';
import { quote, quoteSome } from '../../formats/report';
import { idTable } from '../../graph/network';
import type { Answer, AnswerLabel, Subject } from '../../project/answers';
import { classMatcher } from '../../project/labelling/classes';
import type { Entry } from '../../project/labelling/merge';
import type { Question } from '../../project/question';
import { matchNodes, type Version } from '../update/match-nodes';
import type { KindRule, ReadAnswers } from './read-answers';

/** The question of another project that asks what this one does: the one named, or else the only one that could. */
export function counterpartOf(questions: readonly Question[], own: Question, source: string, name?: string): Question {
  const worked = questions.filter(
    ({ answers, plan, notes = [] }) => answers.length + plan.measured.length + notes.length > 0,
  );
  const named = (name === undefined ? worked : questions).filter((question) => question.name === (name ?? own.name));
  const found = named[0] ?? (name === undefined && worked.length === 1 ? worked[0] : undefined);
  if (found) return found;
  if (worked.length === 0) throw new SondeError('invalid-input', `${source} has no answers.`);
  const names = quoteSome(
    worked.map((question) => question.name),
    20,
  );
  throw new SondeError(
    'invalid-input',
    `${source} has no question named ${quote(name ?? own.name)}. It has answers to ${names}: name one (--labels-question).`,
  );
}

/**
 * Another project's answers and notes as entries for this one. Nodes are matched as they are between versions of a graph.
 * @param hasMeasurement whether this question has a measurement of that name
 */
export function readColleague(
  source: string,
  question: Question,
  { theirs, ours, hasMeasurement }: { theirs: Version; ours: Version; hasMeasurement(name: string): boolean },
  rule: KindRule,
): ReadAnswers {
  const matches = matchNodes(theirs, ours);
  const ownId = ({ id, measurement }: Subject): string | undefined => {
    if (measurement) return hasMeasurement(id) ? id : undefined;
    const node = idTable(theirs.rows).get(id);
    if (node !== undefined) return ours.rows.ids[matches[node]];
    return !theirs.numbered && !ours.numbered && idTable(ours.rows).has(id) ? id : undefined;
  };
  const areValues = [...question.answers, ...question.plan.measured].some(({ label }) => typeof label === 'number');
  const kind = rule.kind ?? (areValues || question.classes.length === 0 ? 'values' : 'classes');
  const knownClass = classMatcher(rule.classes ?? []);
  const converted = (label: AnswerLabel): AnswerLabel => {
    if (kind === 'classes') return knownClass(String(label)) ?? String(label);
    if (Number.isFinite(Number(label))) return Number(label);
    const cause = `The answers in ${source} are classes, such as ${quote(String(label))}, and this question asks for values.`;
    throw new SondeError('invalid-input', `${cause} Add them to another question.`);
  };
  const entriesOf = (
    { id, status, note, reviews = [], settled, time, date = time, ...answer }: Answer,
    measurement: boolean,
  ): Entry[] => {
    // The label in use goes first, and so is in use here too. After a settlement, the others are not reopened.
    const others = settled ? [] : reviews.filter(({ reviewer }) => reviewer !== answer.reviewer);
    return [{ ...answer, date }, ...others].map(({ label, date, reviewer }) => ({
      ...{ id, measurement, status, note, date, reviewer },
      label: label === undefined ? undefined : converted(label),
    }));
  };
  const given = [
    ...question.answers.flatMap((answer) => entriesOf(answer, false)),
    ...question.plan.measured.flatMap((answer) => entriesOf(answer, true)),
    ...(question.notes ?? []).map(({ text, ...subject }): Entry => ({ ...subject, note: text })),
  ];
  const entries = given.flatMap((entry) => (ownId(entry) === undefined ? [] : { ...entry, id: ownId(entry)! }));
  const unknown = given
    .filter((entry) => ownId(entry) === undefined)
    .map(({ id, label }) => ({ id, label: String(label ?? '') }));
  return { source, kind, looksCoded: false, entries, unknown, warnings: [] };
}
