import { produce } from 'immer';
import type { Answer } from '../../project/answers';
import type { ProjectDocument } from '../../project/document';
import type { SavedComparison } from '../../project/evaluate';
import { fingerprint } from '../../project/fingerprint';
import type { Plan } from '../../project/plan';
import type { Question } from '../../project/question';
import { comparisonInputs, planInputs } from '../../project/staleness';

/**
 * Gives each plan and comparison the fingerprint that its inputs have today. States come oldest first, so a result is
 * met while it is fresh, and takes its new fingerprint into the later states in which it may be stale.
 */
export function fingerprintRenewer(): (saved: ProjectDocument, migrated: ProjectDocument) => ProjectDocument {
  const renewed = new Map<string, string>();
  const renew = (result: { inputs: string }, key: string, before: () => string, now: () => string): void => {
    const known = `${key} ${result.inputs}`;
    if (!renewed.has(known) && result.inputs === before()) renewed.set(known, now());
    result.inputs = renewed.get(known) ?? result.inputs;
  };
  return (saved, migrated) =>
    produce(migrated, (draft) => {
      saved.questions.forEach((old, at) => {
        const question = migrated.questions[at];
        old.plan.plans.forEach((plan, place) =>
          renew(
            draft.questions[at].plan.plans[place],
            plan.id,
            () => formerPlanInputs(saved, old, plan),
            () => planInputs(migrated, question, question.plan.plans[place]),
          ),
        );
        const { comparison } = old.evaluate;
        if (!comparison) return;
        renew(
          draft.questions[at].evaluate.comparison!,
          `${old.id} ${comparison.time}`,
          () => formerComparisonInputs(saved, old, comparison),
          () => comparisonInputs(migrated, question, question.evaluate.comparison!.settings),
        );
      });
    });
}

// The fingerprints of format 1, which read its fields and must stay as they are.

function formerPlanInputs({ network }: ProjectDocument, question: Question, { picks }: Plan): string {
  const { goal, settings, priorMatrix, positiveClass, plan } = question;
  const picked = new Set(picks.map(({ id }) => id));
  const bearing = (answers: readonly Answer[], own: boolean): string[] =>
    answers
      .filter(({ id, status }) => !own || status !== 'answered' || !picked.has(id))
      .map(({ id, status, label }) => `${status} ${goal === 'values' ? '' : label} ${id}`);
  return fingerprint(
    [network, goal, settings, priorMatrix, goal === 'positives' && positiveClass],
    [plan.options, plan.parameters, plan.constraints, plan.measurements],
    bearing(question.answers, !plan.measurements),
    plan.measurements && bearing(plan.measured, true),
  );
}

function formerComparisonInputs({ network }: ProjectDocument, question: Question, saved: SavedComparison): string {
  const { goal, settings, priorMatrix, positiveClass, plan, answers } = question;
  return fingerprint(
    fingerprint(network, settings, priorMatrix),
    goal,
    plan.constraints,
    goal === 'positives' ? (saved.settings.positive ?? positiveClass) : undefined,
    saved.settings.truth === undefined ? answers : undefined,
  );
}
