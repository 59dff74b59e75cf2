import { spawnSync } from 'node:child_process';
import { options } from './options';

export interface Timing {
  readonly seconds: number;
  readonly megabytes: number;
  readonly stdout: string;
}

/** Unset, so that OpenBLAS picks its best kernel for the peers. */
const environment = { ...process.env, OPENBLAS_CORETYPE: undefined, OPENBLAS_L2_SIZE: undefined };

/** The time and peak memory of a whole process, by GNU time: the run of median time. */
export function timeProcess(command: readonly string[], runs: number = 1): Timing {
  const timings = Array.from({ length: runs }, (): Timing => {
    const started = performance.now();
    const run = spawnSync('time', ['--format=%U %S %M', ...command], {
      encoding: 'utf8',
      env: environment,
      maxBuffer: 2 ** 30,
    });
    const wall = (performance.now() - started) / 1000;
    if (run.status !== 0) throw new Error(`${command.join(' ')} failed: ${run.error?.message ?? run.stderr}`);
    const [user, system, kilobytes] = run.stderr.trim().split('\n').at(-1)!.split(' ').map(Number);
    return { seconds: options.processor ? user + system : wall, megabytes: kilobytes / 1024, stdout: run.stdout };
  });
  return timings.sort((a, b) => a.seconds - b.seconds)[runs >> 1];
}

export function sonde(...args: string[]): string[] {
  return [process.execPath, options.cli, ...args];
}
