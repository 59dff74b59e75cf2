import { defineCommand } from '../command';

export default defineCommand({
  graph: 'read',
  async run() {
    throw new Error('The command evaluate is not written yet.');
  },
});
