import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { read, refusalOf } from './support';

test('repeats merge as a plain tally of the rows says', async () => {
  const rows = fc.array(fc.tuple(fc.nat(5), fc.nat(5), fc.nat(4)), { minLength: 1, maxLength: 30 });
  const merges = fc.constantFrom('auto', 'sum', 'mean', 'max');
  await fc.assert(
    fc.asyncProperty(rows, merges, fc.boolean(), async (rows, merge, undirected) => {
      const text = rows.map((row) => `${row},${undirected ? 'Undirected' : 'Directed'}\n`).join('');
      const { edges, ids, arcs } = await read(`source,target,weight,type\n${text}`, { merge });
      const listed = (a, b) => rows.filter(([s, t, w]) => s === a && t === b && w > 0).map((row) => row[2]);
      const sum = (weights) => weights.reduce((total, weight) => total + weight, 0);
      const expected: string[] = [];
      for (let a = 0; a < 6; a++) {
        for (let b = a + 1; b < 6; b++) {
          const all = [...listed(a, b), ...listed(b, a)];
          const auto = undirected ? sum(all) : Math.max(sum(listed(a, b)), sum(listed(b, a)));
          const weight = { auto, sum: sum(all), mean: sum(all) / all.length, max: Math.max(...all) }[merge];
          if (all.length > 0) expected.push(`${a}-${b}:${Number(weight.toPrecision(10))}`);
        }
      }
      expect(edges).toBe(expected.join(' '));
      expect(ids).toEqual([...new Set(rows.flatMap(([s, t]) => [String(s), String(t)]))]);
      expect(arcs === undefined).toBe(undirected);
      if (merge !== 'auto') return;
      arcs?.weights.forEach((weight, arc) =>
        expect(weight).toBe(sum(listed(+ids[arcs.sources[arc]], +ids[arcs.targets[arc]]))),
      );
    }),
  );
});

describe('what a weight means', () => {
  const text = 'from,to,weight\na,b,1\nb,c,2\nb,c,3\n';
  const weights = async (options) =>
    (await read(text, options)).edges.split(' ').map((edge) => Number(edge.split(':')[1]));

  test.each([
    [{ weights: 'inverse' }, [1, 1 / 2 + 1 / 3]],
    [{ weights: 'gaussian', merge: 'max' }, [Math.exp(-1 / 4), Math.exp(-1)]],
    [{ weights: 'gaussian', merge: 'max', kernelWidth: 1 }, [Math.exp(-1), Math.exp(-4)]],
    [{ weights: 'log' }, [Math.log(2), Math.log(6)]],
    [{ weights: 'ignore' }, [1, 2]],
  ])('%j', async (options, expected) =>
    expect(await weights(options)).toEqual(expected.map((weight) => expect.closeTo(weight, 8))),
  );

  test('a distance of 0 is the strongest tie, and has no inverse', async () => {
    const refusal = await refusalOf(read('a,b,0\nb,c,2\n', { weights: 'inverse' }));
    expect((await read('a,b,0\nb,c,2\n', refusal.waysOut[0].options)).edges).toMatch(/^a-b:1 /);
  });

  test('a column named distance is not taken for a strength', async () => {
    const { edges, report } = await read('from,to,distance\na,b,5\n');
    expect([edges, report.notices[0].waysOut![0].options]).toEqual([
      'a-b:1',
      { weightColumn: 'distance', weights: 'distance' },
    ]);
  });
});

test('the largest component keeps its attributes and directions', async () => {
  const { ids, attribute, arcs } = await read('from,to\nx,y\nb,a\nb,c\n', {
    nodes: 'id,v\nx,1\na,2\nb,3\nc,4\ny,5\n',
    largestComponent: true,
  });
  expect([ids, attribute('v'), [...arcs!.sources], [...arcs!.targets]]).toEqual([
    ['a', 'b', 'c'],
    [2, 3, 4],
    [1, 1],
    [0, 2],
  ]);
});

