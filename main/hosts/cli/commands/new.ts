import * as z from 'zod';
import { modelSettings, parameter, questionOf } from '../../../../core/contract';
import { filePath } from '../../../../core/contract/call';
import { defineCommand } from '../command';
import { applyConclusionFlags, conclusionFlags } from './conclusion-flags';
import { applyLabels, labelFlags, warnOfAbsentPositive } from './label-flags';
import { goalOf, selectFlags, tellOfAttributes } from './plan-flags';

export const newProjectFlags = z.object({
  out: filePath({ title: 'Project', description: 'The .sonde file to write.' }),
  force: parameter(z.boolean().default(false), {
    title: 'Replace',
    description: 'Replace a file of that name, with any answers in it.',
  }),
});

export default defineCommand({
  graph: 'read',
  flags: {
    file: newProjectFlags,
    question: selectFlags.question,
    model: modelSettings.pick({ attributes: true }),
    labels: labelFlags,
    conclusions: conclusionFlags,
  },
  writes: 'project',
  async run(context) {
    const { flags, service, output } = context;
    const { file, question, labels } = flags;
    await service.project.updateQuestion({
      settings: { ...questionOf(context.project().document).settings, ...flags.model },
    });
    await applyLabels({ service, output }, labels, goalOf(question));
    await service.project.updateQuestion({ positiveClass: question.positive });
    warnOfAbsentPositive(context);
    await tellOfAttributes(context);
    await applyConclusionFlags(context, flags.conclusions);
    await service.project.saveCopy({ path: file.out, overwrite: file.force ?? false });
    output.result({ project: file.out }, () => `Wrote ${file.out}.`);
  },
});
