import { gzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { samples } from './samples';
import { read, refusalOf } from './support';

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

  test.skipIf(/\.(net|csv)$/.test(name))('is refused when cut short', async () => {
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
])('%j', async (text, edges) => expect((await read(text)).edges).toBe(edges));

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
