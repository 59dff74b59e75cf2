import * as z from 'zod';
import { goals, idTable, parameter, questionOf, SondeError, type Question } from '../../../../core/contract';
import { filePath } from '../../../../core/contract/call';
import { describeConclusions, totalRows, type Conclusions } from '../../../../core/contract/conclusions';
import {
  agreementsOf,
  describeAnswers,
  disagreementsOf,
  describeEstimates,
  estimateOf,
  isAnswered,
  labelOptions,
  probabilityOf,
  uncertaintyOf,
  type AnswerLabel,
  type Estimates,
  type Explanation,
} from '../../../../core/contract/label';
import { constraintOptions } from '../../../../core/contract/plan';
import { formatNumber } from '../../../../core/numbers';
import { defineCommand } from '../command';
import { longTable, table } from '../table';
import { applyConclusionFlags, conclusionFlags } from './conclusion-flags';
import { applyLabels, labelFlags, warnOfAbsentPositive } from './label-flags';
import { applyModelFlags, goalOf, modelFlags, selectFlags, tellOfAttributes } from './plan-flags';

const LISTED_SUSPECTS = 10;

interface Row {
  id: string;
  estimate: AnswerLabel | null;
  uncertainty: number | null;
  evidence: boolean;
  lower?: number | null;
  upper?: number | null;
  probability?: number | null;
}

export default defineCommand({
  graph: 'read',
  flags: {
    labels: labelFlags,
    question: selectFlags.question,
    ...modelFlags,
    estimator: labelOptions.pick({ estimator: true }),
    constraints: constraintOptions.pick({ only: true, noiseColumn: true }),
    conclusions: conclusionFlags,
    node: z.object({
      why: parameter(z.string().min(1).optional(), {
        title: 'Why',
        description: 'Also say why this node has its estimate.',
      }),
    }),
    stopping: z.object({
      learningCurve: parameter(z.boolean().default(false), {
        title: 'Learning curve',
        description:
          'Also say what the next 10 and 50 checks are expected to buy, which takes as long as planning them.',
      }),
    }),
    file: z.object({
      out: filePath({
        title: 'Output file',
        description:
          'Write the estimates to this .csv, .xlsx, .tsv, .json or .geojson file, or with the graph to a .graphml file.',
      }).optional(),
    }),
  },
  writes: 'nodes',
  async run(context) {
    const { flags, graph, service, project, chunk, output } = context;
    const current = (): Question => questionOf(project().document);
    const { positive } = flags.question;
    const goal = goalOf(flags.question);
    await applyModelFlags(context);
    await service.plan.configure({ changes: flags.constraints });
    await service.label.setOptions({ options: { ...current().label.options, ...flags.estimator } });
    const added = await applyLabels(context, flags.labels, goal, graph.isProject ? 'values' : 'classes');
    await service.project.updateQuestion({ positiveClass: positive });
    warnOfAbsentPositive(context);
    await applyConclusionFlags(context, flags.conclusions);

    const question = current();
    if (!added && ![question.answers, question.plan.measured].some((answers) => answers.some(isAnswered))) {
      const cause = graph.isProject ? 'The question has no answers yet.' : 'There is nothing to infer from.';
      throw new SondeError('invalid-input', `${cause} Give --labels FILE, or --label-column with --nodes.`);
    }
    await tellOfAttributes(context);
    if (!goal && !added?.guessed) output.note(`The goal is ${question.goal}, as the question has it.`);

    // The answers of a file come in no telling order, so what the last of them changed says nothing.
    const estimates = await service.label.estimates({ change: !added });
    const conclusions = await service.conclusions.get({});
    const learningCurve = flags.stopping.learningCurve ? await service.conclusions.learningCurve({}) : undefined;
    const why = flags.node.why === undefined ? undefined : await service.label.explain({ id: flags.node.why });
    const { out } = flags.file;
    if (out) await service.label.exportEstimates({ path: out });
    const { ids } = await chunk(project().document.network);
    const findings = [
      ...describeConclusions(conclusions, learningCurve),
      ...describeAnswers(question, idTable({ ids })),
      ...describeEstimates(question, estimates),
    ];
    for (const { text, warning } of findings) if (warning) output.warn(text);

    const rowOf = rowMaker(question, estimates);
    const warnings = [...graph.warnings, ...(added?.warnings ?? [])];
    const { totals, audits, search } = conclusions;
    const audit = audits.findLast(({ score }) => score)?.score;
    const result = {
      estimates: output.json ? ids.map(rowOf) : [],
      ...figuresOf(question, estimates),
      totals,
      audit,
      audits,
      search,
      learningCurve,
      why,
      findings,
      warnings,
    };
    const reviews = { agreements: agreementsOf(question), disagreements: disagreementsOf(question) };
    output.result(
      { ...result, ...reviews, unknown: added?.unknown ?? [], conflicts: added?.conflicts ?? [] },
      function* () {
        const summary = findings.filter(({ warning }) => !warning).map(({ text }) => text);
        yield* out ? [`Wrote ${out}.`] : rowsAsText(ids.length, (node) => rowOf(ids[node], node));
        yield* [
          totalsAsText(conclusions),
          summary.join('\n'),
          why && explanationAsText(flags.node.why!, why),
          suspectsAsText(estimates),
        ]
          .filter(Boolean)
          .map((paragraph) => `\n${paragraph}`);
      },
    );
  },
});

