import { defineCommand } from '../command';

export default defineCommand({
  graph: 'read',
  async run() {
    throw new Error('The command report is not written yet.');
  },
});
