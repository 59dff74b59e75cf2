// `sonde inspect` beside NetworkX and igraph, whole processes, on generated files of two sizes.
import { closeSync, openSync, statSync, writeSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { createRandom, randomIndex, type Random } from '../core/random';
import { scratchPath } from './support/graphs';
import { isWanted, options } from './support/options';
import { sonde, timeProcess } from './support/process';
import { megabytes, seconds, startTable } from './support/table';

interface Case {
  readonly name: string;
  readonly extension: 'csv' | 'graphml';
  /** Edges, or rows. */
  readonly size: number;
  readonly lines: (size: number, random: Random) => Iterable<string>;
  readonly hasPeers: boolean;
}

const EDGES_PER_NODE = 5;

function edgeList(idOf: (node: number) => string): Case['lines'] {
  return function* (size, random) {
    const end = (): string => idOf(randomIndex(random, size / EDGES_PER_NODE));
    yield 'source,target,weight';
    for (let edge = 0; edge < size; edge++) yield `${end()},${end()},${(0.1 + 10 * random()).toFixed(3)}`;
  };
}

function* graphml(size: number, random: Random): Iterable<string> {
  const nodes = size / EDGES_PER_NODE;
  yield '<?xml version="1.0" encoding="UTF-8"?>\n<graphml xmlns="http://graphml.graphdrawing.org/xmlns">';
  yield '  <key id="d0" for="node" attr.name="name" attr.type="string"/>';
  yield '  <key id="d1" for="node" attr.name="age" attr.type="int"/>';
  yield '  <key id="d2" for="edge" attr.name="weight" attr.type="double"/>\n  <graph edgedefault="undirected">';
  for (let node = 0; node < nodes; node++) {
    const data = `<data key="d0">Person ${node}</data>\n      <data key="d1">${randomIndex(random, 90)}</data>`;
    yield `    <node id="n${node}">\n      ${data}\n    </node>`;
  }
  for (let edge = 0; edge < size; edge++) {
    const ends = `source="n${randomIndex(random, nodes)}" target="n${randomIndex(random, nodes)}"`;
    yield `    <edge ${ends}>\n      <data key="d2">${(0.1 + 10 * random()).toFixed(3)}</data>\n    </edge>`;
  }
  yield '  </graph>\n</graphml>';
}

function* places(size: number, random: Random): Iterable<string> {
  yield 'id,latitude,longitude';
  for (let row = 0; row < size; row++)
    yield `s${row},${(140 * random() - 70).toFixed(5)},${(360 * random() - 180).toFixed(5)}`;
}

function* wideRows(size: number, random: Random): Iterable<string> {
  const columns = Array.from({ length: 3000 }, (_, column) => `gene${column}`);
  yield `id,x,y,${columns}`;
  for (let row = 0; row < size; row++)
    yield `s${row},${random()},${random()},${columns.map(() => random().toFixed(4))}`;
}

const cases: Case[] = [
  { name: 'csv-numbers', extension: 'csv', size: 1_000_000, lines: edgeList(String), hasPeers: true },
  { name: 'csv-names', extension: 'csv', size: 1_000_000, lines: edgeList((node) => `user_${node}`), hasPeers: true },
  { name: 'csv-quoted', extension: 'csv', size: 1_000_000, lines: edgeList((node) => `"Zoë ${node}"`), hasPeers: true },
  { name: 'graphml', extension: 'graphml', size: 450_000, lines: graphml, hasPeers: true },
  { name: 'places', extension: 'csv', size: 100_000, lines: places, hasPeers: false },
  { name: 'wide', extension: 'csv', size: 3000, lines: wideRows, hasPeers: false },
];

function write({ extension, lines }: Case, size: number): string {
  const path = scratchPath(`import.${extension}`);
  const file = openSync(path, 'w');
  const batch: string[] = [];
  const flush = (): number => writeSync(file, batch.splice(0).join(''));
  for (const line of lines(size, createRandom(1))) if (batch.push(`${line}\n`) === 10_000) flush();
  flush();
  closeSync(file);
  return path;
}

const peerScript = fileURLToPath(new URL('import-peers.py', import.meta.url));
const row = startTable(
  'case',
  'file',
  'Sonde',
  'NetworkX',
  'times faster',
  'igraph',
  'against a tenth',
  'ten times as much',
);
for (const wanted of cases.filter(({ name }) => isWanted(name))) {
  const inspect = (path: string): ReturnType<typeof timeProcess> => timeProcess(sonde('inspect', path), options.runs);
  const tenth = inspect(write(wanted, wanted.size / 10));
  const path = write(wanted, wanted.size);
  const own = inspect(path);
  const peer = (library: string): ReturnType<typeof timeProcess> | undefined =>
    wanted.hasPeers ? timeProcess([options.python, peerScript, library, path]) : undefined;
  const [networkx, igraph] = [peer('networkx'), peer('igraph')];
  if (networkx && /^Edges +(\d+)/m.exec(own.stdout)?.[1] !== networkx.stdout.trim())
    throw new Error(`${wanted.name}: the edge counts differ.`);
  const fileSize = megabytes(statSync(path).size / 1e6);
  const tenfold = options.full ? inspect(write(wanted, 10 * wanted.size)) : undefined;
  const cost = (timing?: typeof own): string =>
    timing ? `${seconds(timing.seconds)}, ${megabytes(timing.megabytes)}` : '';
  const ratio = (large?: typeof own, small = own): string => (large ? (large.seconds / small.seconds).toFixed(1) : '');
  row(
    wanted.name,
    fileSize,
    cost(own),
    cost(networkx),
    ratio(networkx),
    cost(igraph),
    ratio(own, tenth),
    tenfold ? `${ratio(tenfold)} (${cost(tenfold)})` : '',
  );
}
