// `sonde report` beside `sonde select` with the same options, whole processes.
import { statSync } from 'node:fs';
import { join } from 'node:path';
import { gridGraph } from '../core/graph/generators';
import { scratchPath, writeEdges } from './support/graphs';
import { isWanted, options } from './support/options';
import { sonde, timeProcess } from './support/process';
import { megabytes, seconds, startTable } from './support/table';

const published = (name: string): string => join(options.shared, 'data/graphs', name, 'edges.csv');

const cases = [
  { name: 'karate', file: () => published('karate'), budget: 5 },
  { name: 'cora', file: () => published('cora'), budget: 100 },
  { name: 'pubmed', file: () => published('pubmed'), budget: 100 },
  { name: 'pubmed-5000-picks', file: () => published('pubmed'), budget: 5000 },
  { name: 'facebook-page-page', file: () => published('facebook-page-page'), budget: 100 },
  { name: 'grid-1000', file: () => writeEdges('grid', gridGraph(1000, 1000)), budget: 100, runs: 1 },
];

const row = startTable('graph', 'picks', 'select', 'report', 'beyond select', 'peak memory', 'PDF');
for (const { name, file, budget, runs = options.runs } of cases.filter(({ name }) => isWanted(name))) {
  const [flags, pdf] = [[file(), '--budget', String(budget)], scratchPath('report.pdf')];
  const select = timeProcess(sonde('select', ...flags, '--json'), runs);
  const report = timeProcess(sonde('report', ...flags, '--out', pdf), runs);
  const times = [select.seconds, report.seconds, report.seconds - select.seconds].map(seconds);
  row(name, budget, ...times, megabytes(report.megabytes), `${(statSync(pdf).size / 1e6).toFixed(2)} MB`);
}