function rowMaker({ goal, positiveClass }: Question, estimates: Estimates): (id: string, node: number) => Row {
  const positive =
    estimates.kind === 'classes' && goals[goal].search ? estimates.classes.indexOf(positiveClass ?? '') : -1;
  return (id, node) => {
    const evidence = estimates.evidence[node] > 0;
    const uncertainty = evidence ? uncertaintyOf(estimates, node) : null;
    const row: Row = { id, estimate: estimateOf(estimates, node) ?? null, uncertainty, evidence };
    if (estimates.kind === 'values') {
      row.lower = evidence && estimates.scaleKnown ? estimates.lower[node] : null;
      row.upper = evidence && estimates.scaleKnown ? estimates.upper[node] : null;
      if (estimates.chanceAbove)
        row.probability = evidence && estimates.scaleKnown ? estimates.chanceAbove[node] : null;
    } else if (positive >= 0) {
      row.probability = evidence ? probabilityOf(estimates, node, positive) : null;
    }
    return row;
  };
}

function figuresOf(question: Question, estimates: Estimates): object {
  const { used, exact, withoutEvidence, check, change, restsOn } = estimates;
  const common = { goal: question.goal, labels: used, exact, withoutEvidence, check, change, restsOn };
  if (estimates.kind === 'classes') {
    return { ...common, classes: estimates.classes.map((name, at) => ({ name, nodes: estimates.tally[at] })) };
  }
  const { level, strength, sigma, logarithmic, scaleKnown, levelKnown } = estimates;
  return { ...common, model: { level, strength, sigma, logarithmic, scaleKnown, levelKnown } };
}

function rowsAsText(count: number, rowAt: (node: number) => Row): Iterable<string> {
  const columns = (['id', 'estimate', 'uncertainty', 'lower', 'upper', 'probability'] as const).filter(
    (column) => rowAt(0)[column] !== undefined,
  );
  return longTable(columns, count, (node) => {
    const row = rowAt(node);
    return columns.map((column) => (column === 'estimate' && !row.evidence ? 'no evidence' : row[column]));
  });
}

function totalsAsText(conclusions: Conclusions): string {
  const rows = totalRows(conclusions);
  if (rows.length === 0) return '';
  const shared = rows.some(({ share }) => share);
  return table(
    ['total', 'estimate', '95% interval', ...(shared ? ['share', '95% interval'] : []), 'basis'],
    rows.map(({ title, estimate, interval, share, shareInterval, total }) => [
      ...[title, estimate, interval],
      ...(shared ? [share, shareInterval] : []),
      total.basis,
    ]),
  );
}

function suspectsAsText({ kind, check }: Estimates): string {
  if (check.suspects.length === 0) return '';
  const shown = check.suspects.slice(0, LISTED_SUSPECTS);
  return table(
    ['id', 'answer', 'the others say', kind === 'values' ? 'standard deviations' : 'probability'],
    shown.map(({ id, label, predicted, strength }) => [id, label, predicted, strength]),
  );
}

function explanationAsText(id: string, { reasons, like, words }: Explanation): string {
  if (reasons.length === 0) return `The answers do not yet set "${id}" apart from any other node.`;
  return [
    table(
      [`why "${id}"`, ''],
      reasons.map(({ title, text }) => [title, text]),
    ),
    like.length > 0 &&
      `It is most like ${like.map((other) => `"${other.id}" (${typeof other.label === 'number' ? formatNumber(other.label, 6) : other.label})`).join(', ')}.`,
    words.some(({ weight }) => weight > 0) &&
      `Words that speak for it: ${words.flatMap(({ word, weight }) => (weight > 0 ? word : [])).join(', ')}.`,
  ]
    .filter(Boolean)
    .join('\n');
}