describe('node tables', () => {
  const edges = 'source,target\n1,2\n2,3\n';

  test.each([
    'id,v\n3,c\n2,b\n1,a\n',
    'v;Id\nc;3\nb;2\na;1\n',
    ',node,v\n0,3,c\n1,2,b\n2,1,a\n',
    ',v\n3,c\n2,b\n1,a\n',
    'Members\n\nbadge,v\n3,c\n2,b\n1,a\nTotal,3\n',
    'id,v\n3.0,c\n2.0,b\n1.0,a\n',
    'id,v\n3,c\n2,b\n3,c\n1,a\n2,other\n,stray\n',
    'personId:ID(P),v\n3,c\n2,b\n1,a\n',
  ])('%j', async (nodes) => {
    const { ids, attribute, attributes } = await read(edges, { nodes });
    expect([ids, attribute('v'), attributes.length]).toEqual([['3', '2', '1'], ['c', 'b', 'a'], 1]);
  });

  test('its ids come first, with or without a header', async () => {
    for (const nodes of ['9\n3\n', 'id\n9\n3\n', '9,x\n3,y\n'])
      expect((await read(edges, { nodes })).ids).toEqual(['9', '3', '1', '2']);
    expect((await read('a,b\nb,c\n', { nodes: 'z,red\nb,red\na,blue\n' })).ids).toEqual(['z', 'b', 'a', 'c']);
  });

  test('names are the ids where the edges use them', async () => {
    expect((await read('Ann,Bob\n', { nodes: 'id,name\n1,Bob\n2,Ann\n' })).ids).toEqual(['Bob', 'Ann']);
  });

  test('one that matches no edge is refused', async () => {
    expect((await refusalOf(read(edges, { nodes: 'id,v\nn1,a\nn2,b\n' }))).message).toMatch(/nodes.csv.*"n1".*"1"/);
  });

  test('columns are numbers only if nothing is lost, and classes are not names', async () => {
    const nodes =
      'id;zip;lat;lon;label;__proto__\n1;01067;51,05;13,74;red;1\n2;80331;48,1;11,6;red;NA\n3;20095;;;red;3\n';
    const { attribute, coordinates, nameAttribute } = await read(edges, { nodes });
    expect([attribute('zip'), attribute('__proto__'), nameAttribute]).toEqual([
      ['01067', '80331', '20095'],
      [1, NaN, 3],
      undefined,
    ]);
    expect(coordinates).toEqual({
      x: Float64Array.of(13.74, 11.6, NaN),
      y: Float64Array.of(51.05, 48.1, NaN),
      geographic: true,
      columns: ['lon', 'lat'],
    });
  });
});

describe('tables without edges', () => {
  test('places are joined across the date line, by great-circle distance', async () => {
    const text = 'station,lat,lon\nwest,0,179.5\neast,0,-179.5\nfar,0,177.5\nlost,,\n';
    const { edges, ids } = await read(text, { neighbours: 1, weights: 'inverse' });
    const degree = (2 * Math.PI * 6371.0088) / 360;
    expect(ids).toHaveLength(4);
    expect(edges).toBe(
      `east-west:${Number((1 / degree).toPrecision(10))} far-west:${Number((0.5 / degree).toPrecision(10))}`,
    );
  });

  test('measurements are standardised, labels are left out, and columns can be chosen', async () => {
    const text = 'grams,metres,label\n1000.5,0.1,1\n1010.5,0.9,900\n1100.5,0.1,900\n2000.5,0.9,1\n';
    const pairs = async (options) => (await read(text, { neighbours: 1, weights: 'ignore', ...options })).edges;
    expect(await pairs({})).toBe('1-2:1 1-3:1 2-4:1');
    expect(await pairs({ neighbourScale: 'raw' })).toBe('1-2:1 2-3:1 3-4:1');
    expect(await pairs({ neighbourColumns: ['label'] })).toBe('1-2:1 1-4:1 2-3:1 3-4:1');
  });

  test('an impossible latitude is refused', async () => {
    expect((await refusalOf(read('id,lat,lon\na,1,2\nb,120,3\n'))).message).toMatch(/line 3: 120/);
  });
});
