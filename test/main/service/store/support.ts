import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { onTestFinished } from 'vitest';
import { gridGraph } from '../../../../core/graph/generators';
import type { OpenProject } from '../../../../main/service/open-project';
import { readProject } from '../../../../main/service/store/read-project';
import { networkOf, startService } from '../../../support/service';

export function answer(project: OpenProject, label: number, note?: string) {
  return project.edit(`answer ${label}`, (draft) => {
    draft.questions[0].answers.push({ id: `n${label}`, status: 'answered', label, time: 0, note });
  });
}

export function savedLabels(path: string) {
  return readProject(path).history.document.questions[0].answers.map(({ label }) => label);
}

export function upTo(count: number) {
  return Array.from({ length: count }, (_, index) => index);
}

export async function openGrid(side = 3) {
  const started = await startService({ network: networkOf(gridGraph(side, side)) });
  return { ...started, path: started.opened.path! };
}

/** A closed project whose labels are 0, 1, … */
export async function savedProject(answers: number) {
  const { opened, host, path } = await openGrid();
  for (const label of upTo(answers)) await answer(opened, label);
  await host.close();
  return path;
}

/** Starts test/project/writer.ts. Its lines are the labels that it has had confirmed, and then any error. */
export function startWriter(path: string, { limitBlocks = 'unlimited' } = {}) {
  const command = [process.execPath, '--import', 'tsx', join(import.meta.dirname, 'writer.ts'), path];
  const child = spawn('sh', ['-c', `ulimit -f ${limitBlocks}; exec "$@"`, 'sh', ...command], {
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  onTestFinished(() => void child.kill('SIGKILL'));
  const lines: string[] = [];
  const reader = createInterface(child.stdout).on('line', (line) => lines.push(line));
  return { child, lines, started: once(reader, 'line'), ended: once(child, 'close') };
}
