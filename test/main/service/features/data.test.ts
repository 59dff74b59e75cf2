import { expect, test } from 'vitest';
import { gridGraph } from '../../../../core/graph/generators';
import { scratchFile, scratchFolder, sonde } from '../../../support/cli';
import { networkOf, startService } from '../../../support/service';

async function labelledProject() {
  const started = await startService({ network: networkOf(gridGraph(2, 1)) });
  const { service, file, project, chunk } = started;
  const nodes = await file('nodes.csv', 'id,zone\na,north\nb,south\nc,east\n');
  await service.data.replace({ file: await file('may.csv', 'from,to\na,b\nb,c\n'), nodes });
  await started.opened.edit('label', ({ questions }) => {
    questions[0].answers = ['a', 'c'].map((id, label) => ({ id, label, status: 'answered' as const, time: 0 }));
  });
  return { ...started, network: () => chunk(project().document.network) };
}

test('a refused file leaves the project as it was, and its preview has the ways out', async () => {
  const { service, file, project } = await labelledProject();
  const before = project().document;
  const bad = { file: await file('bad.csv', 'from,to,weight\na,b,-1\n') };
  await expect(service.data.import(bad)).rejects.toThrow('bad.csv, line 2');
  await expect(service.data.replace(bad)).rejects.toThrow('--negative-weights absolute');
  expect(await service.data.preview(bad)).toMatchObject({
    readable: false,
    understood: { table: { roles: { weight: 2 } } },
    waysOut: { length: 4 },
  });
  expect(project().document).toBe(before);
});

test('a node table joins the network in the project without its file', async () => {
  const { service, file, network, project } = await labelledProject();
  await service.data.replace({ nodes: await file('ages.csv', 'id,age\nc,3\nz,9\n') });
  const { ids, attributes, arcs } = await network();
  expect(ids).toEqual(['c', 'z', 'a', 'b']);
  expect(attributes.map(({ values }) => [...values])).toEqual([
    ['east', '', 'north', 'south'],
    [3, 9, NaN, NaN],
  ]);
  expect([[...arcs!.sources], [...arcs!.targets]]).toEqual([
    [3, 2],
    [0, 3],
  ]);
  expect(project().document.data.source).toMatchObject({ graph: { name: 'may.csv' }, nodes: { name: 'ages.csv' } });
});

test('sonde inspect counts, warns on standard error, and refuses with status 2', async () => {
  const edges = scratchFile('edges.csv', 'source,target,weight\na,b,2\nb,b,1\nc,d,-3\n', scratchFolder());
  const refused = await sonde(['inspect', edges, '--json']);
  expect([refused.status, refused.stdout, refused.stderr.trim().split('\n').length]).toEqual([2, '', 1]);
  const { json, stderr } = await sonde(['inspect', edges, '--negative-weights', 'absolute', '--json']);
  expect(json).toMatchObject({ nodes: 4, edges: 2, components: 2, totalWeight: 5, ids: ['a', 'b', 'c', 'd'] });
  expect(json.warnings).toEqual([expect.stringMatching(/line 3: Dropped 1 self loop/)]);
  expect(stderr).toContain(json.warnings[0]);
});

test('sonde update reads a newer version as the first was read', async () => {
  const folder = scratchFolder();
  const project = `${folder}/roads.sonde`;
  const reading = ['--weight-column', 'km', '--weights', 'inverse'];
  await sonde(['new', scratchFile('may.csv', 'from,to,km\na,b,2\n', folder), ...reading, '--out', project]);
  await sonde(['update', project, scratchFile('june.csv', 'km;from;to\n2;a;b\n4;b;c\n', folder)]);
  expect((await sonde(['inspect', project, '--json'])).json).toMatchObject({ nodes: 3, totalWeight: 0.75, labels: 0 });
});
