import { describe, expect, test } from 'vitest';
import { readRatings } from '../../../../core/workflows/arrivals/files/ratings';
import { fileOf, read, refusalOf, workbook } from '../support';

/** A ring of 15 nodes with chords: 30 edges. */
const ring = (id, weight = '') =>
  Array.from({ length: 30 }, (_, at) => `${id(at % 15)} ${id((at + 1 + Math.floor(at / 15)) % 15)}${weight}\n`).join(
    '',
  );

describe.each([
  ['numbers', ring((node) => node + 1)],
  ['weighted numbers', ring((node) => node, ' 2.5')],
  ['names', ring((node) => 'abcdefghijklmno'[node].repeat(3))],
])('above a list of %s', (_, list) => {
  test.each([
    'Friendships in the chess club',
    '15 30',
    '15 15 30',
    '15',
    '30',
    '15\n30',
    '15 nodes 30 edges',
    'Who knows whom here\n15 30',
  ])('%j is skipped', async (top) => {
    const [clean, titled] = await Promise.all([list, `${top}\n${list}`].map((text) => read(text)));
    expect([titled.ids, titled.edges]).toEqual([clean.ids, clean.edges]);
    expect(titled.notices).toMatch(/Lines above the table were skipped/);
  });

  test.each(['Chess club', 'Club 2024', 'Chess club 2024'])('%j is never read as an edge unasked', async (top) => {
    const text = `${top}\n${list}`;
    const { edges } = await read(text).catch((refusal) => read(text, refusal.waysOut[0].options));
    expect(edges).toBe((await read(list)).edges);
  });
});

test('in a short list, a first row that equals the counts may be an edge', async () => {
  const text = '4 5\n1 2\n2 3\n3 4\n4 1\n1 3\n';
  expect((await refusalOf(read(text))).message).toMatch(/line 1: "4 5" may be data.*--skip-lines 1.*--header-row 0/);
  expect((await read(text, { skipLines: 1 })).ids).toEqual(['1', '2', '3', '4']);
  expect((await read(text, { headerRow: 0 })).ids).toHaveLength(5);
  expect((await read(text.replace('4 5', '4 6'))).ids).toHaveLength(5);
});

test('ratings are read below a row of group names, and with ids that pandas made decimals', async () => {
  const { list } = await readRatings(
    fileOf('Who,,What,\nuserId,movieId,rating,timestamp\n1.0,20.0,3.5,9\n2.0,7.0,4,9\n'),
    {},
  );
  expect([list.users, list.items, [...list.values]]).toEqual([
    ['1', '2'],
    ['20', '7'],
    [3.5, 4],
  ]);
});

test('a cell that is merged down a column counts in each of its rows', async () => {
  const rows = [
    ['Our links'],
    [],
    ['source', 'target', 'weight'],
    ['a', 'b', 2],
    [null, 'c', null],
    [null, 'd', 3],
    ['b', 'c', 4],
  ];
  const bytes = workbook(
    { Cover: [['Read me']], Links: rows },
    { Cover: ['A1:A9'], Links: ['A1:C2', 'A4:A6', 'C4:C5'] },
  );
  expect((await read(bytes)).edges).toBe('a-b:2 a-c:2 a-d:3 b-c:4');
});
