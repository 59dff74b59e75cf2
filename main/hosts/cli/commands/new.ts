import * as z from 'zod';
import { goalSchema, parameter } from '../../../../core/contract';
import { filePath } from '../../../../core/contract/call';
import { defineCommand } from '../command';
import { applyLabels, labelFlags } from './label-flags';

export const newProjectFlags = z.object({
  out: filePath({ title: 'Project', description: 'The .sonde file to write.' }),
  force: parameter(z.boolean().default(false), {
    title: 'Replace',
    description: 'Replace a file of that name, with any answers in it.',
  }),
});

export default defineCommand({
  graph: 'read',
  flags: { file: newProjectFlags, question: z.object({ goal: goalSchema.optional() }), labels: labelFlags },
  async run({ flags: { file, question, labels }, service, output }) {
    await applyLabels({ service, output }, labels, question.goal);
    await service.project.saveCopy({ path: file.out, overwrite: file.force ?? false });
    output.result({ project: file.out }, () => `Wrote ${file.out}.`);
  },
});
