import { createSinglebyteEncoder } from '@exodus/bytes/single-byte.js';
import { describe, expect, test } from 'vitest';
import { read, refusalOf, workbook } from '../support';

const WEIGHTED = 'ann-bob:2 ann-cy:4 bob-cy:1.5';
const PLAIN = 'ann-bob:1 ann-cy:1 bob-cy:1';
const ROWS = 'ann,bob,2\nbob,cy,1.5\ncy,ann,4\n';
const PAIRS = 'ann,bob\nbob,cy\ncy,ann\n';

describe('one weighted triangle, as it is really saved', () => {
  test.each(
    Object.entries({
      'a pandas index': ',source,target,weight\n0,ann,bob,2\n1,bob,cy,1.5\n2,cy,ann,4\n',
      'a pandas index saved twice': ',Unnamed: 0,a,b,weight\n0,0,ann,bob,2\n1,1,bob,cy,1.5\n2,2,cy,ann,4\n',
      'pandas without column names': ',0,1,2\n0,ann,bob,2\n1,bob,cy,1.5\n2,cy,ann,4\n',
      'pandas without column names or index': `0,1,2\n${ROWS}`,
      "R's write.csv": '"","V1","V2","V3"\n"1","ann","bob",2\n"2","bob","cy",1.5\n"3","cy","ann",4\n',
      "R's write.table": '"from" "to" "weight"\n"1" "ann" "bob" 2\n"2" "bob" "cy" 1.5\n"3" "cy" "ann" 4\n',
      "R's write.table without quotes": 'from\tto\tweight\n1\tann\tbob\t2\n2\tbob\tcy\t1.5\n3\tcy\tann\t4\n',
      Neo4j: ':START_ID(P),:TYPE,weight:float,:END_ID(P)\nann,KNOWS,2,bob\nbob,KNOWS,1.5,cy\ncy,KNOWS,4,ann\n',
      'Neo4j APOC': '_start,_end,_type,weight\nann,bob,K,2\nbob,cy,K,1.5\ncy,ann,K,4\n',
      Cytoscape: 'SUID,source,interaction,target,weight\n71,ann,pp,bob,2\n72,bob,pp,cy,1.5\n73,cy,pp,ann,4\n',
      "Cytoscape's edge table":
        'SUID,interaction,name,selected,weight\n71,pp,ann (pp) bob,false,2\n72,pp,bob (pp) cy,false,1.5\n73,pp,cy (pp) ann,false,4\n',
      NodeXL: 'Vertex 1,Vertex 2,Edge Weight\n' + ROWS,
      'names with a stem': 'trip,from_station_id,to_station_id,Weight (kg)\nx,ann,bob,2\ny,bob,cy,1.5\nz,cy,ann,4\n',
      'German names': 'Von;Nach;Gewicht\nann;bob;2\nbob;cy;1,5\ncy;ann;4\n',
      'unknown names': `lender,debtor,weight\n${ROWS}`,
      'unknown names after an edge id': 'id,mentor,pupil,weight\n1,ann,bob,2\n2,bob,cy,1.5\n3,cy,ann,4\n',
      'a commented header': `# exported\n# source,target,weight\n${ROWS}`,
      'a header glued to its comment sign': `#source,target,weight\n${ROWS}`,
      'a commented header that orders the columns': '# weight source target\n2 ann bob\n1.5 bob cy\n4 cy ann\n',
      'comments above a CSV': `# made by, a script\n${ROWS}`,
      'export details': `Report,Ties\nExported,2024-01-31\n\nsource,target,weight\n${ROWS}`,
      'a title above unknown names': `Ties of the club\n\nlender,debtor,weight\n${ROWS}`,
      'a title with commas above semicolons':
        'Ties, as of May, 2024\nsource;target;weight\nann;bob;2\nbob;cy;1,5\ncy;ann;4\n',
      'group names': `Pair,,Measured\nsource,target,weight\n${ROWS}`,
      units: `source,target,weight\n,,kg\n${ROWS}`,
      totals: `source,target,weight\n${ROWS}Total,,7.5\n`,
      'totals without a header': `${ROWS}Total,,7.5\n`,
      notes: `source,target,weight\n${ROWS}\nSource: the club's register\n* estimated values,,\n`,
      'a note with a comma': `source,target,weight\n${ROWS}\nNote: counted in May, before the split\n`,
      'two files joined': 'source,target,weight\nann,bob,2\n\ufeffSource,Target,Weight\nbob,cy,1.5\ncy,ann,4\n',
      'spaces before quotes': '"source", "target", "weight"\n"ann", "bob", 2\n"bob", "cy", 1.5\n"cy", "ann", 4\n',
      'some quotes after spaces': 'source, target, weight\nann, "bob", 2\nbob,cy,1.5\ncy,"ann",4\n',
      'whole rows in quotes': '"source,target,weight"\n"ann,bob,2"\n"bob,cy,1.5"\n"cy,ann,4"\n',
      Markdown:
        '| source | target | weight |\n|---|---|--:|\n| ann | bob | 2 |\n| bob | cy | 1.5 |\n| cy | ann | 4 |\n',
      psql: ' source | target | weight\n--------+--------+--------\n ann | bob | 2\n bob | cy | 1.5\n cy | ann | 4\n(3 rows)\n',
      'a code fence': `\`\`\`csv\nsource,target,weight\n${ROWS}\`\`\`\n`,
      'NetworkX dictionaries':
        "ann bob {'weight': 2, 'kind': 'a, b'}\nbob cy {'weight': np.float64(1.5)}\ncy ann {'weight': 4}\n",
      'NetworkX dictionaries after commas': "ann,bob,{'weight': 2}\nbob,cy,{'weight': 1.5}\ncy,ann,{'weight': 4}\n",
      'spaces and decimal commas': 'ann bob 2,0\nbob cy 1,5\ncy ann 4,0\n',
      'spaces and one decimal comma': 'ann bob 2\nbob cy 1,5\ncy ann 4\n',
      'tabs mixed with spaces': 'ann\tbob\t2\nbob cy 1.5\ncy ann\t4\n',
      'tabs that line the columns up': 'ann\tbob\t2\nbob\tcy\t\t1.5\ncy\t\tann\t4\n',
      'comments after the data': 'ann bob 2 # old\nbob cy 1.5\ncy ann 4\n',
      'quoted decimal commas': 'source,target,weight\nann,bob,2\nbob,cy,"1,5"\ncy,ann,4\n',
      'invisible characters': 'source,target,weight\nann\u00a0,bob,2\nbob\u200b,cy,1.5\ncy\0,ann,４\n',
      'a matrix from R': '"ann" "bob" "cy"\n"ann" 0 2 4\n"bob" 2 0 1.5\n"cy" 4 1.5 0\n',
      'a matrix without row names': 'ann,bob,cy\n0,2,4\n2,0,1.5\n4,1.5,0\n',
      'a triangle of a matrix with a corner name': 'name,ann,bob,cy\nann,-,2,4\nbob,,-,1.5\ncy,,,-\n',
      'a matrix with its rows in another order': ';ann;bob;cy\ncy;4;1,5;0\nann;0;2;4\nbob;2;0;1,5\n',
    }),
  )('%s', async (_, text) => {
    const { edges, ids } = await read(text);
    expect([edges, ids.length]).toEqual([WEIGHTED, 3]);
  });
});

