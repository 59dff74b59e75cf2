import { Command, CommanderError } from 'commander';
import { SondeError } from '../../../core/contract';
import { description, version } from '../../../package.json';
import { attachCommand } from './attach-command';
import { commands, groups } from './commands';
import { Output } from './output';
import { harmlessLines } from './terminal-text';

const BAD_INPUT = 2;
const BUG = 1;

/** Runs one command line, and returns its exit status. */
export async function runProgram(argv: string[]): Promise<number> {
  const output = new Output();
  try {
    await (await buildProgram(argv, output)).parseAsync(argv, { from: 'user' });
    return 0;
  } catch (error) {
    // Commander has printed its message, the help or the version.
    if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : BAD_INPUT;
    if (error instanceof SondeError) {
      output.note(`error: ${error.message}`);
      return BAD_INPUT;
    }
    output.note('error: Sonde failed in a way that it should not. Please report this, with the lines below.');
    process.stderr.write(`${harmlessLines(String((error as Error)?.stack ?? error))}\n`);
    return BUG;
  }
}

/** Every command is listed, but only the one that is named is loaded. */
async function buildProgram(argv: string[], output: Output): Promise<Command> {
  const program = new Command('sonde')
    .description(description)
    .version(version)
    .exitOverride()
    .configureOutput({ outputError: (message, write) => write(harmlessLines(message)) });
  const words = `${argv.filter((word, at) => at > 1 || word !== 'help').join(' ')} `;
  for (const [name, { summary, load }] of Object.entries(commands)) {
    const [first, second] = name.split(' ');
    const parent = second ? groupOf(program, first) : program;
    const command = parent.command(second ?? first).description(summary);
    if (words.startsWith(`${name} `)) attachCommand(command, (await load()).default, output);
  }
  return program;
}

function groupOf(program: Command, name: string): Command {
  return program.commands.find((group) => group.name() === name) ?? program.command(name).description(groups[name]);
}
