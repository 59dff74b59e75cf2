import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { importNetwork } from '../../../../core/formats/import';
import { writeTable } from '../../../../core/formats/writers/write-table';
import { box, collection, feature } from '../samples';
import { fileOf, read, refusalOf } from '../support';

describe('points', () => {
  const wells = collection(
    feature('Point', [179.9, 10, 3], { code: '007', name: 'East', depth: 4.5, x: 1, y: 9 }),
    feature('Point', [-179.9, 10], { code: '008', name: 'West', depth: null, x: 900, y: 1 }),
    feature(
      'MultiPoint',
      [
        [169, 10],
        [171, 10],
      ],
      { code: '009', name: 'Far', depth: 2, x: 2, y: 8 },
    ),
  );

  test('are joined on the globe, by their geometry and not by properties that look like one', async () => {
    const { ids, edges, attribute, coordinates, nameAttribute, report } = await read(wells, { neighbours: 1 });
    expect([ids, nameAttribute, report.format]).toEqual([['007', '008', '009'], 'name', 'GeoJSON']);
    expect(edges).toMatch(/^007-008:\S+ 007-009:\S+$/);
    expect(attribute('depth')).toEqual([4.5, NaN, 2]);
    expect([[...coordinates!.x], coordinates!.geographic]).toEqual([[179.9, -179.9, 170], true]);
  });

  test('join a node table whose id column has another name, and can be near by their properties', async () => {
    const { attribute } = await read(wells, { nodes: 'yield,well\n5,008\n6,007\n', idColumn: 'well' });
    expect(attribute('yield')).toEqual([5, 6, NaN]);
    expect((await read(wells, { neighbours: 1, neighbourColumns: ['x'] })).edges).toMatch(/^007-009:\S+ 008-009:\S+$/);
  });

  test('take a chosen id unless it has a gap, and are numbered without any', async () => {
    expect((await read(wells, { idColumn: 'name' })).ids).toEqual(['East', 'West', 'Far']);
    expect((await refusalOf(read(wells, { idColumn: 'depth' }))).message).toMatch(/line 3: .*"depth" is empty/);
    const { ids, report, coordinates } = await read(
      collection(feature('Point', [5e5, 4e6]), feature('Point', [6e5, 4e6]), { geometry: null }),
    );
    expect([ids, report.numbered, coordinates!.geographic]).toEqual([['1', '2', '3'], true, false]);
  });

  test.each([
    [collection(feature('Point', [35, 139]), feature('Point', [36, 138])), /line 2: .*longitude first/],
    [collection(feature('Point', [1, 2]), feature('Point', [1, 'north'])), /line 3: Feature 2 .*not two numbers/],
    [collection(feature('Circle', [1, 2])), /"Circle"/],
    [collection(feature('Polygon', [1, 2])), /needs a list/],
    [collection(), /no features/],
    ['{"type": "Topology", "objects": {}}', /TopoJSON/],
  ])('faulty file %# is refused', async (text, message) =>
    expect((await refusalOf(read(text))).message).toMatch(message),
  );
});

describe('lines', () => {
  const pipes = (...properties) =>
    [
      [
        [0, 0],
        [1, 1],
        [2, 0],
      ],
      [
        [2 + 1e-12, 0],
        [3, 0],
      ],
      [
        [1, 5],
        [1, 1],
      ],
    ].map((path, at) => feature('LineString', path, properties[at]));

  test('are joined at their ends, and where one ends on another', async () => {
    const { edges, attribute, report } = await read(collection(...pipes({ bore: 2 }, { bore: 4 }, { bore: 8 })));
    expect([edges, report.numbered]).toEqual(['1-5:1 2-3:1 2-5:1 4-5:1', true]);
    expect(attribute('mean bore')).toEqual([2, 3, 4, 8, 4]);
  });

  test('name their ends by properties only if those agree with the map', async () => {
    const ends = (...pairs) => collection(...pipes(...pairs.map(([from, to]) => ({ from, to }))));
    expect((await read(ends('ab', 'bc', 'de'))).edges).toBe('a-b:1 b-c:1 d-e:1');
    expect((await read(ends([0, 3], [0, 1], [0, 4]))).ids).toHaveLength(5);
  });

  test('take the ids and attributes of the points at their ends', async () => {
    const points = [feature('Point', [3, 0], { id: 'tap', head: 7 }), feature('Point', [2, 0], { id: '4', head: 9 })];
    const { ids, edges, attribute } = await read(collection(...pipes().slice(0, 2), ...points));
    expect([ids, edges, attribute('head')]).toEqual([['tap', '4', '3'], '3-4:1 4-tap:1', [7, 9, NaN]]);
  });
});