test.each([
  'manager,employee',
  'user_id,friend_id',
  'gene1,gene2',
  'id_1,id_2',
  'u,v',
  'Person A,Person B',
  'id,friend',
  'V1,V2',
  'Column1,Column2',
  'Var1,Var2',
])('the header %s above text ids is no edge', async (header) =>
  expect((await read(`${header}\n${PAIRS}`)).edges).toBe(PLAIN),
);

test.each([
  ['node1,node2\nnode2,node3\n', 'node1-node2:1 node2-node3:1'],
  ['node1,node2\nnode3,node4\n', 'node1-node2:1 node3-node4:1'],
  ['a,b\nc,d\n', 'a-b:1 c-d:1'],
  ['a,b\n', 'a-b:1'],
  ['x,y,weight\n1,2,3\n2,3,1\n', '1-2:3 2-3:1'],
  ['id,name,manager_id\n1,Ann,\n2,Bob,1\n3,Cy,1\n4,Di,2\n', '1-2:1 1-3:1 2-4:1'],
  ['Ng; J,Do; K\nDo; K,Li; A\n', 'Do; K-Li; A:1 Do; K-Ng; J:1'],
  ['root,1,2\n2,3,1\n3,4,1\n4,5,1\n', '1-root:2 2-3:1 3-4:1 4-5:1'],
  ['source,target\n1.5,7.25\n2.5,8.25\n', '1.5-7.25:1 2.5-8.25:1'],
  ['0,1\n1,2\n', '0-1:1 1-2:1'],
  ['0,1,2\n1,2,3\n2,3,1\n', '0-1:2 1-2:3 2-3:1'],
  ['1,2,5\n2,3,1\n3,1,2\n', '1-2:5 1-3:2 2-3:1'],
  ['hub,1\n1,2\n2,3\nhub,3\n', '1-2:1 1-hub:1 2-3:1 3-hub:1'],
  ['source,a\na,sink\n', 'a-sink:1 a-source:1'],
  ['a,b\nb,c,2\nc,d,3\n', 'a-b:1 b-c:2 c-d:3'],
  ['#a,#b\n#b,#c\n', '#a-#b:1 #b-#c:1'],
  ['New York\tLos Angeles\nLos Angeles\tSan Jose\n', 'Los Angeles-New York:1 Los Angeles-San Jose:1'],
  ['New York,Los Angeles\nLos Angeles,San Jose\n', 'Los Angeles-New York:1 Los Angeles-San Jose:1'],
  ['1.1 1.2\n1.2 1.3\n1.3 2.1\n', '1.1-1.2:1 1.2-1.3:1 1.3-2.1:1'],
  ['Shell,Total,5\nTotal,BP,2\n', 'BP-Total:2 Shell-Total:5'],
  ['1::10::5\n2::10::3\n', '1-10:5 10-2:3'],
  ['user,item\nu1,10\nu2,11\n', '10-u1:1 11-u2:1'],
  ['source\ttarget\n#a\t#b\n', '#a-#b:1'],
  ['source\ttarget\n"Big" Al\tb\n', '"Big" Al-b:1'],
  ['source,target\n1,2.0\n2,3.0\n4,\n', '1-2:1 2-3:1'],
  ['0,1,0\n1,0,2\n0,2,0\n', '1-2:1 2-3:2'],
  [',0,1,2\n0,0,1,0\n1,1,0,2\n2,0,2,0\n', '0-1:1 1-2:2'],
  ['id,7,8,9\n7,0,1,0\n8,1,0,2\n9,0,2,0\n', '7-8:1 8-9:2'],
  ['source,target,weight\nZoe\u0308,a b,1\nZoë,a\u00a0b,2\n', 'Zoë-a b:3'],
])('%j', async (text, edges) => expect((await read(text)).edges).toBe(edges));

