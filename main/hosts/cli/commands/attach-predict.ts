import { defineCommand } from '../command';

export default defineCommand({
  graph: 'read',
  async run() {
    throw new Error('The command attach-predict is not written yet.');
  },
});
