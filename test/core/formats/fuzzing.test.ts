// Whatever is done to a file, each of Sonde's own parsers ends in a sound graph or a refusal, and soon.
import fc from 'fast-check';
import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { SondeError } from '../../../core/errors';
import { writeWorkbook } from '../../../core/formats/writers/workbook';
import { readLabels } from '../../../core/formats/labels';
import { readNodeMatrix } from '../../../core/formats/node-matrix';
import { readArrivals, readNewcomers, readNewItems } from '../../../core/workflows/arrivals/files/arrivals';
import { readItems } from '../../../core/workflows/arrivals/files/items';
import { readRatings } from '../../../core/workflows/arrivals/files/ratings';
import { box, collection, epanetModel, feature, samples } from './samples';
import { fileOf, read, workbook } from './support';

/** Set FUZZ_RUNS for a longer search. */
const numRuns = Number(process.env.FUZZ_RUNS ?? 120);
const TOKEN = /[\w.]+|\s+|./gs;

const originals = {
  ...samples,
  'readings.csv': `well,year,month,gas,lat,lon,level\n${[0, 1, 2, 3, 4, 5, 6, 7].map((row) => `w${row % 2},200${row >> 2},${row & 2},o3,5${row % 2}°30'N,4.5,${row}.5`).join('\n')}`,
  'visits.csv': 'site,date,lead\na,1 Jan 2001,1\nb,2 Jan 2001,2\na,3 Feb 2001,3\nb,4 Feb 2001,4\n',
  'shapes.csv': 'id,wkt\na,"POLYGON ((0 0, 1 0, 1 1, 0 0))"\nb,POINT (3 4)\nc,"(5.5, 6.5)"\n',
  'printed.txt': '     [,1] [,2]\n[1,]    0    2\n[2,]    2    0\n',
  'model.inp': epanetModel,
  'ties.sif': 'a 2 b c\nb 0.5 c\nd\n',
  'matrix.dl': 'dl n=2 nm=2 format=lowerhalf diagonal absent\nlabels embedded\ndata:\na b\na\nb 1\na b\na\nb 2\n',
  'modes.dl': 'dl nr=2 nc=2 format=nodelist2\nrow labels:\na b\ncol labels embedded\ndata:\n1 x y\n2 y\n',
  'modes.net': '*Vertices 3 1\n1 "a" [1-5]\n*Matrix :1\n2 3\n*Arcslist\n2: 1 2 3\n',
  'array.mtx': '%%MatrixMarket matrix array real general\n2 2\n0\n2\n1\n0\n',
  'adjacency.json': '{"nodes":[{"id":"a"},{"id":"b"}],"adjacency":[[{"id":"b","weight":2}],[]]}',
  'points.geojson': collection(feature('Point', [1, 2], { id: 'a' }), feature('MultiPoint', [[3, 4]], { id: 'b' })),
  'lines.geojson': collection(
    feature('LineString', box(0, 0, 1, 1).slice(1), { from: 'a', to: 'b', length: 2 }),
    feature('MultiLineString', [box(0, 0, 3, 3).slice(0, 3)], { from: 'b', to: 'c', length: 3 }),
  ),
  'areas.geojson': collection(
    feature('Polygon', [box(0, 0, 3, 3), box(1, 1, 2, 2)]),
    feature('MultiPolygon', [[box(3, 0, 4, 1)]]),
  ),
};

const oddities = fc.constantFrom(
  ...[
    '',
    '""',
    '0',
    '-1',
    '0.5',
    '1e99',
    '1e-320',
    '1e999',
    '4000',
    '99999999999',
    'NaN',
    'null',
    'true',
    '[]',
    '[[]]',
    '{}',
  ],
  ...[
    '__proto__',
    'constructor',
    '&#0;',
    '&#xffffff;',
    '<!--',
    '<![CDATA[',
    '\0',
    '\u200b',
    '\ud800',
    '上',
    '\n',
    '\r',
  ],
);
/** Tokens are replaced by an oddity or by another of the file's own, repeated, or cut off. */
const edits = fc.array(
  fc.record({
    at: fc.nat(),
    cut: fc.constantFrom(0, 1, 1, 1, 1, 2, 5, 1e9),
    put: fc.oneof(oddities, fc.nat()),
    times: fc.constantFrom(1, 1, 1, 1, 3000),
  }),
  { minLength: 1, maxLength: 3 },
);

function edited(text, changes) {
  const own = text.match(TOKEN);
  const tokens = [...own];
  for (const { at, cut, put, times } of changes)
    tokens.splice(at % (tokens.length + 1), cut, (typeof put === 'string' ? put : own[put % own.length]).repeat(times));
  return tokens.join('');
}