test.each([
  ['a,b,"1,234.5"\nb,c,"2,000"\n', 'a-b:1234.5 b-c:2000'],
  ['a;b;1.234,5\nb;c;2.000\n', 'a-b:1234.5 b-c:2000'],
  ['a;b;1\u202f234,5\nb;c;2,125\n', 'a-b:1234.5 b-c:2.125'],
  ["a;b;1'234.5\nb;c;2.125\n", 'a-b:1234.5 b-c:2.125'],
  ['a,b,1.234\nb,c,2\n', 'a-b:1.234 b-c:2'],
  ['a;b;1,5E-2\nb;c;3\n', 'a-b:0.015 b-c:3'],
])('numbers in %j', async (text, edges) => expect((await read(text)).edges).toBe(edges));

test.each([
  ['a,b,"1,234"\nb,c,2\n', /line 1: "1,234" could be 1234 or 1.234/, 'a-b:1234 b-c:2'],
  ['a;b;2\nb;c;1.234\n', /line 2: "1.234" could be 1.234 or 1234/, 'a-b:2 b-c:1.234'],
  ['a,b,-2\nb,c,0\nc,d,-1\n', /line 1: The weight -2 is negative.*lines 1, 3/, 'a-b:1 b-c:1 c-d:1'],
  ['a,b,n/a\nb,c,2\n', /line 1: The weight "n\/a"/, 'b-c:2'],
  ['a,b,lots\nc,d,2\nb,c,2\n', /line 1: The weight "lots"/, 'b-c:2 c-d:2'],
  ['a,b,5 km\nb,c,2 km\n', /line 1: The weight "5 km"/, 'a-b:1 b-c:1'],
  ['source,target,weight\n"a\na",b,1\nb,c,1e999\n', /line 4: The weight "1e999"/, 'a\na-b:1'],
  ['source,target,weight\na,b,0x10\n', /line 2: The weight "0x10"/, 'a-b:1'],
  ['1 2 3 4\n2 3\n3 4 5\n', /lists of neighbours/, '1-2:1 1-3:1 1-4:1 2-3:1 3-4:1 3-5:1'],
])('%j is refused, and read after its first way out', async (text, message, edges) => {
  const refusal = await refusalOf(read(text));
  expect(refusal.message).toMatch(message);
  expect((await read(text, refusal.waysOut[0].options)).edges).toBe(edges);
});

