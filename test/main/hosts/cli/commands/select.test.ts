import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { scratchFile, scratchFolder, sonde } from '../../../../support/cli';

const path = () => scratchFile('path.csv', 'source,target\na,b\nb,c\nc,d\nd,e\n');
const published = ['--strength', '1', '--anchor', '0', '--sigma', '0.5'];

// On a path, a node's variance is σ² plus its distance from the one observed node.
test('the first gain under a singular prior is null', async () => {
  const out = join(scratchFolder(), 'picks.csv');
  const { json } = await sonde(['select', path(), '--budget', '2', ...published, '--json', '--out', out]);
  expect(json).toMatchObject({
    picks: [
      { id: 'c', gain: null, objective: expect.closeTo(7.25, 9) },
      { id: 'a', gain: expect.closeTo(2.725, 9), objective: expect.closeTo(4.525, 9) },
    ],
    exact: true,
  });
  expect(json.lowerBound).toBeLessThanOrEqual(4.525);
  expect(readFileSync(out, 'utf8')).toMatch(/\r\n1,c,,7\.2[45].*\r\n2,a,2\.72/);
});

test.each(['21.5', 'ill'])('the budget counts picks beyond a label of %s', async (label) => {
  const labels = scratchFile('labels.csv', `id,label\nc,${label}\n`);
  const { json, stderr } = await sonde(['select', path(), '--budget', '1', ...published, '--labels', labels, '--json']);
  expect(json.picks).toMatchObject([{ id: 'a', gain: expect.closeTo(2.725, 9) }]);
  expect(stderr).toBe('');
});

test.each(['21.5', 'ill'])('beside a label of %s, a node that cannot be checked is no observation', async (label) => {
  const labels = scratchFile('labels.csv', `id,label,status\nc,${label},\na,,cannot be checked\n`);
  const select = ['select', path(), '--budget', '1', ...published, '--json'];
  const { json } = await sonde([...select, '--labels', labels]);
  const expected = await sonde([...select, '--observed', 'c', '--forbid', 'a']);
  expect(json.picks).toHaveLength(1);
  expect(json.picks).toEqual(expected.json.picks);
});

test('naming a positive class asks for a search', async () => {
  const { json } = await sonde(['select', path(), '--budget', '1', '--positive', 'ill', '--json']);
  expect(json.method).toBe('positives');
});

test('without a guarantee the bound is null, and the table says why', async () => {
  const args = ['select', path(), '--budget', '1', '--measure-edges'];
  expect((await sonde([...args, '--json'])).json.lowerBound).toBeNull();
  expect((await sonde(args)).stdout).toMatch(/^rank +id +gain[^]*guarantee/);
});

test('a project is read and left as it was', async () => {
  const project = join(scratchFolder(), 'path.sonde');
  await sonde(['new', path(), '--out', project]);
  const before = readFileSync(project);
  const { json, stderr } = await sonde([
    'select',
    project,
    '--budget',
    '9',
    '--forbid',
    'a,b',
    '--require',
    'e',
    '--method',
    'variance',
    '--json',
  ]);
  expect(json.picks.map(({ id }) => id)).toEqual(['e', 'c', 'd']);
  expect(stderr).toMatch(/Nothing is left to pick after 3 picks/);
  expect(readFileSync(project)).toEqual(before);
});

test.each([
  [['--budget', '0'], /--budget/],
  [['--sigma', '-1'], /--sigma/],
  [['--forbid', 'z'], /no node with the id "z"/],
  [['--goal', 'classes', '--target-error', '1'], /target error needs the goal "values"/],
  [['--method', 'pagerank', '--parameters', '{"dampng":0.5}'], /no setting called "dampng"/],
])('%j exits with status 2 and one message', async (flags, message) => {
  const { status, stdout, stderr } = await sonde(['select', path(), ...flags]);
  expect([status, stdout, stderr.trim().split('\n').length]).toEqual([2, '', 1]);
  expect(stderr).toMatch(message);
});
