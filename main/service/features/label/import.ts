import { basename } from 'node:path';
import type * as z from 'zod';
import type { ImportResult, labelCalls } from '../../../../core/contract/label';
import { labelFileOptions } from '../../../../core/formats/answers/options';
import { SondeError } from '../../../../core/errors';
import { goals, type GoalId } from '../../../../core/goals';
import type { KindRule, ReadAnswers } from '../../../../core/workflows/label/read-answers';
import { counterpartOf } from '../../../../core/workflows/label/read-colleague';
import { isAnswered } from '../../../../core/project/answers';
import { conclusionOptions, measureNamed } from '../../../../core/project/conclusion-options';
import { questionOf } from '../../../../core/project/document';
import { mergeAnswers } from '../../../../core/project/labelling/merge';
import { findAttribute } from '../../../../core/graph/network';
import { observeAnswers } from '../../../../core/project/planning/edits';
import type { Question } from '../../../../core/project/question';
import { changeGoal } from '../../../../core/project/question-edits';
import type { CallContext } from '../../context';
import { readChunk } from '../../store/chunk-store';
import { namesProject } from '../../store/log-format';
import { keepOutOfGraph, outcomeColumns } from '../withhold';
import { editQuestion } from './question';
import { markOutcomeColumns } from '../../../../core/workflows/attributes';

type Request = z.output<typeof labelCalls.import.request>;

export async function importLabels(request: Request, context: CallContext): Promise<ImportResult> {
  const question = questionOf(context.project.document, request.question);
  const settled = request.goal ?? (hasSettledGoal(question) ? question.goal : undefined);
  const rule: KindRule = {
    kind: settled && (goals[settled].numeric ? 'values' : 'classes'),
    codes: request.codes,
    classes: question.classes,
  };
  const { labels, reviewer } = request;
  const isProject = labels !== undefined && namesProject(await context.files.input(labels));
  const {
    kind,
    entries: given,
    column,
    skippedRows = [],
    ...read
  } = await (isProject ? readOtherProject : readSources)(request, question, rule, context);
  const entries = reviewer ? given.map((entry) => ({ ...entry, reviewer: entry.reviewer ?? reviewer })) : given;
  const colleague = isProject ? read.source.replace(/\.sonde$/i, '') : undefined;
  read.warnings.push(...(await keepOutOfGraph({ column: request.labelColumn, labels: entries }, context)));
  const outcomes = await outcomeColumns({ column: request.labelColumn, labels: entries }, question, context);
  read.warnings.push(...outcomes.warnings);
  const goal = settled ?? kind;

  let imported!: ImportResult;
  await editQuestion(context.project, question.id, `add labels from ${read.source}`, (draft, saved) => {
    // Merged into a copy, so that a refusal can list what would have happened and still change nothing.
    const start = withGoal(saved, goal);
    const merged = { ...start, plan: { ...start.plan } };
    const counts = mergeAnswers(merged, start, entries, { conflicts: request.conflicts, time: Date.now(), colleague });
    const applied =
      (read.unknown.length === 0 || request.unknown === 'skip') &&
      (counts.conflicts.length === 0 || request.conflicts !== 'refuse');
    const measurements = entries.filter(({ measurement }) => measurement).length;
    imported = {
      ...read,
      ...counts,
      applied,
      goal,
      guessed: !settled && !isProject && !request.keepGoal,
      measurements,
    };
    if (!applied) return;
    markOutcomeColumns(draft, outcomes.names);
    if (skippedRows.length > 0 || saved.label.skippedRows)
      draft.label.skippedRows = [
        ...(saved.label.skippedRows ?? []).filter(({ file }) => file !== read.source),
        ...skippedRows,
      ];
    if (request.keepGoal && goal !== saved.goal) return observeAnswers(draft, merged.answers);
    Object.assign(draft, { goal, answers: merged.answers, classes: merged.classes });
    if (merged.notes) draft.notes = merged.notes;
    draft.plan.measured = merged.plan.measured;
    if (!merged.label.audits) delete draft.label.audits;
    if (column && goals[goal].numeric && !saved.label.conclusions?.quantity) {
      const named = measureNamed(column);
      if (named) draft.label.conclusions = conclusionOptions.parse({ ...named, ...saved.label.conclusions });
    }
  });
  return imported;
}

/** Every new question asks for values, so that goal says nothing until something has been done under it. */
function hasSettledGoal({ goal, answers, plan }: Question): boolean {
  return !goals[goal].numeric || plan.measurements !== undefined || answers.some(isAnswered);
}

function withGoal(question: Question, goal: GoalId): Question {
  const copy = { ...question, label: { ...question.label } };
  changeGoal(copy, goal);
  return copy;
}

async function readOtherProject(
  { labels, labelsQuestion }: Request,
  question: Question,
  rule: KindRule,
  { project, side }: CallContext,
): Promise<ReadAnswers> {
  const { history, chunks } = (await import('../../store/read-project')).readProject(labels!);
  const { network, questions, data } = history.document;
  const { ids, attributes, coordinates } = readChunk(chunks, network);
  const source = basename(labels!);
  return side.label.readProject({
    source,
    question: counterpartOf(questions, question, source, labelsQuestion),
    theirs: { rows: { ids, attributes, coordinates }, numbered: data.source?.report.numbered },
    numbered: project.document.data.source?.report.numbered,
    measurements: question.plan.measurements,
    rule,
  });
}

/** A column that the node table lacks is looked for in the file. With both, the file's labels are the later ones. */
async function readSources(
  request: Request,
  question: Question,
  rule: KindRule,
  { project, files, side }: CallContext,
): Promise<ReadAnswers> {
  const { labels, labelColumn } = request;
  const network = await project.network();
  const column = labels && !findAttribute(network, labelColumn ?? '') ? undefined : labelColumn;
  const fromColumn = column === undefined ? undefined : await side.label.readColumn({ column, rule });
  if (labels === undefined) {
    if (fromColumn) return fromColumn;
    throw new SondeError('invalid-input', 'Name a file of labels, or a column of the node table that holds them.');
  }
  const options = labelFileOptions.parse({ labelsColumn: fromColumn ? undefined : labelColumn, ...request });
  const fromFile = await side.label.readFile({
    path: await files.input(labels),
    rule: { ...rule, kind: fromColumn?.kind ?? rule.kind },
    options,
    source: rule.kind === 'classes' ? undefined : question.plan.measurements,
    numbered: project.document.data.source?.report.numbered,
  });
  return { ...fromFile, entries: [...(fromColumn?.entries ?? []), ...fromFile.entries] };
}
