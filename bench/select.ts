// `sonde select` beside SciPy, whole processes at budget 100.
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { barabasiAlbertGraph, gridGraph } from '../core/graph/generators';
import { createRandom, randomNormal } from '../core/random';
import { writeEdges } from './support/graphs';
import { cubeGraph, powerLawGraph } from './support/large-graphs';
import { isWanted, options } from './support/options';
import { sonde, timeProcess } from './support/process';
import { megabytes, seconds, startTable } from './support/table';

interface Case {
  readonly name: string;
  readonly file: () => string;
  /** How SciPy is timed: to the end, from a sample of its solves, or not at all where it cannot factor the graph. */
  readonly peer: 'whole' | 'sampled' | 'none';
  readonly budget?: number;
}

const published = (name: string, peer: Case['peer']): Case => ({
  name,
  peer,
  file: () => join(options.shared, 'data/graphs', name, 'edges.csv'),
});
const grid = (side: number): Case => ({
  name: `grid-${side}`,
  peer: 'sampled',
  file: () => writeEdges('grid', gridGraph(side, side)),
});
const random = createRandom(1);
const logNormal = (): number => Number(Math.exp(2 * randomNormal(random)).toPrecision(4));

const cases: Case[] = [
  published('cora', 'whole'),
  published('lastfm-asia', 'whole'),
  published('pubmed', 'whole'),
  published('facebook-page-page', 'sampled'),
  published('github-social', 'sampled'),
  published('luxembourg-road', 'sampled'),
  published('douban-social', 'none'),
  grid(316),
  grid(1000),
  ...[40, 60, 75].map((side): Case => ({
    name: `cube-${side}`,
    peer: 'none',
    file: () => writeEdges('cube', cubeGraph(side)),
  })),
  { name: 'power-law-1000000', peer: 'none', file: () => writeEdges('power-law', powerLawGraph(1_000_000)) },
  {
    name: 'weighted-20000',
    peer: 'sampled',
    file: () => writeEdges('weighted', barabasiAlbertGraph(20_000, 2, random), logNormal),
  },
  { name: 'hubs-200000', peer: 'none', file: () => writeEdges('hubs', barabasiAlbertGraph(200_000, 3, random)) },
  { ...published('pubmed', 'none'), name: 'pubmed-5000-picks', budget: 5000 },
];

function timeScipy(file: string, peer: Case['peer']): { seconds: number; text: string } | undefined {
  const script = fileURLToPath(new URL('select-peer.py', import.meta.url));
  if (peer === 'none') return undefined;
  if (peer === 'whole' || options.full) {
    const whole = timeProcess([options.python, script, file, '100']);
    return { seconds: whole.seconds, text: `${seconds(whole.seconds)}, ${megabytes(whole.megabytes)}` };
  }
  const total = Number(timeProcess([options.python, script, file, '100', '256']).stdout);
  return { seconds: total, text: `${seconds(total)} (extrapolated)` };
}

const row = startTable('graph', 'Sonde', 'peak memory', 'exact', 'objective', 'SciPy', 'times faster');
for (const { name, file, peer, budget = 100 } of cases.filter(({ name }) => isWanted(name))) {
  const path = file();
  const command = sonde('select', path, '--method', 'variance', '--budget', String(budget), '--json');
  const first = timeProcess(command);
  const ours = first.seconds > 10 ? first : timeProcess(command, options.runs);
  const { picks, exact } = JSON.parse(ours.stdout) as { picks: { objective: number }[]; exact: boolean };
  const theirs = timeScipy(path, peer);
  const ratio = theirs ? (theirs.seconds / ours.seconds).toFixed(1) : '';
  const objective = picks.at(-1)!.objective.toFixed(6);
  row(
    name,
    seconds(ours.seconds),
    megabytes(ours.megabytes),
    exact ? 'yes' : 'no',
    objective,
    theirs?.text ?? 'not run',
    ratio,
  );
}
