import fc from 'fast-check';
import { expect, test } from 'vitest';
import type { NodeRows } from '../../../../core/graph/node-rows';
import { matchNodes } from '../../../../core/workflows/update/match-nodes';
import { matchRows } from '../../../../core/workflows/update/match-rows';

function tableOf(rows: Record<string, string | number>[], ids = rows.map((_, row) => `${row + 1}`)): NodeRows {
  const attributes = Object.keys(rows[0]).map((name) =>
    typeof rows[0][name] === 'number'
      ? { name, kind: 'number' as const, values: Float64Array.from(rows, (row) => row[name] as number) }
      : { name, kind: 'text' as const, values: rows.map((row) => row[name] as string) },
  );
  const [x, y] = ['x', 'y'].map((axis) => attributes.find(({ name }) => name === axis)?.values as Float64Array);
  return { ids, attributes, ...(x && { coordinates: { x, y, geographic: false } }) };
}

const match = (earlier, later) => [...matchRows(tableOf(earlier), tableOf(later))];

test.each([
  [
    'places',
    (key: number, month: number) => ({ site: `well ${key % 3}`, x: key % 7, y: key * key, level: key + month / 7 }),
  ],
  ['texts', (key: number, month: number) => ({ text: `note ${key}`, state: `state ${(key + month) % 2}` })],
  ['measurements', (key: number, month: number) => ({ a: key * key, b: key % 5, price: key + month / 7 })],
])('%s are found again after rows were shuffled, added, removed and measured anew', (_, row) => {
  const keys = Array.from({ length: 40 }, (_, key) => key);
  const version = fc.shuffledSubarray(keys, { minLength: 36 });
  fc.assert(
    fc.property(version, version, (may, june) => {
      const found = match(
        may.map((key) => row(key, 5)),
        june.map((key) => row(key, 6)),
      );
      expect(found).toEqual(may.map((key) => june.indexOf(key)));
    }),
  );
});

test('a corrected position is followed, but not a namesake far away', () => {
  const others = [
    { site: 'a', x: 0, y: 0 },
    { site: 'b', x: 100, y: 100 },
  ];
  const may = [{ site: 'Mill', x: 50, y: 50 }, ...others];
  expect(match(may, [...others, { site: 'Mill', x: 50.1, y: 50 }])).toEqual([2, 0, 1]);
  expect(match(may, [...others, { site: 'Mill', x: 90, y: 10 }])).toEqual([-1, 0, 1]);
});

test('nothing is matched by a column that counts the rows, or that says too little', () => {
  const rows = (shift: number) =>
    [0, 1, 2, 3].map((at) => ({ rank: at + 1, zone: `z${at % 2}`, level: at * at + shift }));
  expect(match(rows(0.1), rows(0.2))).toEqual([-1, -1, -1, -1]);
});

test('rows that are alike in everything are matched only while they are equally many', () => {
  const [twin, other] = [{ text: 'same' }, { text: 'other' }];
  expect(match([twin, twin, other], [other, twin, twin])).toEqual([1, 2, 0]);
  expect(match([twin, twin, other], [other, twin])).toEqual([-1, -1, 0]);
});

test('names that were the ids are still matched once one of them repeats', () => {
  const may = tableOf([{ depth: 7 }, { depth: 7 }, { depth: 9 }], ['Mill', 'Farm', 'Abbey']);
  const june = tableOf(
    [
      ['Abbey', 9],
      ['Mill', 3],
      ['Farm', 7],
      ['Mill', 7],
    ].map(([site, depth]) => ({ site, depth })),
  );
  expect([...matchNodes({ rows: may }, { rows: june, numbered: true })]).toEqual([3, 2, 0]);
});

test('ids that have lost their leading zeros are the same nodes', () => {
  const [padded, bare] = [
    ['007', '010', '120'],
    ['120', '7', '11'],
  ].map((ids) => ({ rows: { ids, attributes: [] } }));
  expect([...matchNodes(padded, bare)]).toEqual([1, -1, 0]);
  expect([...matchNodes(bare, padded)]).toEqual([2, 0, -1]);
});
