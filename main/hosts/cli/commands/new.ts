import * as z from 'zod';
import { goalSchema, parameter } from '../../../../core/contract';
import { filePath } from '../../../../core/contract/call';
import { defineCommand } from '../command';

export const newProjectFlags = z.object({
  out: filePath({ title: 'Project', description: 'The .sonde file to write.' }),
  force: parameter(z.boolean().default(false), {
    title: 'Replace',
    description: 'Replace a file of that name, with any answers in it.',
  }),
});

export default defineCommand({
  graph: 'read',
  flags: { file: newProjectFlags, question: z.object({ goal: goalSchema.optional() }) },
  async run({ flags: { file, question }, service, output }) {
    await service.project.updateQuestion(question);
    await service.project.saveCopy({ path: file.out, overwrite: file.force ?? false });
    output.result({ project: file.out }, () => `Wrote ${file.out}.`);
  },
});
