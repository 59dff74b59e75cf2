import { gzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { epanetModel, samples } from '../samples';
import { read, refusalOf } from '../support';

const graphml = (body, keys = '') => `<graphml>${keys}<graph edgedefault="undirected">${body}</graph></graphml>`;

describe.each(Object.entries(samples))('%s', (name, text) => {
  test('gives the path Ann – Bob – Cy and the isolated Dee, whatever the file is called', async () => {
    for (const [content, called] of [
      [text, name],
      [text.replaceAll('\n', '\r\n'), 'download.txt'],
      [gzipSync(text), 'x.gz'],
    ]) {
      const { edges, ids } = await read(content, { name: called });
      if (name.endsWith('.mtx')) expect([edges, ids.length]).toEqual(['1-2:2.5 2-3:4', 4]);
      else expect([edges, ids]).toEqual(['Ann-Bob:2.5 Bob-Cy:4', ['Ann', 'Bob', 'Cy', 'Dee']]);
    }
  });

  test('names the line of a negative weight', async () => {
    const line = text.split('\n').findIndex((row) => row.includes('2.5')) + 1;
    expect((await refusalOf(read(text.replace('2.5', '-2.5'), { name }))).message).toContain(
      `line ${line}: The weight -2.5`,
    );
  });

  test.skipIf(/\.(net|csv|dl)$/.test(name))('is refused when cut short', async () => {
    const cut = text.slice(0, text.indexOf('2.5') + 1);
    expect((await refusalOf(read(cut, { name }))).message).toContain('truncated');
  });
});

test.each(['graph.gexf', 'graph.gml', 'graph.net', 'graph.cyjs', 'yed.graphml'])(
  '%s keeps its drawing, with y upward',
  async (name) => {
    const { coordinates } = await read(samples[name], { name });
    expect(coordinates!.x[1]).toBeGreaterThan(coordinates!.x[0]);
    expect(coordinates!.y[1]).toBeLessThan(coordinates!.y[0]);
    expect(coordinates!.x[3]).toBeNaN();
  },
);

test('names, defaults and typed attributes are kept', async () => {
  const { nameAttribute, attribute } = await read(samples['yed.graphml']);
  expect(attribute(nameAttribute)).toEqual(['Ann Lee', '', '', '']);
  expect(attribute('age')).toEqual([41, 18, 18, 18]);
});

test('any edge attribute can be the weight', async () => {
  expect((await read(samples['yed.graphml'], { weightColumn: 'Year' })).edges).toBe('Ann-Bob:1999 Bob-Cy:1');
  expect((await refusalOf(read(samples['yed.graphml'], { weightColumn: 'cost' }))).message).toMatch(
    /no attribute "cost".*"year"/,
  );
});

test('a negative weight is named as written, on its own line', async () => {
  const text = graphml(
    '<edge source="a" target="b">\n<data key="w">-2.50</data></edge>',
    '<key id="w" attr.name="weight"/>',
  );
  expect((await refusalOf(read(text))).message).toContain('line 2: The weight -2.50');
});

test('undirected edges add to the larger direction of directed ones', async () => {
  const edges =
    '<edge source="a" target="b"/><edge source="a" target="b" directed="true"/><edge source="b" target="a" directed="true"/>';
  const { edges: merged, arcs } = await read(graphml(edges));
  expect([merged, [...arcs!.weights]]).toEqual(['a-b:2', [2, 2]]);
});

test('JSON keeps long ids exact, and reads ends as positions where they are not ids', async () => {
  const long =
    '{"nodes":[{"id":1234567890123456788,"v":NaN},{"id":1234567890123456789}],"links":[{"source":0,"target":1}]}';
  expect((await read(long)).edges).toBe('1234567890123456788-1234567890123456789:1');
  expect((await read('{"nodes":[{"id":1},{"id":2},{"id":0}],"links":[{"source":0,"target":1}]}')).edges).toBe('0-1:1');
});

test.each([
  ['*Vertices 3\n*Matrix\n0 2 0\n2 0 1\n0 1 0\n', '1-2:2 2-3:1'],
  ['*Vertices 3 1\n*Matrix\n2 3\n', '1-2:2 1-3:3'],
  ['*Vertices 3\n*Edgeslist\n1 2 3\n*Partition p\n*Vertices 3\n1\n1\n2\n', '1-2:1 1-3:1'],
  ['%%MatrixMarket matrix array real symmetric\n3 3\n0\n2\n0\n0\n1\n0\n', '1-2:2 2-3:1'],
  ['%%MatrixMarket matrix coordinate pattern general\n1 2 2\n1 1\n1 2\n', 'c1-r1:1 c2-r1:1'],
  [
    '{"directed":false,"nodes":[{"id":"a"},{"id":"b"}],"adjacency":[[{"id":"b","weight":2}],[{"id":"a","weight":2}]]}',
    'a-b:2',
  ],
  ['[{"from":"a","to":"b","value":2}]', 'a-b:2'],
  ['*Vertices 4\n*Arcs :1 "likes"\n1 2 2\n*Arcs :2 "helps"\n2 3 1\n*Arcs\n2: 3 4 5\n', '1-2:2 2-3:1 3-4:5'],
  ['*Vertices 3\n1 a [1-5]\n2 b 0 1 [1-5]\n3 c [1-*]\n*Edges\n1 2 [1-2, 5]\n2 3 4 [2] c Red\n', 'a-b:1 b-c:4'],
  ['graph [ node [ id 1 label "M&uuml;hle" ] node [ id 2 label "R&D" ] edge [ source 1 target 2 ] ]', 'Mühle-R&D:1'],
  [
    'graph [ node [ id 0 name "1" ] node [ id 1 name "2" ] node [ id 2 name "3" ] edge [ source 0 target 1 ] ]',
    '1-2:1',
  ],
  [
    'Creator "igraph 0.10"\ngraph [ node [ id 0 name "a" label "A" ] node [ id 1 name "b" label "B" ] edge [ source 0 target 1 ] ]',
    'a-b:1',
  ],
  [
    graphml(
      '<node id="n0"><data key="v_name">a</data></node><node id="n1"><data key="v_name">b</data></node><edge source="n0" target="n1"/>',
      '<key id="v_name" for="node" attr.name="name"/>',
    ),
    'a-b:1',
  ],
  [
    '{"elements":[{"_id":"e1","attributes":{"label":"a"}},{"_id":"e2","attributes":{"label":"b"}}],"connections":[{"_id":"c","from":"e1","to":"e2","attributes":{"weight":3}}]}',
    'a-b:3',
  ],
  ['{"elements":[{"id":"p","label":"a"},{"id":"q","label":"b"}],"connections":[{"from":"a","to":"q"}]}', 'p-q:1'],
  ['dl n=3\ndata:\n0 2 0\n2 0 1 0\n1 0\n', '1-2:2 2-3:1'],
  ['dl n 3 format lowerhalf diagonal absent labels: a b c data: 2 0 1', 'a-b:2 b-c:1'],
  ['dl n=3 format=upperhalf\ndata:\n0 2 0\n0 1\n0\n', '1-2:2 2-3:1'],
  ['dl n=3 labels embedded\ndata:\na b c\nb 2 0 1\na 0 2 0\nc 0 1 0\n', 'a-b:2 b-c:1'],
  ['dl n=4 format=nodelist1\nlabels embedded:\ndata:\nAnn Bob "Cy Li"\nbob 7\n', '7-Bob:1 Ann-Bob:1 Ann-Cy Li:1'],
  ['dl nr=1, nc=2\nrow labels:\na\ncolumn labels:\nx y\nformat = edgelist2\ndata:\n1 2 3\n', 'a-y:3'],
  ['dl nr=2 nc=2 format=fullmatrix\ndata:\n1 0\n0 2\n', 'c1-r1:1 c2-r2:2'],
  [
    'DL\nN=2 NM=2\nFORMAT = FULLMATRIX DIAGONAL PRESENT\nROW LABELS:\na\nb\nCOLUMN LABELS:\na\nb\nLEVEL LABELS:\nx\ny\nDATA:\n0 1\n1 0\n0 2\n2 0\n',
    'a-b:3',
  ],
])('%j', async (text, edges) => expect((await read(text)).edges).toBe(edges));

test.each([
  ['A\t0.5\tB\nB\t1.5\tC\n', 'A-B:0.5 B-C:1.5', 3],
  ['a pp b c d\nb pd c\nlone\n', 'a-b:1 a-c:1 a-d:1 b-c:1', 5],
  ['source\tinteraction\ttarget\nAnn Lee\tworks with\tBob Roy\t\n', 'Ann Lee-Bob Roy:1', 2],
])('the SIF file %j', async (text, edges, size) => {
  const result = await read(text, { name: 'ties.sif' });
  expect([result.edges, result.ids.length, result.notices]).toEqual([edges, size, '']);
});

test.each([
  ['ties.sif', 'a pp b\nb c\n', /line 2: .*lacks its relation/],
  ['ties.dl', 'dl n=2 format=edgelist1\ndata:\n1 3\n', /line 3: "3" is not among the 2 nodes/],
  ['ties.dl', 'dl n=2\ndata:\n0 1\n1', /truncated/],
  ['ties.dl', 'dl n=2\ndata:\n0 1\n1 0\n1', /line 5: .*more entries/],
  ['ties.dl', 'dl n=2 format=blockmatrix\ndata:\n', /"blockmatrix"/],
  ['ties.xml', graphml('\n<node id=a/>'), /line 2: .*not in quotes/],
  ['ties.xml', graphml('\n\n<node id="a"></edge>'), /line 3: .*"<\/node>" is due/],
  ['ties.xml', graphml('<!-- \n& -->\n<node id="R&D"/>'), /line 3: .*&amp;/],
  ['ties.xml', graphml('') + graphml(''), /second document/],
  ['ties.xml', '<?xml version="1.0"?><kml/>', /"<kml>"/],
])('%s, %j is refused', async (name, text, message) => {
  expect((await refusalOf(read(text, { name }))).message).toMatch(message);
});

describe('EPANET', () => {
  test('nodes have their places, elevations and demands, and every kind of link joins them', async () => {
    const { ids, edges, attribute, coordinates } = await read(epanetModel, { name: 'download.txt' });
    expect(ids).toEqual(['J1', 'J 2', 'J3', 'Lake', 'T']);
    expect(edges).toBe('J 2-J1:1 J 2-J3:1 J1-Lake:1 J3-T:1');
    expect(attribute('kind')).toEqual(['junction', 'junction', 'junction', 'reservoir', 'tank']);
    expect(attribute('elevation')).toEqual([10, 12.5, 9, 40, 30]);
    expect(attribute('demand')).toEqual([1.5, 0, 0.3, 0, 0]);
    expect([[...coordinates!.x], coordinates!.geographic]).toEqual([[1, 2, 3, 0, NaN], false]);
  });

  test.each([
    [epanetModel.replace('12,5', 'high'), /line \d+: The elevation "high" is no number/],
    [epanetModel.slice(0, epanetModel.indexOf('[PUMPS]')).replace(/\[PIPES[^[]*/, ''), /truncated/],
    ['[TITLE]\nStorm water\n[CONDUITS]\nc a b\n', /no EPANET model/],
  ])('faulty model %# is refused', async (text, message) => {
    expect((await refusalOf(read(text, { name: 'model.inp' }))).message).toMatch(message);
  });
});

describe('limits', () => {
  test('XML entities are never expanded', async () => {
    for (const entity of ['"laugh"', 'SYSTEM "neighbour.txt"']) {
      const text = `<?xml version="1.0"?>\n<!DOCTYPE graphml [<!ENTITY a ${entity}><!ENTITY b "&a;&a;">]>\n${graphml('<node id="&b;"/>')}`;
      expect((await refusalOf(read(text))).message).toMatch(/line 3: .*entit/);
    }
  });

  test.each([
    graphml('<node id="a"><graph>'.repeat(50_000)),
    `graph [ ${'a [ '.repeat(50_000)}`,
    `{"nodes":${'['.repeat(50_000)}`,
    '*Vertices 99999999999\n',
    'dl n=99999999999\ndata:\n',
    '%%MatrixMarket matrix coordinate real general\n99999999999 99999999999 1\n',
    `${'a,'.repeat(30_000)}b\n`,
    `a,b\n${'c'.repeat(11_000_000)}`,
  ])('file %# is too large', async (text) => expect((await refusalOf(read(text))).code).toBe('too-large'));

  test('a damaged gzip archive is refused', async () => {
    const bytes = gzipSync('source,target\na,b\n', { level: 0 });
    expect((await refusalOf(read(bytes.subarray(0, 25)))).message).toContain('truncated');
    bytes[30] ^= 1;
    expect((await refusalOf(read(bytes))).message).toContain('damaged');
  });

  test('gzip members that were joined are all read', async () => {
    expect((await read(Buffer.concat([gzipSync('a,b\n'), gzipSync('b,c\n')]))).edges).toBe('a-b:1 b-c:1');
  });
});
