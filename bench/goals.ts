// Each goal's default plan of 100 picks, and its estimates from 100 answers, as whole processes beside `--method variance`.
// Name graphs, jobs or both, such as `cube-40 plan-values infer-values`.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gridGraph } from '../core/graph/generators';
import { nodeCount, type Graph } from '../core/graph/graph';
import { createRandom, randomIndex, randomNormal } from '../core/random';
import { scratchPath, writeEdges } from './support/graphs';
import { cubeGraph, powerLawGraph } from './support/large-graphs';
import { options, wantedAmong } from './support/options';
import { sonde, timeProcess } from './support/process';
import { createStudy } from './support/study';
import { megabytes, seconds, startTable } from './support/table';

const ANSWERS = 100;

interface Case {
  /** The arguments that name the graph and its attributes. */
  readonly input: readonly string[];
  /** The ids are this and a number below the size. */
  readonly prefix?: string;
  readonly size: number;
}

const generated = (graph: Graph): Case => ({ input: [writeEdges('graph', graph)], size: nodeCount(graph) });
const data = (path: string): string => join(options.shared, 'data', path);

const cases: Record<string, () => Case> = {
  'github-social': () => ({ input: [data('graphs/github-social/edges.csv')], size: 37_700 }),
  'cube-40': () => generated(cubeGraph(40)),
  'cube-60': () => generated(cubeGraph(60)),
  'grid-1000': () => generated(gridGraph(1000, 1000)),
  'power-law-1000000': () => generated(powerLawGraph(1_000_000)),
  'facebook-text': () => {
    const [edges, nodes] = ['edges', 'nodes'].map((name) => data(`attributed/facebook/${name}.csv`));
    return { input: [edges, '--nodes', nodes, '--attributes', 'words'], size: 22_470 };
  },
  'table-100000': () => {
    const study = createStudy(100_000);
    const input = [study('edges.csv'), '--nodes', study('described.csv'), '--attributes', 'all'];
    return { input, prefix: 's', size: 100_000 };
  },
};

/** Answers that rise with the node's number, with some noise. */
function writeAnswers({ size, prefix = '' }: Case, label: (level: number) => string | number): string {
  const random = createRandom(1);
  const nodes = new Set(Array.from({ length: ANSWERS }, () => randomIndex(random, size)));
  const rows = Array.from(nodes, (node) => `${prefix}${node},${label(node / size + 0.1 * randomNormal(random))}\n`);
  const path = scratchPath('answers.csv');
  writeFileSync(path, `id,label\n${rows.join('')}`);
  return path;
}

const plan =
  (...flags: string[]) =>
  ({ input }: Case): string[] => ['select', ...input, '--budget', '100', ...flags];
const infer =
  (label: Parameters<typeof writeAnswers>[1], ...flags: string[]) =>
  (graph: Case): string[] => ['infer', ...graph.input, '--labels', writeAnswers(graph, label), ...flags];

const jobs: Record<string, (graph: Case) => string[]> = {
  'plan-variance': plan('--method', 'variance'),
  'plan-values': plan('--goal', 'values'),
  'plan-classes': plan('--goal', 'classes'),
  'plan-positives': plan('--positive', 'yes'),
  'infer-values': infer((level) => level.toFixed(3), '--goal', 'values'),
  'infer-classes': infer((level) => (level < 0.3 ? 'low' : level < 0.7 ? 'middle' : 'high'), '--goal', 'classes'),
  'infer-positives': infer((level) => (level > 0.85 ? 'yes' : 'no'), '--positive', 'yes'),
};

const wantedJobs = wantedAmong(jobs);
const row = startTable('graph', ...wantedJobs.map(([name]) => name));
for (const [name, load] of wantedAmong(cases)) {
  const graph = load();
  const timings = wantedJobs.map(([, job]) => timeProcess(sonde(...job(graph)), options.runs));
  row(name, ...timings.map((timing) => `${seconds(timing.seconds)}, ${megabytes(timing.megabytes)}`));
}
