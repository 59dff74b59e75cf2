import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { inverse, Matrix } from 'ml-matrix';
import { expect, test } from 'vitest';
import { scratchFile, scratchFolder, sonde } from '../../../../support/cli';
import { readCsv } from '../../../service/features/label/support';

const PATH = 'source,target\na,b\nb,c\nc,d\nd,e\n';
const PAPER = ['--strength', '1', '--anchor', '0', '--sigma', '0.5'];
const labelsFile = (rows: string) => scratchFile('labels.csv', `id,label\n${rows}`);

/** The paper's x̂ = Σ Cᵀ y / σ² and √diag Σ on that path, densely. */
function paperEstimates(rows: number[][], values: number[]) {
  const laplacian = Matrix.zeros(5, 5);
  for (let at = 0; at < 4; at++) {
    const edge = Matrix.zeros(1, 5)
      .set(0, at, 1)
      .set(0, at + 1, -1);
    laplacian.add(edge.transpose().mmul(edge));
  }
  const c = new Matrix(rows);
  const covariance = inverse(laplacian.add(c.transpose().mmul(c).div(0.25)));
  const mean = covariance.mmul(c.transpose()).mmul(Matrix.columnVector(values)).div(0.25);
  return [...'abcde'].map((id, node) => ({
    id,
    estimate: expect.closeTo(mean.get(node, 0), 7),
    uncertainty: expect.closeTo(Math.sqrt(covariance.get(node, node)), 7),
    evidence: true,
  }));
}

const nodes = () => scratchFile('nodes.csv', 'id,zone,seen\na,1,\nb,1,x\nc,2,\nd,2,y\ne,2,\n');

test.each([
  {
    what: 'nodes',
    flags: () => [],
    labels: 'a,1\ne,9\n',
    rows: [
      [1, 0, 0, 0, 0],
      [0, 0, 0, 0, 1],
    ],
  },
  {
    what: 'group averages',
    flags: () => ['--nodes', nodes(), '--measure-groups', 'zone'],
    labels: 'zone: 1,1\n2,9\n',
    rows: [
      [1 / 2, 1 / 2, 0, 0, 0],
      [0, 0, 1 / 3, 1 / 3, 1 / 3],
    ],
  },
  {
    what: 'an edge and a node',
    flags: () => ['--measure-edges'],
    labels: 'c - b,1\ne,9\n',
    rows: [
      [0, -1, 1, 0, 0],
      [0, 0, 0, 0, 1],
    ],
  },
  {
    what: 'rows of C',
    flags: () => ['--measure-file', scratchFile('c.csv', 'row,a,b,c,d,e\nfirst,2,0,1,0,0\nsecond,0,0,0,3,-1\n')],
    labels: 'first,1\nsecond,9\n',
    rows: [
      [2, 0, 1, 0, 0],
      [0, 0, 0, 3, -1],
    ],
  },
])("infer gives the paper's estimator from $what", async ({ flags, labels, rows }) => {
  const graph = scratchFile('path.csv', PATH);
  const { json, stderr } = await sonde([
    'infer',
    graph,
    '--labels',
    labelsFile(labels),
    ...PAPER,
    ...flags(),
    '--json',
  ]);
  expect(json?.estimates, stderr).toMatchObject(paperEstimates(rows, [1, 9]));
});

test('infer lists every node, says which have no evidence, and says what goal it took', async () => {
  const graph = scratchFile('graph.csv', `${PATH}x,y\n`);
  const out = join(scratchFolder(), 'estimates.csv');
  const { json, stderr } = await sonde([
    'infer',
    graph,
    '--labels',
    labelsFile('a,cat\ne,dog\n'),
    '--out',
    out,
    '--json',
  ]);
  expect(stderr).toContain('the goal is taken to be classes');
  expect(stderr).toContain('2 nodes have no evidence');
  expect(json.estimates).toHaveLength(7);
  expect(json.estimates[1]).toMatchObject({ id: 'b', estimate: 'cat', evidence: true });
  expect(json.estimates[5]).toEqual({ id: 'x', estimate: null, uncertainty: null, evidence: false });
  expect(readCsv(out)[5]).toEqual({ id: 'x', estimate: '', uncertainty: '', evidence: 'false', answer: '' });
});

test('a column becomes labels only when it is named', async () => {
  const graph = [scratchFile('path.csv', PATH), '--nodes', nodes()];
  expect(await sonde(['infer', ...graph])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('--label-column'),
  });
  const { stdout } = await sonde(['infer', ...graph, '--label-column', 'seen']);
  expect(stdout).toMatch(/^a +x +0\.\d+$/m);
});

test('a slip among numbers is named with its line, and does not turn them into classes', async () => {
  const labels = labelsFile('a,1.5\nb,2.5\nc,3.O\n');
  const { status, stderr } = await sonde(['infer', scratchFile('path.csv', PATH), '--labels', labels]);
  expect(status).toBe(2);
  expect(stderr).toMatch(/labels\.csv, line 4: "3\.O"/);
});

test('label applies whole or not at all, and the same label again is no error', async () => {
  const project = join(scratchFolder(), 'project.sonde');
  await sonde(['new', scratchFile('path.csv', PATH), '--out', project]);
  const label = (rows: string, ...flags: string[]) =>
    sonde(['label', project, '--labels', labelsFile(rows), '--json', ...flags]);
  expect((await label('a,0\ne,1\n')).json).toMatchObject({ added: 2, labels: 2 });

  const saved = readFileSync(project);
  expect((await label('a,0\n')).json).toMatchObject({ added: 0, unchanged: 1 });
  const refused = await label('b,0\ne,0\nghost,1\n');
  expect(refused.status).toBe(2);
  expect(refused.stderr).toMatch(/"ghost" \(line 4\).*"e" is "0" on line 3 but "1" already/);
  expect(readFileSync(project)).toEqual(saved);

  const { json } = await sonde(['infer', project, '--goal', 'classes', '--json']);
  expect(json.estimates[3]).toMatchObject({ id: 'd', estimate: '1' });
  expect(readFileSync(project)).toEqual(saved);
});

test('the class to find matches as labels do, and one that no label names is pointed out', async () => {
  const infer = ['infer', scratchFile('path.csv', PATH), '--labels', labelsFile('a,fraud\ne,honest\n'), '--json'];
  const [capital, slip] = await Promise.all(['Fraud', 'fruad'].map((name) => sonde([...infer, '--positive', name])));
  expect(capital.json.estimates[0].probability).toBe(1);
  expect(capital.stderr).not.toMatch(/No label is/);
  expect(slip.stderr).toMatch(/No label is "fruad". The classes are "fraud", "honest"/);
});