test.each([
  ['source,target,weight\na,b,1,5\n', /line 2: The row has 4 cells/],
  ['source,target\na,b\nSmith, J,b\n', /line 3: The row has 3 cells/],
  ['source,target\na,b\n"c,d\ne,f\n', /line 3: A quotation mark is not closed/],
  ['source,target,weight\n', /no rows of data/],
  [' \n\n', /empty/],
  ['target,weight,kind\na,1,x\nb,2,y\n', /no source and target columns/],
  ['source,target\n,a\n,b\n', /always empty/],
  ['id,label\na,x\nb,y\n', /node table/],
  ['id,label\n0,1\n1,0\n2,0\n', /node table/],
  ['a\nb\nc\n', /no source and target/],
  [',a,b,c\na,0,1,0\nb,1,0,1\n', /3 columns but 2 rows/],
  ['<!DOCTYPE html><html>', /web page/],
  ['%PDF-1.7', /PDF/],
  ['digraph G {\n a -> b\n}', /Graphviz/],
  ['x,y\n1,2\n2,3\n', /--source-column x .*--layout points/],
  ['sensor,heat,damp\na,15,20\nb,25,30\nc,51,50\n', /--layout points/],
])('%j is refused', async (text, message) => expect((await refusalOf(read(text))).message).toMatch(message));

test('a first row that is linked to nothing else in a connected list is questioned', async () => {
  const ring = [...'abcdefghij'].map((id, at, ids) => `${id}${id},${ids[(at + 1) % 10].repeat(2)}\n`).join('');
  const refusal = await refusalOf(read(`giver,taker\n${ring}`));
  expect((await read(`giver,taker\n${ring}`, refusal.waysOut[0].options)).ids).toHaveLength(10);
});

test('a lone id on the first line is a node, and a title is not', async () => {
  expect((await read('n9\nn1 n2\nn2 n3\n')).ids).toEqual(['n9', 'n1', 'n2', 'n3']);
  expect((await read('Ties,\nn1,n2\nn2,n3\n')).ids).toEqual(['n1', 'n2', 'n3']);
});

test('what shows only far down a file is not missed', async () => {
  const chain = Array.from({ length: 400 }, (_, at) => `${at},${at + 1}\n`).join('');
  expect((await read(`${chain}x,y,7\n`)).edges).toContain('x-y:7');
  expect((await refusalOf(read(`left,right\n${chain}left,5\n`))).message).toMatch(/line 1: .*"left" is also a node/);
  expect((await read(`${chain}1.23457E+17,5\n`)).notices).toMatch(/line 401: .*rounded long ids/);
});

