import type { Command } from 'commander';
import { importOptions } from '../../../core/contract/data';
import { SondeService } from '../../service';
import { connectLocally } from '../../service/local-client';
import type { CommandContext, CommandDefinition } from './command';
import { addFlags, readFlags } from './flags';
import { openGraph, questionFlag } from './open-graph';
import type { Output } from './output';

/** Gives a commander command the arguments, flags and action of a definition. */
export function attachCommand(command: Command, definition: CommandDefinition, output: Output): void {
  const { graph, graphOptional, flags = {} } = definition;
  if (graph) command.argument(graphOptional ? '[graph]' : '<graph>', 'A graph file, or a .sonde project.');
  for (const [name, description] of Object.entries(definition.arguments ?? {})) command.argument(name, description);
  for (const schema of Object.values(flags)) addFlags(command, schema);
  command.option('--json', 'Print the result as JSON.');
  if (graph) {
    addFlags(command, questionFlag);
    addFlags(command, importOptions, 'Reading a graph file:');
  }
  command.action(() => runCommand(command, definition, output));
}

async function runCommand(command: Command, definition: CommandDefinition, output: Output): Promise<void> {
  output.json = Boolean(command.getOptionValue('json'));
  const groups = Object.entries(definition.flags ?? {});
  const flags = Object.fromEntries(groups.map(([group, schema]) => [group, readFlags(command, schema)]));
  const args = [...command.args];
  const path = definition.graph && args.shift();
  const request = path !== undefined && {
    path,
    access: definition.graph!,
    options: readFlags(command, importOptions),
    ...readFlags(command, questionFlag),
  };

  const service = new SondeService({ paths: 'any', threading: 'parallel' });
  try {
    const client = connectLocally(service, { onJobs: (jobs) => output.progress(jobs.at(-1)) });
    const graph = request ? await openGraph(client, request) : undefined;
    const out: string | undefined = command.getOptionValue('out');
    const { writes = 'table' } = definition;
    if (out !== undefined)
      await client.service.project.checkOutput({
        path: out,
        kind: typeof writes === 'function' ? writes(out) : writes,
      });
    graph?.warnings.forEach((warning) => output.warn(warning));
    await definition.run({ ...client, flags, args, graph, output } as CommandContext);
  } finally {
    await service.close();
  }
}
