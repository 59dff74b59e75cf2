import { describe, expect, test } from 'vitest';
import { readLabels } from '../../../core/formats/labels';
import { readNodeMatrix } from '../../../core/formats/node-matrix';
import { readTable } from '../../../core/formats/table/table';
import { rowOf } from '../../../core/linalg/sparse';
import { fileOf, read, refusalOf } from './support';

const network = { ids: ['Ann Lee', 'bob', '007', '=1+2', '12'] };
const labelsOf = async (text, options?) =>
  (await readLabels(fileOf(text), network, options)).labels.map(({ id, label }) => `${id}:${label}`);

test.each([
  'id,label\nAnn Lee,yes\nbob,no\n',
  'Ann Lee,yes\nbob,no\n',
  'who\tverdict\nAnn Lee\tyes\nbob\tno\n',
  'Label;Note;ID\nyes;;Ann Lee\nno;sure;bob\n;;12\n',
  ',id,label\n0,Ann Lee,yes\n1,bob,no\n12,bob,no\n',
  'Checked in May\n\nid,label\nAnn Lee,yes\nbob,no\n\nSource: our own visits\n',
])('labels from %j', async (text) => expect([...new Set(await labelsOf(text))]).toEqual(['Ann Lee:yes', 'bob:no']));

test('ids and labels survive a spreadsheet', async () => {
  expect(await labelsOf("id,label\n7,1.0\n'=1+2,0.0\n12.0,1\nbob,NA\n")).toEqual(['007:1', '=1+2:0', '12:1']);
  expect(await labelsOf('id,label\nbob,fraud\n12,Fraud.\n007,fraud\n')).toEqual(['bob:fraud', '12:fraud', '007:fraud']);
  expect(await labelsOf('id;label\nbob;-1,5\n12;1.200\n', { numeric: true })).toEqual(['bob:-1.5', '12:1200']);
});

describe('classes that differ in case', () => {
  const classesOf = async (names, options?) => {
    const rows = names.split(',').map((name, row) => `${network.ids[row]},${name}\n`);
    return (await labelsOf(`id,label\n${rows.join('')}`, options)).map((label) => label.split(':')[1]).join();
  };

  test.each([
    ['fraud,Fraud,FRAUD', 'fraud,fraud,fraud'],
    ['no,No,NO,Not sure,not sure', 'no,no,no,Not sure,Not sure'],
    ['AABB,aabb,AaBb,AAbb', 'AABB,aabb,AaBb,AAbb'],
    ['type AA,type aa,A,a', 'type AA,type aa,A,a'],
  ])('%s are read as %s', async (typed, meant) => expect(await classesOf(typed)).toBe(meant));

  test.each(['EGFR,Egfr', 'TP53,Tp53', 'AbC,aBc'])('%s are refused until the analyst decides', async (typed) => {
    const { message } = await refusalOf(classesOf(typed));
    expect(message).toMatch(/line 3: .* may be one class.*--labels-spellings merge.*--labels-spellings keep/);
    expect(await classesOf(typed, { spellings: 'keep' })).toBe(typed);
    expect(new Set((await classesOf(typed, { spellings: 'merge' })).split(',')).size).toBe(1);
  });

  test("are compared with the project's classes too", async () => {
    expect(await classesOf('fraud,fraud,aabb', { known: ['Fraud', 'AABB'] })).toBe('Fraud,Fraud,aabb');
    expect(await classesOf('Egfr', { known: ['EGFR', 'Egfr'] })).toBe('Egfr');
    await refusalOf(classesOf('Egfr', { known: ['EGFR'] }));
  });

  test('stay apart in a node table unless they are plainly one word', async () => {
    const cells = ['AABB', 'aabb', 'EGFR', 'Egfr', 'fraud', 'Fraud'].flatMap((cell) => [cell, cell]);
    const nodes = `id,kind\n${cells.map((cell, row) => `${row},${cell}\n`).join('')}`;
    const { attribute } = await read('source,target\n0,1\n', { nodes });
    expect([...new Set(attribute('kind'))]).toEqual(['AABB', 'aabb', 'EGFR', 'Egfr', 'fraud']);
  });
});