test('what is skipped or left unused is reported with its lines', async () => {
  const { notices, ids } = await read(
    'Title\nfrom,to,year\na,NA,1\nb,NA,2\nc,NA,3\nd,,4\n,,5\nfrom,to,year\nTotal,,9\n',
  );
  expect(ids).toEqual(['a', 'NA', 'b', 'c', 'd']);
  for (const part of [
    'line 1: Lines above',
    'line 6: Read 1 row with only one end',
    'line 7: Skipped',
    'line 8: Repeats',
    'line 9: Rows of totals',
    '"year" went unused',
    'lines 3, 4, 5: The node "NA"',
  ]) {
    expect(notices).toContain(part);
  }
});

describe('encodings', () => {
  const latin = createSinglebyteEncoder('windows-1252', { mode: 'fatal' });

  test.each([
    'é',
    'Müller',
    'Ångström',
    'São Paulo',
    'Peña',
    'L’Étang',
    'Bjørn',
    'Straße',
    'naïve',
    '£5',
    'Zürich–Genève',
  ])('%s survives on the last line of a long file, and in a short one', async (id) => {
    for (const rows of [1, 20_000]) {
      const text = `source,target\n${'first,second\n'.repeat(rows)}first,${id}\n`;
      for (const content of [text, latin(text)]) expect((await read(content)).ids).toEqual(['first', 'second', id]);
    }
  });

  test('a chosen encoding is used, and one that does not fit is refused', async () => {
    const bytes = createSinglebyteEncoder('windows-1250', { mode: 'fatal' })('from,to\nŁódź,Plzeň\n');
    expect((await read(bytes, { encoding: 'windows-1250' })).ids).toEqual(['Łódź', 'Plzeň']);
    expect((await refusalOf(read(bytes, { encoding: 'utf-8' }))).message).toMatch(/line 2: .* not valid utf-8/);
  });

  test('UTF-16 needs no byte order mark', async () => {
    expect((await read(Buffer.from(`source,target,weight\n${ROWS}`, 'utf16le'))).edges).toBe(WEIGHTED);
  });
});

describe('workbooks', () => {
  const bytes = workbook({
    About: [['Ties of the club']],
    People: [
      ['id', 'age'],
      ['dee', 30],
      ['ann', 41],
    ],
    Ties: [
      [null, 'Ties in May'],
      [],
      [null, 'Source', 'Target', 'Weight'],
      [null, 'ann', 'bob', 2],
      [null, 'bob', 'cy', '1,5'],
      [null, 'cy', 'ann', 4],
    ],
    Old: [['from', 'to', 'weight'], [1, 2, 1.125], [], [2, 3, -1]],
  });

  test('the sheet with the edges is found, and another can be the node table', async () => {
    expect((await read(bytes)).edges).toBe(WEIGHTED);
    expect((await read(bytes, { nodesSheet: 'people' })).ids).toEqual(['dee', 'ann', 'bob', 'cy']);
  });

  test('a chosen sheet is read, with row numbers as lines', async () => {
    expect((await refusalOf(read(bytes, { sheet: 'Old' }))).message).toContain('line 4');
    expect((await read(bytes, { sheet: '4', negativeWeights: 'drop' })).edges).toBe('1-2:1.125');
    expect((await refusalOf(read(bytes, { sheet: 'New' }))).message).toContain('"People"');
  });

  test.each([
    [' t="e"><f>1/0</f><v>#DIV/0!</v>', '"#DIV/0!"'],
    ['><f>2*3</f><v></v>', '"=2*3"'],
  ])('the weight %s is not taken for an empty cell', async (xml, shown) => {
    const sheet = workbook({
      Ties: [
        ['from', 'to', 'weight'],
        ['a', 'b', { xml }],
      ],
    });
    expect((await refusalOf(read(sheet))).message).toContain(`line 2: The weight ${shown}`);
  });

  test('bytes that are a view of a larger buffer are read', async () => {
    expect((await read(Buffer.concat([bytes, bytes]).subarray(bytes.length))).edges).toBe(WEIGHTED);
  });

  test('a truncated workbook is refused', async () => {
    expect((await refusalOf(read(bytes.slice(0, 400)))).message).toContain('truncated');
  });
});
