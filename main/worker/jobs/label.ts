import { writeTable } from '../../../core/formats/writers/write-table';
import type { LabelFileOptions } from '../../../core/formats/answers/options';
import type { KindRule, ReadAnswers } from '../../../core/workflows/label/read-answers';
import { idTable } from '../../../core/graph/network';
import type { LearningCurve } from '../../../core/workflows/conclusions/learning-curve';
import { fingerprint } from '../../../core/project/fingerprint';
import type { Estimates } from '../../../core/goals/estimates';
import { Estimation, type Setting } from '../../../core/workflows/label/estimator';
import { asksForMeasurements, type Queue } from '../../../core/workflows/label/queue';
import type { Replanning } from '../../../core/workflows/label/replan';
import type { MeasurementSource } from '../../../core/project/plan';
import { measurementsOf, type Measurements } from '../../../core/workflows/plan/measurements';
import type { Question } from '../../../core/project/question';
import { specificationOf } from '../../../core/project/staleness';
import type { Version } from '../../../core/workflows/update/match-nodes';
import type { JobContext } from '../context';
import { readInput } from '../read-input';
import type { Explanation } from '../../../core/workflows/label/explain';

export function estimate(
  { question, change }: { question: Question; change: boolean },
  context: JobContext,
): Estimates {
  const basis = fingerprint(question.id, specificationOf(question), question.label.options);
  const estimator = context.memo('label.estimator', basis, () => new Estimation());
  return estimator.estimate(question, settingOf(question, context), change);
}

export async function explain(
  { question, id }: { question: Question; id: string },
  context: JobContext,
): Promise<Explanation> {
  const { explain } = await import('../../../core/workflows/label/explain');
  return explain(question, idTable(context.network).get(id)!, settingOf(question, context));
}

export async function replan(input: Replanning, context: JobContext): Promise<Pick<Queue, 'items' | 'endedBy'>> {
  const { replan } = await import('../../../core/workflows/label/replan');
  return replan(input, settingOf(input.question, context));
}

export async function learningCurve(
  { question, estimates }: { question: Question; estimates: Estimates },
  context: JobContext,
): Promise<LearningCurve | undefined> {
  const { learningCurveOf } = await import('../../../core/workflows/conclusions/learning-curve');
  return learningCurveOf(question, settingOf(question, context), estimates);
}

export async function readFile(
  input: { path: string; rule: KindRule; options: LabelFileOptions; source?: MeasurementSource; numbered?: boolean },
  context: JobContext,
): Promise<ReadAnswers> {
  const { readAnswerFile } = await import('../../../core/workflows/label/read-answers');
  const { subjectNames } = await import('../../../core/workflows/label/subjects');
  const { path, rule, options, source, numbered } = input;
  const names = subjectNames(context.network, source, source && rowsOf(source, context));
  return readAnswerFile(await readInput(path), names, rule, options, numbered ? context.network : undefined);
}

export async function readProject(
  input: {
    source: string;
    question: Question;
    theirs: Version;
    numbered?: boolean;
    measurements?: MeasurementSource;
    rule: KindRule;
  },
  context: JobContext,
): Promise<ReadAnswers> {
  const { readColleague } = await import('../../../core/workflows/label/read-colleague');
  const { source, question, theirs, numbered, measurements, rule } = input;
  const hasMeasurement = (name: string): boolean => !!measurements && idTable(rowsOf(measurements, context)).has(name);
  return readColleague(source, question, { theirs, ours: { rows: context.network, numbered }, hasMeasurement }, rule);
}

export async function readColumn(
  { column, rule }: { column: string; rule: KindRule },
  { network }: JobContext,
): Promise<ReadAnswers> {
  const { readAnswerColumn } = await import('../../../core/workflows/label/read-answers');
  return readAnswerColumn(network, column, rule);
}

export async function writeEstimates(
  { question, estimates, path }: { question: Question; estimates: Estimates; path: string },
  { network }: JobContext,
): Promise<Uint8Array> {
  const { estimatesTable } = await import('../../../core/workflows/label/write-results');
  return writeTable(path, estimatesTable(question, network, estimates));
}

function settingOf(question: Question, context: JobContext): Setting {
  const { network, monitor } = context;
  const model = context.model(question);
  const measurements = asksForMeasurements(question) ? rowsOf(question.plan.measurements!, context) : undefined;
  return { model, network, measurements, monitor };
}

function rowsOf(source: MeasurementSource, context: JobContext): Measurements {
  return context.memo('label.measurements', fingerprint(source), () =>
    measurementsOf(source, context.network, source.kind === 'file' ? context.chunk(source.content) : undefined),
  );
}
