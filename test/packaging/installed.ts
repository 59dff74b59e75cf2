import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { expect } from 'vitest';
import { scratchFile, scratchFolder } from '../support/scratch';

export const root = join(import.meta.dirname, '..', '..');

export function run(program: string, args: string[], cwd: string) {
  return execFileSync(program, args, { cwd, encoding: 'utf8', stdio: 'pipe' });
}

/** Runs a selection, a PDF and the browser host from a copy of Sonde that is far from the source tree. */
export async function expectWorking(program: string, before: string[] = []) {
  const folder = scratchFolder();
  const sonde = (...args: string[]) => run(program, [...before, ...args], folder);
  scratchFile('star.csv', 'source,target\nAda,Hub\nBen,Hub\nCy,Hub\nDee,Hub\nEve,Hub\n', folder);

  const { picks } = JSON.parse(sonde('select', 'star.csv', '--method', 'variance', '--budget', '1', '--json'));
  expect(picks.map(({ id }) => id)).toEqual(['Hub']);

  sonde('report', 'star.csv', '--method', 'variance', '--budget', '1', '--out', 'star.pdf');
  expect(run('pdftotext', ['star.pdf', '-'], folder)).toContain('Hub');

  // Given a file, the server imports it on a worker thread.
  const server = spawn(program, [...before, 'serve', 'star.csv', '--no-open', '--port', '0', '--json'], {
    cwd: folder,
    env: { ...process.env, SONDE_HOME: folder },
    stdio: ['ignore', 'pipe', 'ignore'],
  });
  const exited = once(server, 'exit');
  try {
    const [line] = await Promise.race([once(createInterface(server.stdout), 'line'), exited]);
    const { url } = JSON.parse(line);
    const script = /<script[^>]* src="([^"]+)"/.exec(await (await fetch(url)).text())![1];
    expect((await fetch(new URL(script, url), { method: 'HEAD' })).status).toBe(200);
  } finally {
    server.kill();
    await exited;
  }
}
