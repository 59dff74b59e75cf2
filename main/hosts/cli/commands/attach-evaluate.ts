import { attachmentSettings, tableOptions, trainingSource } from '../../../../core/contract/arrivals';
import { defineCommand } from '../command';
import { printTraining } from './attach-text';

export default defineCommand({
  graph: 'read',
  graphOptional: true,
  flags: { source: trainingSource, settings: attachmentSettings, table: tableOptions },
  async run({ flags: { source, settings, table }, service, output }) {
    printTraining(output, await service.arrivals.evaluate({ source: { ...source, table }, settings }));
  },
});