async function expectSoundEnd(content, name) {
  const started = process.cpuUsage();
  const outcome = await read(content, { name }).catch((error) => error);
  expect(process.cpuUsage(started).user).toBeLessThan(5e6);
  if (outcome instanceof SondeError) return void expect(outcome.message).not.toMatch(/"undefined"|\[object/);
  if (outcome instanceof Error) throw outcome;
  const { ids, graph, attributes, coordinates } = outcome;
  expect(new Set(['', ...ids]).size).toBe(graph.offsets.length);
  expect(graph.values.every((weight) => weight > 0 && weight < Infinity)).toBe(true);
  expect(graph.indices.every((node) => node >= 0 && node < ids.length)).toBe(true);
  expect(attributes.every(({ values }) => values.length === ids.length)).toBe(true);
  expect(coordinates?.x.some((x) => Math.abs(x) === Infinity) ?? false).toBe(false);
}

test.each(Object.entries(originals))('%s', { timeout: 1000 * numRuns }, async (name, text) => {
  expect((await read(text, { name })).edges).not.toBe('');
  await fc.assert(
    fc.asyncProperty(edits, (changes) => expectSoundEnd(edited(text, changes), name)),
    { numRuns },
  );
});

test.each([
  ['written by Sonde', writeWorkbook({ header: ['from', 'to', 'weight'], rows: [['a', 'b', 2]] })],
  [
    'with merged cells',
    workbook(
      {
        Ties: [
          ['from', 'to'],
          ['a', 'b'],
          [null, 'c'],
        ],
      },
      { Ties: ['A2:A3'] },
    ),
  ],
])('the parts of a workbook %s', { timeout: 1000 * numRuns }, async (_, bytes) => {
  const parts = unzipSync(bytes);
  await fc.assert(
    fc.asyncProperty(fc.constantFrom(...Object.keys(parts)), edits, (path, changes) =>
      expectSoundEnd(zipSync({ ...parts, [path]: strToU8(edited(strFromU8(parts[path]), changes)) }), 'ties.xlsx'),
    ),
    { numRuns },
  );
});

const around = {
  ids: ['a', 'b', 'c'],
  attributes: [{ name: 'age', kind: 'number', values: Float64Array.of(1, 2, 3) } as const],
};
const prior = (file) => readNodeMatrix(file, around, { square: true, order: 'sorted' });
const measurements = (file) => readNodeMatrix(file, around, { square: false, order: 'sorted' });

test.each([
  [
    'labels',
    'id,label,reviewer,date,note,status\na,1.5,Ann,1 Jan 2001,wet,answered\nb,,,,,skipped\n',
    (file) => readLabels(file, around),
  ],
  ['a prior of triplets', 'row,column,value\na,a,2\nb,b,2\nc,c,1\na,b,-1\n', prior],
  ['a prior with ids', ',a,b,c\na,2,-1,0\nb,-1,2,0\nc,0,0,1\n', prior],
  [
    'a prior as Matrix Market',
    '%%MatrixMarket matrix coordinate real symmetric\n3 3 4\n1 1 2\n2 1 -1\n2 2 2\n3 3 1\n',
    prior,
  ],
  ['measurements as a block', '1 1 0\n0 0.5 1\n', measurements],
  ['pools', 'id,pool\na,1\nb,1\nc,2\n', measurements],
  ['ratings', 'user,item,rating,timestamp\n1,7,2.5,1300000000\n2,7,4,1300000001\n', (file) => readRatings(file, {})],
  ['items', 'id,title,genres\na,Heat (1995),Crime|Drama\nb,Up (2009),Comedy\n', (file) => readItems(file, ['a', 'b'])],
  ['arrivals', 'arrival,value,node,weight,age\nn,1.5,a,1,4\nn,1.5,b,2,4\n', (file) => readArrivals(file, around)],
  ['newcomers', 'id,age,node\nn,4,a\nm,5,\n', (file) => readNewcomers(file, around)],
  ['new items', 'title,age,user,rating\nUp,4,a,3\nUp,4,b,5\n', (file) => readNewItems(file, around)],
])('a table of %s', { timeout: 1000 * numRuns }, async (_, text, reader) => {
  await reader(fileOf(text));
  const endsSoundly = async (changes) => {
    await reader(fileOf(edited(text, changes))).catch((error) => expect(error).toBeInstanceOf(SondeError));
  };
  await fc.assert(fc.asyncProperty(edits, endsSoundly), { numRuns });
});
