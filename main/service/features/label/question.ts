import type { Members } from '../../../../core/contract/label';
import { SondeError } from '../../../../core/errors';
import { quote } from '../../../../core/formats/report';
import { idTable } from '../../../../core/graph/network';
import { rowOf } from '../../../../core/linalg/sparse';
import type { Subject } from '../../../../core/project/answers';
import { questionOf } from '../../../../core/project/document';
import { emptyEvaluateState } from '../../../../core/project/evaluate';
import { fingerprint } from '../../../../core/project/fingerprint';
import { asksForMeasurements } from '../../../../core/workflows/label/queue';
import { shownPlan } from '../../../../core/project/plan';
import { measurementsOf } from '../../../../core/workflows/plan/measurements';
import type { Question } from '../../../../core/project/question';
import type { OpenProject } from '../../open-project';

/** The recipe is given a draft of the question, and the question as it is saved when the edit's turn comes. */
export function editQuestion(
  project: OpenProject,
  id: string | undefined,
  label: string,
  recipe: (draft: Question, saved: Question) => unknown,
): Promise<void> {
  return project.edit(label, (draft) => recipe(questionOf(draft, id), questionOf(project.document, id)));
}

/** The question without the results that no job of labelling reads, since it is copied to a thread for each answer. */
export function forJobs(question: Question): Question {
  const shown = shownPlan(question);
  const plans = shown ? [{ ...shown, picks: [] }] : [];
  return {
    ...question,
    plan: { ...question.plan, plans },
    label: { ...question.label, audits: undefined },
    evaluate: emptyEvaluateState(),
  };
}

export function requireSubject(project: OpenProject, question: Question, { id, measurement }: Subject): void {
  if (measurement) membersOf(project, question, id);
  else if (!idTable(project.readChunk(project.document.network)).has(id)) {
    throw new SondeError('invalid-input', `The graph has no node ${quote(id)}.`);
  }
}

export function membersOf(project: OpenProject, question: Question, id: string): Members {
  const { network } = project.document;
  const source = asksForMeasurements(question) ? question.plan.measurements : undefined;
  const measurements =
    source &&
    project.memo('label.measurements', fingerprint(network, source), () => {
      const file = source.kind === 'file' ? project.readChunk(source.content) : undefined;
      return measurementsOf(source, project.readChunk(network), file);
    });
  const row = measurements && idTable(measurements).get(id);
  if (row === undefined) throw new SondeError('invalid-input', `The question has no measurement ${quote(id)}.`);
  const { indices, values } = rowOf(measurements!.matrix, row);
  return { nodes: Int32Array.from(indices), weights: Float64Array.from(values) };
}
