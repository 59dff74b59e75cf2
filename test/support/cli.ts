import { execFile } from 'node:child_process';
import { distPath } from '../../main/paths';

export { scratchFile, scratchFolder } from './scratch';

/** Runs the built command line as a child process. */
export async function sonde(args: string[], options: { cwd?: string; env?: NodeJS.ProcessEnv } = {}) {
  const { status, stdout, stderr } = await new Promise<{ status: number | null; stdout: string; stderr: string }>(
    (resolve) => {
      const child = execFile(
        process.execPath,
        [distPath('cli.js'), ...args],
        { cwd: options.cwd, env: { ...process.env, ...options.env }, maxBuffer: 2 ** 28 },
        (_, stdout, stderr) => resolve({ status: child.exitCode, stdout, stderr }),
      );
    },
  );
  return { status, stdout, stderr, json: status === 0 && args.includes('--json') ? JSON.parse(stdout) : undefined };
}
