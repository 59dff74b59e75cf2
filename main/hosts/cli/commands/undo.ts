import { SondeError } from '../../../../core/contract';
import { defineCommand, type CommandDefinition } from '../command';

export function historyCommand(direction: 'undo' | 'redo'): CommandDefinition {
  return defineCommand({
    arguments: { '<project>': 'A .sonde project.' },
    async run({ args: [path], service, project, output }) {
      const { warnings } = await service.project.open({ path });
      warnings.forEach((warning) => output.warn(warning));
      const edit = project()[direction];
      if (edit === undefined) throw new SondeError('invalid-input', `${path} has no edit to ${direction}.`);
      await service.project[direction]();
      output.result({ edit }, () => `${direction === 'undo' ? 'Undone' : 'Redone'}: ${edit}.`);
    },
  });
}

export default historyCommand('undo');
