import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { mean } from '../../../../core/linalg/statistics';
import { createRandom, randomNormal } from '../../../../core/random';
import { sonde } from '../../../support/cli';
import { scratchFile } from '../../../support/scratch';

const random = createRandom(3);
/** Zinc follows the height, and `price` follows nothing. */
const sites = Array.from({ length: 150 }, (_, at) => {
  const height = randomNormal(random);
  const zinc = 300 * Math.exp(0.8 * height + 0.1 * randomNormal(random));
  return {
    id: `s${at}`,
    x: 100 * random(),
    y: 100 * random(),
    height,
    price: 50 + randomNormal(random),
    zinc,
    cost: 1 + (at % 3),
  };
});
const csv = (columns, rows = sites) =>
  [columns.join(), ...rows.map((row) => columns.map((name) => row[name]).join())].join('\n');
const table = (...columns) => scratchFile('sites.csv', csv(['id', 'x', 'y', ...columns]));
const answers = (column) =>
  scratchFile(
    'answers.csv',
    csv(
      ['id', 'label'],
      sites.slice(0, 30).map((site) => ({ ...site, label: site[column] })),
    ),
  );
const infer = (file, column, ...flags) =>
  sonde(['infer', file, '--labels', answers(column), '--goal', 'values', ...flags]);

async function errorOf(file, ...flags) {
  const { json } = await infer(file, 'zinc', '--json', ...flags);
  return mean(json.estimates.slice(30).map(({ estimate }, at) => Math.abs(estimate - sites[30 + at].zinc)));
}

test('attributes are used once they are named, and a project keeps them', async () => {
  const file = table('height', 'price');
  const project = join(dirname(file), 'survey.sonde');
  await sonde(['new', file, '--attributes', 'all', '--out', project]);
  const [without, named, kept] = await Promise.all([
    errorOf(file),
    errorOf(file, '--attributes', 'height,price'),
    errorOf(project),
  ]);
  expect(named).toBeLessThan(0.3 * without);
  expect(kept).toBeCloseTo(named, 6);
});

test('a line names the columns that could be used, and a mistyped one is refused', async () => {
  const file = table('height', 'price');
  const [plain, mistyped] = await Promise.all([infer(file, 'zinc'), infer(file, 'zinc', '--attributes', 'hieght')]);
  expect(plain.stdout + plain.stderr).toMatch(/height.*price.*--attributes|--attributes.*height.*price/);
  expect(mistyped).toMatchObject({ status: 2, stderr: expect.stringContaining('"height"') });
});

test('the truth reaches neither the model nor the graph, so noise does not predict itself', async () => {
  const file = scratchFile('goods.csv', csv(['id', 'height', 'cost', 'price']));
  const { json } = await sonde([
    'evaluate',
    file,
    '--truth',
    'price',
    '--goal',
    'values',
    '--attributes',
    'all',
    '--budgets',
    '40',
    '--methods',
    'default',
    '--json',
  ]);
  expect(json.results[0].score).toBeGreaterThan(0.85);
});

test('a column that all but equals the answers is named', async () => {
  const { stdout, stderr } = await infer(table('height', 'zinc'), 'zinc', '--attributes', 'height,zinc');
  expect(stdout + stderr).toMatch(/"zinc".*answers/);
});

test('the chance above a limit is a column, and one node is explained', async () => {
  const file = table('height', 'price');
  const [{ json }, why] = await Promise.all([
    infer(file, 'zinc', '--attributes', 'all', '--above', '500', '--json'),
    infer(file, 'zinc', '--attributes', 'all', '--why', 's99'),
  ]);
  expect(
    mean(json.estimates.map(({ probability }, at) => (probability - Number(sites[at].zinc > 500)) ** 2)),
  ).toBeLessThan(0.04);
  expect(Math.min(...json.estimates.map(({ lower }) => lower))).toBeGreaterThan(0);
  expect(why.stdout).toMatch(/why "s99"\n"height" +(up|down) by/);
});

test("a target error is in the data's unit once there are answers", async () => {
  const flags = ['--labels', answers('zinc'), '--attributes', 'all', '--target-error', '20', '--json'];
  const { picks } = (await sonde(['select', table('height', 'price'), ...flags])).json;
  expect(picks.map(({ error }) => error <= 20)).toEqual(picks.map((_, at) => at === picks.length - 1));
  expect(picks.length).toBeGreaterThan(5);
});
