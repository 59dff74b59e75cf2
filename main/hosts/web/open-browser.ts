import { spawn } from 'node:child_process';
import { hasDisplay } from '../display';

/** Failing is harmless, since the address has been printed. */
export function openBrowser(url: string): void {
  if (!hasDisplay()) return;
  const program = process.platform === 'darwin' ? 'open' : process.platform === 'win32' ? 'explorer.exe' : 'xdg-open';
  spawn(program, [url], { stdio: 'ignore', detached: true })
    .on('error', () => {})
    .unref();
}