describe('polygons', () => {
  const districts = collection(
    feature('Polygon', [box(0, 0, 6, 6), box(1, 1, 5, 5)], { name: 'ring' }),
    feature('Polygon', [box(1, 1, 5, 5).toReversed()], { name: 'enclave' }),
    feature('MultiPolygon', [[box(6, 2, 7, 3)], [box(9, 9, 10, 10)]], { name: 'parts' }),
    feature('Polygon', [box(6, 6, 9, 9)], { name: 'corner' }),
  );

  test('are neighbours by a border and not by a corner, with each node inside its area', async () => {
    const { edges, coordinates } = await read(districts);
    expect(edges).toBe('enclave-ring:1 parts-ring:1');
    expect(Math.max(Math.abs(coordinates!.x[0] - 3), Math.abs(coordinates!.y[0] - 3))).toBeGreaterThan(2);
  });

  test('keep their outlines through a node table and an export', async () => {
    const first = await read(districts);
    const { network } = await importNetwork({
      graph: first.network,
      nodes: fileOf('id,lat,lon\ncorner,1,1\nring,2,2\n'),
    });
    const rows = first.ids.map((id) => [id]);
    const second = await read(await writeTable('map.geojson', { header: ['id'], rows, network }));
    expect([second.geometry, second.coordinates]).toEqual([first.geometry, first.coordinates]);
  });

  test('are one node if they repeat an id and its properties, and a ring may have shrunk away', async () => {
    const parts = [
      [7, box(0, 0, 1, 1)],
      [8, box(2, 0, 3, 1)],
      [7, box(3, 0, 4, 1)],
      [9, [[5, 5]]],
      [9, []],
    ];
    const { ids, edges } = await read(
      collection(...parts.map(([id, ring]) => ({ ...feature('Polygon', [ring]), id }))),
    );
    expect([ids, edges]).toEqual([['7', '8', '9'], '7-8:1']);
  });

  test('that touch nowhere are joined to their nearest', async () => {
    const plots = [0, 2, 5].map((x) => feature('Polygon', [box(x, 0, x + 1, 1)]));
    expect((await read(collection(...plots), { neighbours: 1 })).edges).toMatch(/^1-2:\S+ 2-3:\S+$/);
  });

  test('in a wall of bricks, turned and rounded, those that overlap along a side are neighbours', async () => {
    const courses = fc.array(fc.array(fc.integer({ min: 1, max: 4 }), { minLength: 2, maxLength: 5 }), {
      minLength: 1,
      maxLength: 4,
    });
    await fc.assert(
      fc.asyncProperty(courses, fc.double({ min: 0, max: 6, noNaN: true }), async (courses, angle) => {
        const bricks = courses.flatMap((widths, y) => {
          let right = 0;
          return widths.map((width) => ({ y, left: right, right: (right += width) }));
        });
        const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
        const turned = ([x, y]) => [cos * x - sin * y, sin * x + cos * y].map((value) => Number(value.toFixed(4)));
        const features = bricks.map(({ y, left, right }) =>
          feature('Polygon', [box(left, y, right, y + 1).map(turned)]),
        );
        const touch = (a, b) =>
          a.y === b.y ? a.right === b.left : b.y === a.y + 1 && Math.min(a.right, b.right) > Math.max(a.left, b.left);
        const expected = bricks.flatMap((a, i) =>
          bricks.flatMap((b, j) => (touch(a, b) ? `${[i + 1, j + 1].map(String).sort().join('-')}:1` : [])),
        );
        expect((await read(collection(...features))).edges).toBe(expected.sort().join(' '));
      }),
    );
  });
});
