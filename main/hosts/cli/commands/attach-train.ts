import * as z from 'zod';
import { parameter, SondeError } from '../../../../core/contract';
import { attachmentSettings, modelOf, tableOptions, trainingSource } from '../../../../core/contract/arrivals';
import { defineCommand } from '../command';
import { printTraining } from './attach-text';
import { newProjectFlags } from './new';

const saving = newProjectFlags.partial({ out: true }).extend({
  name: parameter(z.string().trim().min(1).optional(), { title: 'Name', description: 'What to call the model.' }),
});

export default defineCommand({
  graph: 'write',
  graphOptional: true,
  flags: { source: trainingSource, saving, settings: attachmentSettings, table: tableOptions },
  writes: 'project',
  async run({ flags: { source, saving, settings, table }, graph, service, project, output }) {
    const { out, name, force = false } = saving;
    if (!out && !graph?.isProject) {
      const wayOut = 'Give --out PROJECT.sonde, or use "attach evaluate" to see the scores alone';
      throw new SondeError('invalid-input', `A model is kept in a project. ${wayOut}.`);
    }
    if (out && graph?.isProject) {
      throw new SondeError('invalid-input', `The model is saved in ${graph.path} itself. Leave --out out.`);
    }
    const report = await service.arrivals.train({ source: { ...source, table }, settings, name });
    if (out) await service.project.saveAs({ path: out, overwrite: force });
    const saved = { model: modelOf(project().document, report.model).name, project: out ?? graph.path };
    printTraining(output, report, saved);
    output.note(`Saved the model "${saved.model}" in ${saved.project}.`);
  },
});
