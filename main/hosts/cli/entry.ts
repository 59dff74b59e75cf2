#!/usr/bin/env node
import { runProgram } from './program';

process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  // A reader that has seen enough, such as `head`, is no fault.
  if (error.code === 'EPIPE') return;
  process.stderr.write(`error: Cannot write the output: the system reports ${error.code}.\n`);
  process.exitCode = 2;
});
process.stderr.on('error', () => {});

void runProgram(process.argv.slice(2)).then((status) => {
  process.exitCode ??= status;
  // Ending the process, once both streams have drained, is quicker than waiting for its threads to be taken down.
  process.stdout.write('', () => process.stderr.write('', () => setImmediate(() => process.exit())));
});
