import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { distPath } from '../paths';
import { runProgram } from './cli/program';
import { hasDisplay } from './display';
import { electronPackage, installedElectron } from './electron-binary';

const DOWNLOAD_MS = 300_000;
/** A window that fails sooner than this never opened. */
const LAUNCH_MS = 10_000;

/** Runs the desktop window until it is closed. Returns why not, if it cannot be opened. */
async function runDesktop(args: string[]): Promise<string | undefined> {
  if (!hasDisplay()) return 'There is no display';
  if (!installedElectron()) {
    if (process.stderr.isTTY) process.stderr.write('Fetching Electron, which is needed only once…\n');
    spawnSync(process.execPath, [join(electronPackage, 'install.js')], { stdio: 'ignore', timeout: DOWNLOAD_MS });
  }
  const binary = installedElectron();
  if (!binary) return 'Electron could not be downloaded';

  const started = Date.now();
  const desktop = spawn(binary, [distPath('..'), ...args], { stdio: 'inherit' });
  const [status] = await once(desktop, 'exit').catch(() => [1]);
  if (status !== 0 && Date.now() - started < LAUNCH_MS) return 'Electron could not start';
  process.exitCode = status ?? 1;
  return undefined;
}

/** `npm start`: the desktop window or, failing that, the same workbench in a browser. */
async function start(args: string[]): Promise<void> {
  // npm has moved to the package's folder, and a file's path is meant from where the analyst was.
  if (process.env.INIT_CWD) process.chdir(process.env.INIT_CWD);
  const obstacle = await runDesktop(args);
  if (!obstacle) return;
  process.stderr.write(`${obstacle}, so the workbench is served to your browser instead.\n`);
  process.exit(await runProgram(['serve', ...args]));
}

void start(process.argv.slice(2));
