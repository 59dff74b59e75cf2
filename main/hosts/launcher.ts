import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { dirname, join } from 'node:path';
import { parseArgs } from 'node:util';
import { distPath } from '../paths';
import { downloadElectron, electronPackage, installedElectron } from './electron-binary';
import { GAVE_UP } from './exit-status';

/** A window that fails sooner than this never opened. */
const LAUNCH_MS = 10_000;

const serveOptions = {
  port: { type: 'string' },
  open: { type: 'boolean' },
  'no-open': { type: 'boolean' },
  json: { type: 'boolean' },
  quiet: { type: 'boolean' },
  help: { type: 'boolean' },
} as const;

/** Why the window did not open, and what would mend it. */
export interface Obstacle {
  cause: string;
  remedy?: string;
}

/** Each host gets the file and its own flags. Chromium has hundreds, so any that is not the server's is Electron's. */
export function splitArguments(args: string[]): { desktop: string[]; browser: string[] } {
  const { tokens } = parseArgs({ args, options: serveOptions, strict: false, tokens: true });
  const files = tokens.flatMap((token) => (token.kind === 'positional' ? [token.value] : []));
  const [desktop, browser] = [[...files], [...files]];
  for (const token of tokens) {
    if (token.kind !== 'option') continue;
    const flag = token.value === undefined ? token.rawName : `${token.rawName}=${token.value}`;
    (token.name in serveOptions ? browser : desktop).push(flag);
  }
  return { desktop, browser };
}

/** Runs the desktop window until it is closed, and returns its exit status. */
export async function runDesktop(
  args: string[],
  { folder = electronPackage, env = process.env } = {},
): Promise<number | Obstacle> {
  if (!installedElectron(folder)) {
    process.stderr.write('Fetching Electron, which is needed only once…\n');
    downloadElectron(folder, env);
  }
  const binary = installedElectron(folder);
  if (!binary) {
    const remedy = 'Behind a proxy, set HTTPS_PROXY. To fetch it from a mirror, set ELECTRON_MIRROR.';
    return { cause: 'Electron could not be downloaded', remedy };
  }

  const started = Date.now();
  const desktop = spawn(binary, [distPath('..'), ...args], { stdio: ['inherit', 'inherit', 'pipe'], env });
  let lacksSandbox = false;
  desktop.stderr.on('data', (text: Buffer) => {
    lacksSandbox ||= /SUID sandbox helper|No usable sandbox/.test(String(text));
    process.stderr.write(text);
  });
  const [status] = await once(desktop, 'close').catch(() => [1]);
  if (status === GAVE_UP) return { cause: 'The window had to close' };
  if (status === 0 || Date.now() - started > LAUNCH_MS) return status ?? 1;
  return lacksSandbox ? sandboxObstacle(binary) : { cause: 'Electron could not start' };
}

/** Ubuntu 24.04 denies user namespaces to programs that it does not know, so Chromium needs its setuid helper. */
function sandboxObstacle(binary: string): Obstacle {
  const helper = `'${join(dirname(binary), 'chrome-sandbox').replaceAll("'", "'\\''")}'`;
  return {
    cause: "This system does not let Electron's sandbox start",
    remedy: `For the desktop window, install Sonde's deb, or run this once:\n  sudo chown root ${helper} && sudo chmod 4755 ${helper}`,
  };
}
