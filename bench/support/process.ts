import { spawnSync } from 'node:child_process';
import { distPath } from '../../main/paths';

export interface Timing {
  readonly seconds: number;
  readonly megabytes: number;
  readonly stdout: string;
}

/** Unset, so that OpenBLAS picks its best kernel for the peers. */
const environment = { ...process.env, OPENBLAS_CORETYPE: undefined, OPENBLAS_L2_SIZE: undefined };

/** The wall time and peak memory of a whole process, by GNU time: the run of median time. */
export function timeProcess(command: readonly string[], runs: number = 1): Timing {
  const timings = Array.from({ length: runs }, (): Timing => {
    const started = performance.now();
    const run = spawnSync('time', ['--format=%M', ...command], {
      encoding: 'utf8',
      env: environment,
      maxBuffer: 2 ** 30,
    });
    const seconds = (performance.now() - started) / 1000;
    if (run.status !== 0) throw new Error(`${command.join(' ')} failed: ${run.error?.message ?? run.stderr}`);
    return { seconds, megabytes: Number(run.stderr.trim().split('\n').at(-1)) / 1024, stdout: run.stdout };
  });
  return timings.sort((a, b) => a.seconds - b.seconds)[runs >> 1];
}

export function sonde(...args: string[]): string[] {
  return [process.execPath, distPath('cli.js'), ...args];
}
