import { runProgram } from './cli/program';
import { hasDisplay } from './display';
import { runDesktop, splitArguments } from './launcher';

/** `npm start`: the desktop window or, failing that, the same workbench in a browser. */
async function start(args: string[]): Promise<number> {
  // npm has moved to the package's folder, and a file's path is meant from where the analyst was.
  if (process.env.INIT_CWD) process.chdir(process.env.INIT_CWD);
  const { desktop, browser } = splitArguments(args);
  const ending = hasDisplay() ? await runDesktop(desktop) : { cause: 'There is no display' };
  if (typeof ending === 'number') return ending;
  process.stderr.write(`${ending.cause}, so the workbench is served to your browser instead.\n`);
  if (ending.remedy) process.stderr.write(`${ending.remedy}\n`);
  return runProgram(['serve', ...browser]);
}

void start(process.argv.slice(2)).then((status) => process.exit(status));
