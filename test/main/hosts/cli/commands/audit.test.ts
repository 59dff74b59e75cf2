import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { scratchFile, scratchFolder, sonde } from '../../../../support/cli';

const statusOf = (id) => (Number(id.slice(1)) < 40 ? 'bad' : 'ok');

async function project() {
  const cwd = scratchFolder();
  const run = (line) => sonde(line.split(' '), { cwd });
  const labels = (ids) =>
    scratchFile('labels.csv', `id,label\n${ids.map((id) => `${id},${statusOf(id)}\n`).join('')}`, cwd);
  scratchFile(
    'edges.csv',
    `source,target\n${Array.from({ length: 199 }, (_, at) => `v${at},v${at + 1}\n`).join('')}`,
    cwd,
  );
  labels(['v3', 'v20']);
  await run('new edges.csv --positive bad --labels labels.csv --out p.sonde');
  return { run, labels, read: (name) => readFileSync(join(cwd, name), 'utf8') };
}

test('sonde audit draws what sonde label answers and sonde infer totals', async () => {
  const { run, labels, read } = await project();
  expect((await run('infer p.sonde --json')).json).toMatchObject({
    goal: 'positives',
    totals: [{ name: 'bad', basis: 'model' }],
  });

  const { sample } = (await run('audit p.sonde --size 60 --seed 4 --out form.csv --json')).json;
  expect(new Set([...sample, 'v3', 'v20']).size).toBe(62);
  expect(
    read('form.csv')
      .trim()
      .split('\n')
      .slice(1)
      .map((row) => row.split(',')[0]),
  ).toEqual(sample);
  await run('undo p.sonde');
  expect((await run('audit p.sonde --size 60 --seed 4 --json')).json.sample).toEqual(sample);

  labels(sample);
  expect((await run('label p.sonde --labels labels.csv')).stdout).toMatch(
    /An audit of 60 random nodes is complete\..* guessing /,
  );
  const { totals, search } = (await run('infer p.sonde --json')).json;
  const [{ lower, upper, estimate, unfound, basis }] = totals;
  expect([basis, lower <= 40 && 40 <= upper]).toEqual(['audit', true]);
  expect(unfound.estimate).toBe(estimate - search.found);
});

test('a wanted margin gives the size, and bad requests change nothing', async () => {
  const { run, read } = await project();
  const before = read('p.sonde');
  const sizeFor = async (margin) => (await run(`audit p.sonde --margin ${margin} --dry-run --json`)).json.size;
  expect(await sizeFor(0.03)).toBeGreaterThan(await sizeFor(0.1));
  for (const [line, message] of [
    ['p.sonde', /one of --size, --margin and --stop/],
    ['p.sonde --margin 5', /For 5 points, give 0\.05/],
    ['p.sonde --stop', /No audit is under way/],
    ['edges.csv --size 5', /not a project/],
  ]) {
    expect(await run(`audit ${line}`)).toMatchObject({ status: 2, stderr: expect.stringMatching(message) });
  }
  expect(read('p.sonde')).toBe(before);

  expect((await run('audit p.sonde --size 5 --out missing/form.csv')).status).toBe(2);
  expect((await run('infer p.sonde --json')).json.audits).toEqual([]);
});
