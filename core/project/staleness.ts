import { goals, type GoalId } from '../goals';
import { answersAbout, isAnswered, type Answer } from './answers';
import { auditedIds } from './audits';
import type { ComparisonSettings } from './comparison-settings';
import type { ProjectDocument } from './document';
import type { SavedComparison } from './evaluate';
import { fingerprint, listDigester } from './fingerprint';
import type { Plan, PlanSetup } from './plan';
import type { Question } from './question';
import { roundsFingerprint } from './rounds';
import { mayBeUsed } from './column-names';

/** All that defines a question's model and what is asked of it, apart from the network and the answers. */
export interface Specification
  extends
    Pick<Question, 'settings' | 'priorMatrix' | 'positiveClass'>,
    Pick<PlanSetup, 'constraints' | 'measurements'> {
  goal: GoalId;
}

export function specificationOf({ goal, positiveClass, settings, priorMatrix, plan }: Question): Specification {
  const { constraints, measurements } = plan;
  const sought = goals[goal].search ? positiveClass : undefined;
  return { goal, positiveClass: sought, settings, priorMatrix, constraints, measurements };
}

/** Every result of a question rests on this. Each kind adds only its own options, and the answers that it reads. */
export function modelFingerprint(document: ProjectDocument, question: Question): string {
  const withheld = question.outcomeColumns?.filter(mayBeUsed(question));
  const specification = { ...specificationOf(question), withheld: withheld?.length ? withheld : undefined };
  return fingerprint(document.network, roundsFingerprint(document, question), specification);
}

// Notes and times bear on no result.
const digestOfChecks = listDigester(({ id, status }: Answer) => `${status}  ${id}`);
const digestOfLabels = listDigester(({ id, status, label }: Answer) => `${status} ${label} ${id}`);

/** Answering a plan's own picks is carrying it out, so those answers do not count. Labels do for an adaptive method. */
export function planInputs(
  document: ProjectDocument,
  question: Question,
  { picks, adaptive }: Pick<Plan, 'picks' | 'adaptive'>,
): string {
  const { options, parameters, measurements, measured } = question.plan;
  const picked = new Set(picks.map(({ id }) => id));
  const digest = adaptive ? digestOfLabels : digestOfChecks;
  const unplanned = (answers: Answer[]): unknown =>
    digest(answers.filter((one) => !isAnswered(one) || !picked.has(one.id)));
  const answers = measurements ? [digest(question.answers), unplanned(measured)] : unplanned(question.answers);
  return fingerprint(modelFingerprint(document, question), options, parameters, answers);
}

/** What is answered after a plan outdates it only while it has picks left, and never if an audit asked for it. */
export function isStale(document: ProjectDocument, question: Question, plan: Plan): boolean {
  if (plan.inputs === planInputs(document, question, plan)) return false;
  const dealtWith = new Set(answersAbout(question, !!plan.setup.measurements).map(({ id }) => id));
  const carriedOut = plan.picks.length > 0 && plan.picks.every(({ id }) => dealtWith.has(id));
  const audited = auditedIds(question);
  const counts = ({ id, time }: Answer): boolean => time <= plan.time || !(carriedOut || audited.has(id));
  const [answers, measured] = [question.answers, question.plan.measured].map((list) => list.filter(counts));
  return plan.inputs !== planInputs(document, { ...question, answers, plan: { ...question.plan, measured } }, plan);
}

export function estimateInputs(document: ProjectDocument, question: Question): string {
  const { classes, label, answers, plan } = question;
  const labels = [answers, plan.measured].map((all) =>
    digestOfLabels(all.every(isAnswered) ? all : all.filter(isAnswered)),
  );
  return fingerprint(
    modelFingerprint(document, question),
    classes,
    label.options.estimator,
    label.conclusions?.above,
    labels,
  );
}

/** Answers count only where they are the truth. */
export function comparisonInputs(document: ProjectDocument, question: Question, settings: ComparisonSettings): string {
  const { truth, positive: positiveClass = question.positiveClass } = settings;
  const answers = truth === undefined && digestOfLabels(question.answers);
  return fingerprint(modelFingerprint(document, { ...question, positiveClass }), answers);
}

export function isComparisonStale(document: ProjectDocument, question: Question, comparison: SavedComparison): boolean {
  return comparison.inputs !== comparisonInputs(document, question, comparison.settings);
}
