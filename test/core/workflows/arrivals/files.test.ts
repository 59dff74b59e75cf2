import { describe, expect, test } from 'vitest';
import { buildRatings } from '../../../../core/attachment/ratings/table';
import { readArrivals, readNewcomers, readNewItems } from '../../../../core/workflows/arrivals/files/arrivals';
import { readItems } from '../../../../core/workflows/arrivals/files/items';
import { readRatings } from '../../../../core/workflows/arrivals/files/ratings';

const file = (text, encoding: BufferEncoding = 'utf8') => ({ name: 'table.txt', bytes: Buffer.from(text, encoding) });
const triples = async (text) => {
  const { users, items, userOf, itemOf, values } = (await readRatings(file(text), {})).list;
  return Array.from(values, (value, row) => `${users[userOf[row]]} ${items[itemOf[row]]} ${value}`);
};

describe('ratings', () => {
  test.each([
    ['with a header', 'userId,movieId,rating,timestamp\n7,31,2.5,99\n8,31,4,99\n7,5,3,99\n'],
    ['with tabs and no header', '7\t31\t2.5\t881250949\n8\t31\t4\t891717742\n7\t5\t3\t878887116\n'],
    ['with colons', '7::31::2.5::978300760\n8::31::4::978302109\n7::5::3::978301968\n'],
    ['from a European spreadsheet', '\ufeffRating;Item;User\r\n2,5;31;7\r\n4;31;8\r\n3;5;7\r\n'],
    ['with row numbers and other names', ',reader,isbn,mark\n0,7,31,2.5\n1,8,31,4\n2,7,5,3\n'],
    ['with a repeat and a gap', 'user,item,rating\n7,31,2.5\n8,31,4\n7,31,2.5\n8,5,\n7,5,3\n'],
  ])('%s', async (_, text) => {
    expect(await triples(text)).toEqual(['7 31 2.5', '8 31 4', '7 5 3']);
  });

  test.each([
    ['user,item,rating\n7,31,2\n8,31,4\n7,31,3\n', /line 4: User "7" rates "31" 3 here and 2 on line 2/],
    ['user,item,rating\n7,31,2\n8,31,good\n', /line 3: The rating "good" is not a number/],
    ['user,item,rating\n7,31,2\n,31,3\n', /line 3: A rating has no user/],
    ['user,item\n7,31\n', /needs user, item and rating/],
    ['user,item,rating\n', /no ratings/],
  ])('are refused with the cause: %j', async (text, message) => {
    await expect(triples(text)).rejects.toThrow(message);
  });

  test('whole-number ids are their own keys, and text ids are ranked by first appearance', async () => {
    const data = buildRatings((await readRatings(file('user,item,rating\nzoe,30,1\n__proto__,4,2\n'), {})).list);
    expect([data.users, [...data.userKeys], data.items, [...data.itemKeys]]).toEqual([
      ['zoe', '__proto__'],
      [1, 2],
      ['4', '30'],
      [4, 30],
    ]);
  });
});

describe('items', () => {
  const titles = ['Toy Tale (1995)', 'Misérables, Les (1958) (1995)', 'Untitled', 'Late (2001)'];
  const ids = ['1', '2', '3', '4'];
  const flags = (genre) => Array.from({ length: 19 }, (_, k) => Number(k === genre)).join('|');

  test.each([
    [
      'movies.csv',
      file(
        `movieId,title,genres\n${titles.map((title, k) => `${k + 1},"${title}",${k % 2 ? 'Drama' : 'Comedy'}\n`).join('')}`,
      ),
    ],
    [
      'movies.dat',
      file(titles.map((title, k) => `${k + 1}::${title}::${k % 2 ? 'Drama' : 'Comedy'}\n`).join(''), 'latin1'),
    ],
    [
      'u.item',
      file(
        titles
          .map((title, k) => `${k + 1}|${title}|01-Jan-1995||http://example.org/M?${k}|${flags(k % 2 ? 8 : 5)}\n`)
          .join(''),
        'latin1',
      ),
    ],
  ])('as %s writes them', async (_, input) => {
    expect((await readItems(input, ids)).items).toEqual({
      ids,
      titles,
      attributes: [
        { name: 'year', kind: 'number', values: Float64Array.of(1995, 1995, NaN, 2001) },
        { name: 'genres', kind: 'text', values: ['Comedy', 'Drama', 'Comedy', 'Drama'] },
      ],
    });
  });

  test('of other ratings are refused', async () => {
    await expect(readItems(file('id,title\n8,A\n9,B\n'), ids)).rejects.toThrow(/belong together/);
  });
});

describe('arrivals and newcomers', () => {
  const around = { ids: ['a', 'b'], attributes: [{ name: 'size', kind: 'number' } as const], value: 'spend' };
  const size = (value) => [{ name: 'size', value }];

  test('a row for each link, and an empty node for none', async () => {
    const text = 'arrival;value;node;weight;size;colour\nu;1,5;a;2;0,5;red\nu;;b;;;\nv;3;;;;\nw;4;u;1;;\n';
    const { arrivals, notices } = await readArrivals(file(text), around);
    expect(arrivals).toEqual([
      {
        id: 'u',
        value: 1.5,
        attributes: size('0.5'),
        links: [
          { id: 'a', weight: 2 },
          { id: 'b', weight: 1 },
        ],
      },
      { id: 'v', value: 3, attributes: size(''), links: [] },
      { id: 'w', value: 4, attributes: size(''), links: [{ id: 'u', weight: 1 }] },
    ]);
    expect(notices.map(({ text }) => text).join()).toMatch(/Not used.*"colour"/);
  });

  test.each([
    ['u,1,a,1\nu,2,b,1', /line 3: "u" has two values of "value": 2 here, and 1 above/],
    ['u,1,c,1', /line 2: "c" is an unknown node/],
    ['u,1,a,-1', /line 2: The weight -1 is negative/],
    ['u,1,a,Infinity', /line 2: "Infinity" in the column "weight" is not a number/],
    ['u,1,a,1\n,1,b,1', /line 3: The row has no id/],
  ])('are refused with the cause: %j', async (rows, message) => {
    await expect(readArrivals(file(`arrival,value,node,weight\n${rows}\n`), around)).rejects.toThrow(message);
  });

  test('newcomers need no more than ids, or no more than attributes', async () => {
    const read = async (text) => (await readNewcomers(file(text), around)).arrivals;
    expect(await read('node,size\nn1,2\n')).toEqual([{ id: 'n1', attributes: size('2'), links: [] }]);
    expect(await read('size,spend\n2,9\n')).toEqual([{ id: 'line 2', value: 9, attributes: size('2'), links: [] }]);
    expect((await read('id\nn1\nn2\n')).map(({ id }) => id)).toEqual(['n1', 'n2']);
  });

  test('new items carry their first ratings', async () => {
    const text = 'title,genres,user,rating\nNew (2020),Drama,a,4\nNew (2020),,b,2\nOther,Comedy,,\n';
    const { arrivals } = await readNewItems(file(text), {
      ids: ['a', 'b'],
      attributes: [{ name: 'genres', kind: 'text' }],
    });
    expect(arrivals.map(({ id, links }) => [id, links.map(({ weight }) => weight)])).toEqual([
      ['New (2020)', [4, 2]],
      ['Other', []],
    ]);
  });
});
