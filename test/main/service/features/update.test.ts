import { copyFileSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { lastingOptions } from '../../../../core/contract/data';
import { edgeCount } from '../../../../core/graph/graph';
import { isStale } from '../../../../core/project/staleness';
import { readProject } from '../../../../main/service/store/read-project';
import { scratchFolder, sonde } from '../../../support/cli';
import { startService } from '../../../support/service';

const cases = join(import.meta.dirname, '../../../fixtures/cases/reported');
const [may, june, sites, wellsMay, wellsJune] = ['may', 'june', 'sites', 'wells-may', 'wells-june'].map((name) =>
  join(cases, `${name}.csv`),
);

async function start(request, answers: Record<string, number> = {}) {
  const started = await startService();
  const { service, project, chunk, file } = started;
  const written = { ...request };
  for (const key of ['file', 'nodes'])
    if (request[key]?.includes('\n')) written[key] = await file(`first-${key}.csv`, request[key]);
  await service.data.import(written);
  for (const [id, label] of Object.entries(answers)) await service.label.answer({ id, label });
  const network = () => chunk(project().document.network);
  return {
    ...started,
    network,
    question: () => project().document.questions[0],
    columns: async () =>
      Object.fromEntries((await network()).attributes.map(({ name, values }) => [name, [...values]])),
    update: async (path: string) =>
      service.data.replace({
        ...lastingOptions(project().document.data.source!.options),
        file: path.includes('\n') ? await file('next.csv', path) : path,
      }),
  };
}

const roads = { file: may, nodes: sites, weightColumn: 'km', weights: 'inverse' };

test('a newer graph with the saved node table is what importing both files gives', async () => {
  const { update, network } = await start(roads, { '003': 1, '029': 2, '030': 3 });
  const { changes } = await update(june);
  expect(changes).toMatchObject({ nodesAdded: ['031', '032'], nodesRemoved: [], kept: 3, stranded: [], related: true });
  expect(await network()).toEqual(await (await start({ ...roads, file: june })).network());
});

test('the same file again changes nothing, and leaves a plan fresh', async () => {
  const { update, service, project, question } = await start(roads);
  await service.plan.select({});
  const { network } = project().document;
  await update(may);
  expect(project().document.network).toEqual(network);
  expect(isStale(project().document, question(), question().plan.plans[0])).toBe(false);
});

test('a stranded label is listed, and counts again when its node returns', async () => {
  const { update, service } = await start({ file: 'from,to\na,b\nb,c\n' }, { a: 0, c: 1 });
  const stranded = [{ question: 'Question 1', id: 'c', label: 1 }];
  expect((await update('from,to\nd,b\nb,a\n')).changes).toMatchObject({ nodesRemoved: ['c'], kept: 1, stranded });
  expect(await service.data.inspect()).toMatchObject({ labels: 1, stranded });
  await update('from,to\nc,b\nb,a\n');
  expect(await service.data.inspect()).toMatchObject({ labels: 2, stranded: [] });
});

test('another node table replaces the first, or adds to it, without the graph file', async () => {
  const { service, file, network, columns } = await start({
    file: 'from,to\na,b\n',
    nodes: 'id,zone\na,north\nx,east\n',
  });
  const nodes = await file('ages.csv', 'id,age\nb,3\n');
  await service.data.replace({ nodes });
  expect([(await network()).ids, await columns()]).toEqual([
    ['b', 'a', 'x'],
    { zone: ['', 'north', 'east'], age: [3, NaN, NaN] },
  ]);
  await service.project.undo();
  expect((await service.data.replace({ nodes, replaceNodes: true, onlyHarmless: true })).applied).toBe(false);
  const { changes } = await service.data.replace({ nodes, replaceNodes: true });
  expect(changes).toMatchObject({ nodesRemoved: ['x'], columnsRemoved: ['zone'], columnsAdded: ['age'] });
  expect([(await network()).ids, await columns()]).toEqual([['b', 'a'], { age: [3, NaN] }]);
});

test('a node that was dropped with its small component has its columns when it joins the rest', async () => {
  const nodes = 'id,zone\na,north\nb,south\nc,west\nx,east\n';
  const { update, columns } = await start({ file: 'from,to\na,b\nb,c\nx,y\n', nodes, largestComponent: true });
  await update('from,to\na,b\nb,c\nc,x\n');
  expect(await columns()).toEqual({ zone: ['north', 'south', 'west', 'east'] });
});

test('answers, constraints and picks follow rows without ids, and one undo takes them back', async () => {
  const { update, service, question, project } = await start({ file: wellsMay }, { 1: 11, 2: 22, 4: 44 });
  await service.plan.configure({ changes: { forbid: ['7'] } });
  await service.plan.select({});
  const before = project().document;
  const picks = question().plan.plans[0].picks.map(({ id }) => String(Number(id) + 1));
  const { changes } = await update(wellsJune);
  expect(changes).toMatchObject({ nodesAdded: ['1'], nodesRemoved: [], kept: 0, moved: { length: 3 } });
  expect(question().answers.map(({ id, label }) => [id, label])).toEqual([
    ['2', 11],
    ['3', 22],
    ['5', 44],
  ]);
  expect(question().plan.constraints.forbid).toEqual(['8']);
  expect(question().plan.plans[0].picks.map(({ id }) => id)).toEqual(picks);
  await service.project.undo();
  expect(project().document).toEqual(before);
});

test('the answer of a row that is gone is not given to the row that takes its number, and returns with it', async () => {
  const { update, question } = await start({ file: wellsJune }, { 1: 7 });
  const { changes } = await update(wellsMay);
  expect(changes.stranded).toMatchObject([
    { id: '1 in wells-june.csv', label: 7, description: 'Abbey well, 50.5, 4.5' },
  ]);
  await update(wellsMay);
  await update(`${readFileSync(wellsMay, 'utf8').trimEnd()}\nAbbey well,50.5,4.5\n`);
  expect(question().answers).toMatchObject([{ id: '26', label: 7 }]);
});

test('ids that an export gave out afresh carry no answers, unless they are chosen as the ids', async () => {
  const counted = (path) =>
    readFileSync(path, 'utf8')
      .trim()
      .split('\n')
      .map((line, row) => `${row || 'id'},${line}`)
      .join('\n');
  for (const [chosen, id] of [
    [{}, '2'],
    [{ idColumn: 'id' }, '1'],
  ] as const) {
    const { update, question } = await start({ file: counted(wellsMay), ...chosen }, { 1: 11 });
    await update(counted(wellsJune));
    expect(question().answers).toMatchObject([{ id, label: 11 }]);
  }
});

test('a prior and differences along edges follow the nodes into another order', async () => {
  const { update, service, file, question, chunk } = await start({ file: 'from,to\na,b\nb,c\n' });
  await service.plan.loadPrior({ file: await file('prior.csv', ',a,b,c\na,2,-1,0\nb,-1,3,0\nc,0,0,4\n') });
  await service.plan.measure({ source: { kind: 'edges' } });
  await service.label.answer({ id: 'a - b', measurement: true, label: 5 });
  await update('from,to\nc,b\nb,a\n');
  const { diagonal, indices } = await chunk(question().priorMatrix!);
  expect([[...diagonal], [...indices]]).toEqual([
    [4, 3, 2],
    [2, 1],
  ]);
  expect(question().plan.measured).toMatchObject([{ id: 'b - a', label: -5 }]);
  expect((await update('from,to\nc,b\nb,d\n')).changes.priorsRemoved).toEqual(['Question 1']);
  expect(question().priorMatrix).toBeUndefined();
});

test('an admitted arrival outlives updates, with its value and links', async () => {
  const { service, project, file, chunk, folder } = await startService();
  const path = join(folder, 'grid.sonde');
  copyFileSync(join(import.meta.dirname, '../../../fixtures/version-1.sonde'), path);
  await service.project.open({ path });
  const ring = Array.from({ length: 64 }, (_, node) => `n${node},n${(node + 1) % 64}\n`).join('');
  const levels = Array.from({ length: 64 }, (_, node) => `n${node},${node}\n`).join('');
  await service.arrivals.admit({ newcomer: { id: 'new', value: 6.5, links: [{ id: 'n36' }, { id: 'n37' }] } });
  const nodes = await file('levels.csv', `id,level\n${levels}`);
  for (const [extra, table, arrivalsKept, edges] of [
    ['', nodes, 1, 66],
    ['', undefined, 1, 66],
    ['new,n1\n', undefined, 0, 65],
  ] as const) {
    const { changes } = await service.data.replace({
      file: await file('ring.csv', `from,to\n${ring}${extra}`),
      nodes: table,
    });
    const { ids, graph, attributes } = await chunk(project().document.network);
    expect([changes.arrivalsKept, ids.at(-1), edgeCount(graph)]).toEqual([arrivalsKept, 'new', edges]);
    expect(attributes.find(({ name }) => name === 'level')!.values.at(-1)).toBe(6.5);
  }
});

test.each([
  ['labels', 'id,label\n001,4\n002,5\n'],
  ['labels', '001,high\n002,low\n'],
  ['nodes', 'id,depth,owner\n001,4,x\n002,5,y\n'],
  ['nodes', 'site,depth\n001,4.5\n002,5.5\n'],
  [undefined, 'from,to\n001,002\n'],
  [undefined, '001 002\n002 003\n'],
  [undefined, 'id,label\nx,4\ny,5\n'],
  [undefined, '<graphml></graphml>'],
])('a file is recognised as %s: %j', async (kind, text) => {
  const { service, file } = await start(roads);
  expect(await service.data.recognise({ file: await file('dropped.csv', text) })).toBe(kind);
});

test('sonde update prints what changes, and changes nothing on a dry run or for a table of nodes', async () => {
  const project = join(scratchFolder(), 'roads.sonde');
  await sonde(['new', may, '--nodes', sites, '--weight-column', 'km', '--weights', 'inverse', '--out', project]);
  const saved = readFileSync(project);
  const { stdout } = await sonde(['update', project, june, '--dry-run']);
  expect(stdout).toMatch(/Nodes added +2 \("031" and "032"[^]*0 kept, 0 moved, 0 stranded[^]*would have 32 nodes/);
  expect(await sonde(['update', project, sites])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('--nodes'),
  });
  expect(readFileSync(project)).toEqual(saved);
  expect((await sonde(['update', project, june, '--json'])).json).toMatchObject({ nodes: 32, strandedLabels: [] });
});

test('answers that the first release left on other rows are marked, and moved back when asked', async () => {
  const project = join(scratchFolder(), 'wells.sonde');
  copyFileSync(join(import.meta.dirname, '../../../fixtures/version-1-row-numbers.sonde'), project);
  const answers = () => readProject(project).history.document.questions[0].answers.map(({ id, label }) => [id, label]);
  expect(answers()).toEqual([
    ['1', 11],
    ['2', 22],
    ['4', 44],
  ]);
  expect((await sonde(['infer', project])).stderr).toContain('left 3 answers on other rows');
  await sonde(['update', project, '--realign']);
  expect(answers()).toEqual([
    ['2', 11],
    ['3', 22],
    ['5', 44],
  ]);
  expect((await sonde(['infer', project])).stderr).not.toContain('other rows');
});

test('a form that was sent out before an update is read by its places, not by its row numbers', async () => {
  const { update, service, folder, file, question } = await start({ file: wellsMay });
  const path = join(folder, 'form.csv');
  await service.label.exportQueue({ path, count: 3 });
  const [header, ...rows] = readFileSync(path, 'utf8')
    .trim()
    .split(/\r?\n/)
    .map((line) => line.split(','));
  const filled = rows.map((cells, at) => cells.with(header.indexOf('label'), `${at}.5`));
  await update(wellsJune);
  const { warnings } = await service.label.import({ labels: await file('back.csv', [header, ...filled].join('\n')) });
  expect(question().answers.map(({ id }) => Number(id))).toEqual(rows.map(([id]) => Number(id) + 1));
  expect(warnings).toEqual([expect.stringContaining('3 rows were placed')]);
});
