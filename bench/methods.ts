// Each method at budget 100, whole processes: picks with simulated answers, then one estimate.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gridGraph } from '../core/graph/generators';
import { classifiers } from '../core/inference/classifiers/registry';
import { samplers, samplersOf } from '../core/goals/samplers';
import { scratchPath, writeEdges } from './support/graphs';
import { isWanted, options } from './support/options';
import { sonde, timeProcess } from './support/process';
import { megabytes, seconds, startTable } from './support/table';

const GRID_SIDE = 316;

function published(name: string): string[] {
  const folder = join(options.shared, 'data/graphs', name);
  return [join(folder, 'edges.csv'), '--nodes', join(folder, 'nodes.csv')];
}

/** Three classes in wavy stripes. */
function stripedGrid(): string[] {
  const rows = Array.from({ length: GRID_SIDE ** 2 }, (_, node) => {
    const [x, y] = [node % GRID_SIDE, Math.floor(node / GRID_SIDE)].map((at) => at / GRID_SIDE);
    return `${node},${Math.floor(5 * x + Math.sin(7 * y) + 1) % 3}\n`;
  });
  writeFileSync(scratchPath('stripes.csv'), `id,label\n${rows.join('')}`);
  return [writeEdges('grid', gridGraph(GRID_SIDE, GRID_SIDE)), '--nodes', scratchPath('stripes.csv')];
}

const graphs = Object.entries({
  cora: () => published('cora'),
  pubmed: () => published('pubmed'),
  [`grid-${GRID_SIDE}`]: stripedGrid,
})
  .filter(([name]) => isWanted(name))
  .map(([name, files]) => ({ name, files: files() }));

const row = startTable('method', ...graphs.map(({ name }) => name));

function time(title: string, ...flags: string[]): void {
  const timings = graphs.map(({ files }) =>
    timeProcess(sonde('evaluate', ...files, '--truth', 'label', ...flags), options.runs),
  );
  row(title, ...timings.map((timing) => `${seconds(timing.seconds)}, ${megabytes(timing.megabytes)}`));
}

time('default and ten random draws, at four budgets', '--goal', 'classes', '--budgets', '10,20,50,100');
for (const sampler of samplers) {
  const { id } = sampler;
  const goal = samplersOf.classes.includes(sampler)
    ? ['--goal', 'classes']
    : ['--goal', 'positives', '--positive', '0'];
  time(id, ...goal, '--methods', id, '--budgets', '100', '--draws', '1');
}
for (const { id } of classifiers)
  time(`degree+${id}`, '--goal', 'classes', '--methods', `degree+${id}`, '--budgets', '100');