test('unknown ids and conflicts are listed with their lines', async () => {
  const { labels, unknown, conflicts } = await readLabels(fileOf('id,label\nbob,a\nzed,a\n12,a\nbob,b\n'), network);
  expect([labels.map(({ node }) => node), unknown]).toEqual([[4], [{ id: 'zed', label: 'a', line: 3, row: 1 }]]);
  expect(conflicts.map(({ id, rows }) => [id, rows.map(({ line }) => line)])).toEqual([['bob', [2, 5]]]);
});

test.each([
  ['id,label\nbob,high\n', /line 2: "high"/],
  ['id,label\nx,1\n', /None of the ids/],
  ['id,age,size\nbob,1,2\n', /needs the columns id and label/],
])('%j is refused', async (text, message) =>
  expect((await refusalOf(labelsOf(text, { numeric: true }))).message).toMatch(message),
);

test('a headerless table with bars, in Latin-1', async () => {
  const table = await readTable(fileOf(Buffer.from('1|Café, Le (1995)||0\n2|Heat, The (1995)||1\n', 'latin1')));
  expect([table.headerRow, table.columns[1], table.lines]).toEqual([
    0,
    ['Café, Le (1995)', 'Heat, The (1995)'],
    [1, 2],
  ]);
});

describe('matrices over the nodes', () => {
  async function dense(text, square, ids = ['a', 'b', 'c'], order?) {
    const { matrix, rowNames } = await readNodeMatrix(fileOf(text), { ids }, { square, order });
    return rowNames.map((_, row) => {
      const { indices, values } = rowOf(matrix, row);
      return ids.map((_, column) => values[Array.from(indices).indexOf(column)] ?? 0);
    });
  }
  const prior = [
    [2, -1, 0],
    [-1, 3, 0.5],
    [0, 0.5, 1],
  ];

  test.each([
    '%%MatrixMarket matrix coordinate real symmetric\n3 3 5\n1 1 2\n2 1 -1\n2 2 3\n3 2 .5\n3 3 1\n',
    '2,-1,0\n-1,3,0.5\n0,0.5,1\n',
    ';c;a;b\nb;0,5;-1;3\na;0;2;-1\nc;1;0;0,5\n',
    'a,b,c\n2,-1,0\n-1,3,0.5\n0,0.5,1\n',
    'row,column,value\na,a,2\na,b,-1\nb,b,3\nc,b,0.5\nc,c,1\n',
    'a,b,-1\nb,a,-1\na,a,2\nb,b,3\nc,b,0.5\nb,c,0.5\nc,c,1\n',
    'i,j,value\n0,0,2\n0,1,-1\n1,1,3\n2,1,0.5\n2,2,1\n',
  ])('a prior from %j', async (text) => expect(await dense(text, true)).toEqual(prior));

  test('numeric ids in the header are ids, and a bare block stays whole', async () => {
    expect(await dense(',3,1,2\n2,0.5,-1,3\n1,0,2,-1\n3,1,0,0.5\n', true, ['1', '2', '3'])).toEqual(prior);
    expect(await dense('2,1,0\n1,3,0\n0,0,1\n', true, ['0', '1', '2'])).toEqual([
      [2, 1, 0],
      [1, 3, 0],
      [0, 0, 1],
    ]);
    expect(await dense('1,2,0.5\n1,1,1\n2,2,1\n3,3,1\n', true, ['1', '2', '3'])).toEqual([
      [1, 0.5, 0],
      [0.5, 1, 0],
      [0, 0, 1],
    ]);
  });

  test.each([
    'measurement,node,coefficient\nm1,a,1\nm1,b,-1\nm2,c,2\n',
    'test,a,b,c\nm1,1,-1,\nm2,,,2\n',
    '1,-1,0\n0,0,2\n',
    '%%MatrixMarket matrix array real general\n2 3\n1\n0\n-1\n0\n0\n2\n',
  ])('measurements from %j', async (text) =>
    expect(await dense(text, false)).toEqual([
      [1, -1, 0],
      [0, 0, 2],
    ]),
  );

  const bare = [
    '%%MatrixMarket matrix coordinate real symmetric\n3 3 5\n1 1 2\n2 1 -1\n2 2 3\n3 2 .5\n3 3 1\n',
    '2,-1,0\n-1,3,0.5\n0,0.5,1\n',
  ];
  const rotated = [2, 0, 1].map((row) => [2, 0, 1].map((column) => prior[row][column]));

  test.each(bare)('ids that count the nodes give the order of %j, and other ids need it confirmed', async (text) => {
    expect(await dense(text, true, ['2', '0', '1'])).toEqual(rotated);
    expect(await dense(text, true, ['3', '1', '2'])).toEqual(rotated);
    const ids = ['n10', 'n1', 'n9'];
    expect((await refusalOf(dense(text, true, ids))).choices).toEqual([
      { order: 'sorted', example: '"n1", "n9", "n10", …' },
      { order: 'graph', example: '"n10", "n1", "n9", …' },
    ]);
    expect(await dense(text, true, ids, 'sorted')).toEqual(rotated);
    expect(await dense(text, true, ids, 'graph')).toEqual(prior);
  });

  test('the names of the rows order the columns of a block without a header', async () => {
    expect(await dense('a,2,-1,0\nb,-1,3,0.5\nc,0,0.5,1\n', true, ['c', 'a', 'b'])).toEqual(rotated);
  });

  test.each([
    ['row,column,value\na,a,2\nb,b,3\n', 'no entry for "c"'],
    ['row,column,value\na,a,2\nb,b,3\nc,c,1\na,a,2\n', 'line 5: The entry for "a" and "a" is given on line 2'],
    [
      '%%MatrixMarket matrix coordinate real symmetric\n3 3 5\n1 1 2\n2 1 -1\n1 2 -1\n2 2 3\n3 3 1\n',
      'line 5: The entry',
    ],
  ])('%j lacks a node or repeats an entry', async (text, message) =>
    expect((await refusalOf(dense(text, true))).message).toContain(message),
  );

  test('a zero is no entry, however it is spelt, and pools that differ in case are pointed out', async () => {
    const of = (text) => readNodeMatrix(fileOf(text), { ids: ['a', 'b', 'c'] }, { square: false });
    expect([...(await of('test,a,b,c\nt,0.0,1.0,0e+00\n')).matrix.values]).toEqual([1]);
    expect((await of('id,pool\na,north\nb,North\n')).notices[0].text).toMatch(/differ only in spelling/);
  });

  test.each([
    'id,pool\n0,1\n1,1\n2,2\n',
    'id,name,pool,note\n0,Al,1,ok\n1,Bo,１,ok\n2,Cy,2,ok\n2,Cy,n/a,ok\n',
    'pool,id\n1,0\n1,1\n2,2\n',
    'person,batch\n0,1\n1,1\n2,2\n',
    'pool_id,node_id\n1,0\n1,1\n2,2\n',
  ])('the headings of %j say which column has the nodes', async (text) =>
    expect(await dense(text, false, ['0', '1', '2'])).toEqual([
      [1, 1, 0],
      [0, 0, 1],
    ]),
  );

  test('a wrong size or an unknown id is refused', async () => {
    expect((await refusalOf(dense('%%MatrixMarket matrix coordinate real general\n2 2 0\n', true))).message).toContain(
      '2 × 2',
    );
    expect((await refusalOf(dense('row,column,value\na,z,1\n', true))).message).toContain('line 2: "z"');
  });
});
