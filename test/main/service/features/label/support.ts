import { readFileSync } from 'node:fs';
import Papa from 'papaparse';
import { questionOf, type GoalId } from '../../../../../core/contract';
import { gridGraph } from '../../../../../core/graph/generators';
import { networkOf, startService } from '../../../../support/service';

export const WIDTH = 12;
const SIZE = WIDTH * 8;

export const sideOf = (id: string) => (Number(id.slice(1)) % WIDTH < WIDTH / 2 ? 'west' : 'east');

/** A project on a 12 × 8 grid of nodes n0, n1, …, with the columns `side`, `x`, `row` and `cost`. */
export async function openGrid(goal: GoalId) {
  const numbers = (value: (node: number) => number) => Float64Array.from({ length: SIZE }, (_, node) => value(node));
  const network = networkOf(gridGraph(WIDTH, 8), [
    { name: 'side', kind: 'text', values: Array.from({ length: SIZE }, (_, node) => sideOf(`n${node}`)) },
    { name: 'x', kind: 'number', values: numbers((node) => node % WIDTH) },
    { name: 'row', kind: 'number', values: numbers((node) => Math.floor(node / WIDTH)) },
    { name: 'cost', kind: 'number', values: numbers((node) => 1 + (node % 3)) },
  ]);
  const started = await startService({ network });
  await started.service.project.updateQuestion({ goal });
  return {
    ...started,
    question: () => questionOf(started.project().document),
    queued: async (count: number, promised: string[] = []) =>
      (await started.service.label.queue({ count, promised })).items.map(({ id }) => id),
  };
}

export function readCsv(path: string) {
  return Papa.parse<Record<string, string>>(readFileSync(path, 'utf8'), { header: true, skipEmptyLines: true }).data;
}
