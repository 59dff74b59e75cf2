import { expect, test } from 'vitest';
import { kindOfLabels } from '../../../core/formats/answers/kind';
import { read, refusalOf } from './support';

test.each([
  ['(1, 2)\n(2, 3)\n', '1-2:1 2-3:1'],
  ["[('a, b', 'c', 2.5),\n('c', 'd', 1)]\n", 'a, b-c:2.5 c-d:1'],
  ['Ann Lee -> Bob\nBob -> Cy Wu\nCy Wu -> Ann Lee\n', 'Ann Lee-Bob:1 Ann Lee-Cy Wu:1 Bob-Cy Wu:1'],
  ['1: 2 3\n2: 3 4\n5:\n', '1-2:1 1-3:1 2-3:1 2-4:1'],
  ['name,friends\nann,"bob, cy"\nbob,"ann, cy"\ncy,dee\n', 'ann-bob:1 ann-cy:1 bob-cy:1 cy-dee:1'],
  ['source,target\nLee,"Roy, Bob"\n"Roy, Bob","Lee, Ann"\n', 'Lee, Ann-Roy, Bob:1 Lee-Roy, Bob:1'],
])('%j is read as it is meant', async (text, edges) => expect((await read(text)).edges).toBe(edges));

test('a DIMACS file is named as such', async () => {
  expect((await refusalOf(read('c roads\np sp 3 2\na 1 2 5\na 2 3 7\n'))).message).toMatch(/DIMACS/);
});

test.each([
  ['yes,yes,NA,no,no,#N/A', 'yes,yes,,no,no,'],
  ['EU,EU,NA,NA,none,none', 'EU,EU,NA,NA,none,none'],
])('the classes %s are read as %s', async (typed, meant) => {
  const nodes = `id,kind\n${typed
    .split(',')
    .map((cell, row) => `${row},${cell}\n`)
    .join('')}`;
  expect((await read('source,target\n0,1\n', { nodes })).attribute('kind').join()).toBe(meant);
  const kept = await read('source,target\n0,1\n', { nodes, nodesSpellings: 'keep' });
  expect(kept.attribute('kind').join()).toBe(typed);
});

test('amounts with a unit are not taken for classes, unless they repeat', () => {
  expect(kindOfLabels(['$1,200', '$30', '$45'])).toBe('values');
  expect(kindOfLabels(['5%', '10%', '20%', '5%', '10%', '20%'])).toBe('classes');
});
