import { expect, test } from 'vitest';
import { range } from '../../../../core/sampling/baselines/support';
import { scratchFile, sonde } from '../../../../support/cli';
import { communities } from '../../../../core/workflows/evaluate/support';

function evaluate(...flags) {
  const { ends, labels } = communities(3, 20);
  const edges = range(ends.length / 2).map((edge) => `${ends[2 * edge]},${ends[2 * edge + 1]}\n`);
  const nodes = range(60).map((node) => `${node},${node < 2 ? '' : 'abc'[labels[node]]},${labels[node] + node / 60}\n`);
  const graph = scratchFile('edges.csv', `source,target\n${edges.join('')}`);
  return sonde([
    'evaluate',
    graph,
    '--nodes',
    scratchFile('nodes.csv', `id,label,height\n${nodes.join('')}`),
    ...flags,
  ]);
}

test('there is one row for each method and budget', async () => {
  const { json } = await evaluate(
    '--truth',
    'label',
    '--goal',
    'classes',
    '--budgets',
    '5,10',
    '--methods',
    'default,random,gsp+own',
    '--json',
  );
  expect(json.results.map(({ method, budget, draws }) => [method, budget, draws])).toEqual([
    ['default', 5, 1],
    ['default', 10, 1],
    ['random', 5, 10],
    ['random', 10, 10],
    ['gsp+own', 5, 1],
    ['gsp+own', 10, 1],
  ]);
  expect(json.known).toBe(58);
  expect(json.results[0].score).toBeGreaterThan(json.results[2].score);
  expect(json.results[0].score).toBeLessThanOrEqual(1);
});

test('positives are counted, and constraints come from flags', async () => {
  const { json } = await evaluate(
    '--truth',
    'label',
    '--positive',
    'a',
    '--budgets',
    '60',
    '--forbid',
    '2,3',
    '--json',
  );
  expect(json.results.map(({ score, checks }) => [score, checks])).toEqual([
    [16, 56],
    [16, 56],
  ]);
});

test('without --json the scores are a table and a sentence', async () => {
  const { stdout } = await evaluate('--truth', 'height', '--goal', 'values', '--budgets', '6');
  expect(stdout).toMatch(
    /^method +budget +error \(RMSE\)\ndefault +6 +0\.\d+\nrandom +6 +0\.\d+ ± 0\.\d+\n\nat 6, best first .*within 90% intervals\n.*\n.*\n\n\w+.* wins, .*between draws.* With 6 checks, Sonde/,
  );
});

test.each([
  [['--truth', 'lable', '--goal', 'classes'], /no column "lable".*"label", "height"/],
  [['--truth', 'label', '--goal', 'values'], /holds "a" for the node "2"/],
  [['--truth', 'label', '--goal', 'positives'], /which class counts as positive.*"a", "b", "c"/],
  [['--truth', 'label', '--positive', 'd'], /No node has the class "d"/],
  [['--truth', 'label', '--goal', 'classes', '--methods', 'best'], /no method called "best"/],
])('%s is refused with status 2', async (flags, message) => {
  const { status, stdout, stderr } = await evaluate(...flags, '--budgets', '5');
  expect({ status, stdout }).toEqual({ status: 2, stdout: '' });
  expect(stderr).toMatch(message);
});
