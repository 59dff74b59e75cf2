import { defineCommand } from '../command';

export default defineCommand({
  graph: 'read',
  async run() {
    throw new Error('The command inspect is not written yet.');
  },
});
