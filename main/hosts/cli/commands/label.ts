import * as z from 'zod';
import { formatCount } from '../../../../core/numbers';
import { goalSchema, questionOf, SondeError } from '../../../../core/contract';
import { describeImport, isAnswered } from '../../../../core/contract/label';
import { defineCommand } from '../command';
import { applyLabels, labelFlags } from './label-flags';

export default defineCommand({
  graph: 'write',
  flags: { labels: labelFlags, question: z.object({ goal: goalSchema.optional() }) },
  async run(context) {
    const { flags, graph, output, project } = context;
    if (!graph.isProject) {
      const way = `Make one with "sonde new ${graph.path} --out PROJECT.sonde", or use "sonde infer" on the graph itself.`;
      throw new SondeError('invalid-input', `${graph.path} is not a project, so it cannot keep labels. ${way}`);
    }
    if (flags.labels.labels === undefined && flags.labels.labelColumn === undefined) {
      throw new SondeError('invalid-input', 'Give --labels FILE, or --label-column with a column of the node table.');
    }
    const outcome = (await applyLabels(context, flags.labels, flags.question.goal))!;
    const { answers, plan } = questionOf(project().document);
    const labels = answers.filter(isAnswered).length + plan.measured.filter(isAnswered).length;
    output.result(
      { ...outcome, labels },
      () => `${describeImport(outcome)} The question now has ${formatCount(labels, 'label')}.`,
    );
  },
});
