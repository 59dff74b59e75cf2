import * as z from 'zod';
import { formatCount } from '../../../../core/numbers';
import { goalSchema, questionOf, SondeError } from '../../../../core/contract';
import { describeAudit, openAuditNodes } from '../../../../core/contract/conclusions';
import {
  agreementsOf,
  describeAnswers,
  describeImport,
  describeReviews,
  disagreementsOf,
  isAnswered,
  strandedAnswers,
} from '../../../../core/contract/label';
import { defineCommand } from '../command';
import { shortTable } from '../table';
import { applyLabels, labelFlags } from './label-flags';

export default defineCommand({
  graph: 'write',
  flags: { labels: labelFlags, question: z.object({ goal: goalSchema.optional() }) },
  async run(context) {
    const { flags, graph, service, output, project, chunk } = context;
    if (!graph.isProject) {
      const way = `Make one with "sonde new ${graph.path} --out PROJECT.sonde", or use "sonde infer" on the graph itself.`;
      throw new SondeError('invalid-input', `${graph.path} is not a project, so it cannot keep labels. ${way}`);
    }
    if (flags.labels.labels === undefined && flags.labels.labelColumn === undefined) {
      throw new SondeError('invalid-input', 'Give --labels FILE, or --label-column with a column of the node table.');
    }
    const waited = openAuditNodes(questionOf(project().document)).length;
    const imported = (await applyLabels(context, flags.labels, flags.question.goal))!;
    const question = questionOf(project().document);
    const nodes = new Set((await chunk(project().document.network)).ids);
    const stranded = strandedAnswers(question, nodes).length;
    const labels = [...question.answers, ...question.plan.measured].filter(isAnswered).length - stranded;
    const disagreements = disagreementsOf(question);
    const waits = openAuditNodes(question).length;
    const conclusions = waits < waited ? await service.conclusions.get({}) : undefined;
    const audit = conclusions?.audits.at(-1);
    output.result({ ...imported, labels, audit, stranded, agreements: agreementsOf(question), disagreements }, () => {
      const rows = disagreements.map(({ id, label, reviews }) => [id, label, describeReviews(reviews)]);
      return [
        `${describeImport(imported)} The question now has ${formatCount(labels, 'label')}.`,
        ...describeAnswers(question, nodes).map(({ text }) => text),
        ...(audit ? [describeAudit(audit, conclusions!)] : []),
        ...(rows.length > 0 ? [`\n${shortTable(['id', 'in use', 'reviews'], rows)}\n\n${SETTLE}`] : []),
      ].join('\n');
    });
  },
});

const SETTLE = 'Settle them in the Label step, or give a table of id and label with --conflicts replace.';
