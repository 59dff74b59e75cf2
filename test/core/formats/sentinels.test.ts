import { expect, test } from 'vitest';
import { readLabels } from '../../../core/formats/labels';
import { fileOf, read } from './support';

const TEMPERATURES = [21.5, -9999, 19, 1.797e308, 23, -9999, 20, 999.9, 22];
const CLEAN = [21.5, NaN, 19, NaN, 23, NaN, 20, NaN, 22];
const ids = TEMPERATURES.map((_, k) => `s${k}`);
const edges = `source,target\n${ids.map((id, k) => `${id},${ids.at(k - 1)}\n`).join('')}`;
const table = (header, cells) =>
  `${header}\n${TEMPERATURES.map((value, k) => `${ids[k]},${cells(value, k)}\n`).join('')}`;

test('in a node table they are gaps, named with their nodes, unless they are kept', async () => {
  const nodes = table('id,may,june,height', (value, k) => [value, value, 1000 * k + 999]);
  const { attribute, report } = await read(edges, { nodes });
  expect([attribute('may'), attribute('june'), attribute('height')[0]]).toEqual([CLEAN, CLEAN, 999]);
  expect(report.notices).toMatchObject([
    {
      file: 'nodes.csv',
      level: 'warning',
      text: 'In "may" and "june", 999.9, -9999, 1.797e+308 look like codes for "no reading". Read as missing for "s1", "s3", "s5" and "s7".',
    },
  ]);
  const kept = await read(edges, { nodes, ...report.notices[0].waysOut[0].options });
  expect([kept.attribute('may'), kept.notices]).toEqual([TEMPERATURES, '']);
});

test('they are gaps in a graph file too', async () => {
  const nodes = TEMPERATURES.map((temp, k) => ({ id: ids[k], temp }));
  const file = JSON.stringify({ nodes, links: [{ source: 's0', target: 's1' }] });
  expect((await read(file, { name: 'graph.json' })).attribute('temp')).toEqual(CLEAN);
});

test('a table without edges gives the graph that it would with empty cells', async () => {
  const points = (cell) =>
    read(
      table('id,temp,wind', (value, k) => [cell(value, k), k + 0.5]),
      { neighbours: 2 },
    );
  const [coded, empty] = [await points((value) => value), await points((_, k) => CLEAN[k] || '')];
  expect(coded.edges).toBe(empty.edges);
  expect(coded.notices.match(/-9999/g)).toHaveLength(1);
});

test('in a long table they do not enter the mean of repeated readings', async () => {
  const rows = ids.flatMap((id, k) => [`${id},2024-05-01,${20 + k}`, `${id},2024-06-01,25`]);
  const { attribute } = await read(edges, { nodes: `id,date,temp\n${rows.join('\n')}\ns0,2024-05-01,-9999\n` });
  expect(attribute('temp 2024-05-01')[0]).toBe(20);
});

test('in a file of values they are no answers, and earlier answers help to tell them', async () => {
  const all = await readLabels(fileOf(table('id,label', String)), { ids }, { numeric: true });
  expect(all.labels.map(({ id }) => id)).toEqual(['s0', 's2', 's4', 's6', 's8']);
  expect(all.notices).toMatchObject([{ level: 'warning', lines: [3, 5, 7, 9] }]);
  const late = (accepted?) => readLabels(fileOf('id,label\ns0,9999\ns1,20\n'), { ids }, { numeric: true, accepted });
  expect([(await late()).labels.length, (await late([19, 21, 23])).labels.length]).toEqual([2, 1]);
});
