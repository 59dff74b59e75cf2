import { defineCommand } from '../command';

export default defineCommand({
  graph: 'read',
  async run() {
    throw new Error('The command select is not written yet.');
  },
});
