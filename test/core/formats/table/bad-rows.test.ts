import fc from 'fast-check';
import Papa from 'papaparse';
import { expect, test } from 'vitest';
import { SondeError } from '../../../../core/errors';
import { readLabels } from '../../../../core/formats/labels';
import { splitRows } from '../../../../core/formats/table/split';
import { readNewcomers } from '../../../../core/workflows/arrivals/files/arrivals';
import { readRatings } from '../../../../core/workflows/arrivals/files/ratings';
import { fileOf, read, refusalOf } from '../support';

const ids = [...'abcdefg'];
const lines = (header, row) => [header, ...ids.map(row)];
const graphOf = async (text, options) => {
  const { network, report } = await read(text, options);
  return { result: network, notices: report.notices };
};
const kinds = {
  edges: [lines('from,to,weight', (id, at) => `${id},hub,${at + 1}`), graphOf, 'x,y,n/a'],
  places: [lines('id,lat,lon', (id, at) => `${id},5${at}.5,4.25`), graphOf, 'x,95,4'],
  measurements: [lines('id,heat,damp', (id, at) => `${id},${at}.5,${at % 3}.25`), graphOf, 'x,warm,4'],
  'a node table': [
    lines('id,lat,lon', (id, at) => `${id},5${at}.5,4.25`),
    (nodes, { corrections, ...options }) => graphOf('a,b\n', { nodes, ...options, nodesCorrections: corrections }),
    'x,north,4',
  ],
  labels: [
    lines('id,label', (id, at) => `${id},${at}`),
    async (text, options) => {
      const { labels, notices } = await readLabels(fileOf(text), { ids: [...ids, 'x'] }, { ...options, numeric: true });
      return { result: labels.map(({ id, label }) => [id, label]), notices };
    },
    'x,many',
  ],
  ratings: [
    lines('user,item,rating', (id, at) => `${id},film,${at}`),
    (text, options) => readRatings(fileOf(text), options).then(({ list, notices }) => ({ result: list, notices })),
    'x,film,good',
  ],
  newcomers: [
    lines('id,node,weight', (id) => `${id},hub,1`),
    async (text, options) => {
      const { arrivals, notices } = await readNewcomers(fileOf(text), { ids: ['hub'], attributes: [] }, options);
      return { result: arrivals, notices };
    },
    'x,nowhere,1',
  ],
};

for (const [kind, [clean, open, own]] of Object.entries(kinds)) {
  test.each([own, '"x,1,2', 'x,1,2,3'])(`in ${kind}, the row %s can be skipped or corrected`, async (bad) => {
    const text = clean.with(3, bad).join('\n');
    const { message, waysOut } = await refusalOf(open(text, {}));
    expect(message).toMatch(/line 4: .*--skip-bad-rows/);
    const skipped = await open(text, waysOut[0].options);
    expect(skipped.result).toEqual((await open(clean.toSpliced(3, 1).join('\n'), {})).result);
    expect(skipped.notices).toContainEqual(expect.objectContaining({ level: 'warning', lines: [4] }));
    const corrected = await open(text, { corrections: { 4: clean[3].split(',') } });
    expect(corrected.result).toEqual((await open(clean.join('\n'), {})).result);
  });
}

test('every skipped row is listed, and a skipped row of a matrix leaves no edge behind', async () => {
  const rows = Array.from({ length: 200 }, (_, at) => `n${at},n${at + 1},${at % 4 ? 1 : 'n/a'}`);
  const { report } = await read(`from,to,weight\n${rows.join('\n')}`, { skipBadRows: true });
  expect(report.notices.flatMap(({ lines }) => lines)).toEqual(Array.from({ length: 50 }, (_, at) => 4 * at + 2));
  const matrix = ',a,b,c\na,0,1,0\nb,7,0,oops\nc,0,2,0\n';
  expect((await read(matrix, { skipBadRows: true })).edges).toBe('a-b:1 b-c:2');
});

test.each([
  ['zero', [0, 2.5, 0]],
  ['half', [0.25, 2.5, 0.5]],
  ['limit', [0.5, 2.5, 1]],
])('results below a limit, as %s', async (belowLimit, values) => {
  const text = 'id;lead\na;<0,5\nb;2,5\nc;< 1\n';
  const labels = (options) => readLabels(fileOf(text), { ids }, { ...options, numeric: true });
  expect((await labels({ belowLimit })).labels.map(({ label }) => Number(label))).toEqual(values);
  expect((await read('a,b\nb,c', { nodes: text, belowLimit })).attribute('lead')).toEqual(values);
  expect((await refusalOf(labels({}))).message).toContain(`--below-limit ${belowLimit}`);
});

test('rows that a CSV library wrote are split into the same cells, on the right lines', () => {
  const cells = fc.string({ unit: fc.constantFrom(...'a ",\n'), maxLength: 5 }).map((text) => `x${text}`);
  fc.assert(
    fc.property(fc.array(fc.array(cells, { minLength: 1 }), { minLength: 1 }), (rows) => {
      const found: unknown[] = [];
      splitRows(
        Papa.unparse(rows, { newline: '\n' }),
        { delimiter: ',', quoted: true },
        (...row) => void found.push(row),
      );
      const lineOf = (at) => 1 + at + rows.slice(0, at).join().split('\n').length - 1;
      expect(found).toEqual(rows.map((row, at) => [row, lineOf(at), false]));
    }),
  );
});

test.each([
  ['open quotes', '"a,b\n'.repeat(100_000)],
  ['doubled quotes', `"a${'""\n'.repeat(100_000)}`],
  ['a long angle', `id,lat,lon\na,${'1 '.repeat(200_000)}x,2\nb,1,2\n`],
  ['a long point', `id,wkt\na,POINT (${'1'.repeat(200_000)}\nb,POINT (1 2)\nc,POINT (1 3)\n`],
  ['brackets', `SUID,name\n1,${'a ('.repeat(100_000)}\n`],
])('a file of %s ends quickly', async (_, text) => {
  const start = process.cpuUsage();
  await read(`${text}`, { skipBadRows: true }).catch((error) => expect(error).toBeInstanceOf(SondeError));
  expect(process.cpuUsage(start).user).toBeLessThan(3e6);
});

test('any table, under any options, ends in a sound graph or a refusal', async () => {
  const names = fc.constantFrom(
    ...'id source target weight rating date time lat lon x y z site value name wkt km'.split(' '),
    '',
  );
  const cells = fc.constantFrom(
    ...['a', 'b', 'B', '0', '1', '2', '-3', '0.5', '1,234', '1e308', '<1', 'NA', '', '"', '95', '2001', '1300000000'],
    ...['1 Jan 2001', '2/3/2001', "5°30'N", 'POINT (1 2)', 'one two three four five six', '#t', '__proto__'],
  );
  const tables = fc.integer({ min: 1, max: 5 }).chain((width) => {
    // Columns of a few values each look more like real ones than independent cells do.
    const column = fc.array(cells, { minLength: 1, maxLength: 4 });
    const sized = (items) => fc.array(items, { minLength: width, maxLength: width });
    return fc.tuple(sized(names), sized(column), fc.array(sized(fc.nat(11)), { maxLength: 12 }));
  });
  const options = fc.record(
    {
      skipBadRows: fc.constant(true),
      belowLimit: fc.constant('half'),
      layout: fc.constantFrom('edges', 'points', 'matrix', 'lists'),
      idSpellings: fc.constant('merge'),
    },
    { requiredKeys: [] },
  );
  const role = fc.constantFrom(
    {},
    {},
    { timeColumn: '2' },
    { signColumn: '3' },
    { sourceColumn: '1' },
    { idColumn: '1' },
    { weightColumn: '3', weights: 'distance' },
    { unusedColumns: ['1'] },
    { neighbourColumns: ['2'] },
  );
  await fc.assert(
    fc.asyncProperty(tables, options, role, async ([header, columns, rows], options, role) => {
      const body = rows.map((row) => row.map((draw, at) => columns[at][draw % columns[at].length]));
      const text = [header, ...body].map((row) => row.join(';')).join('\n');
      for (const reading of [
        () => read(text, { ...options, ...role }),
        () => read('a,b\n', { ...options, nodes: text }),
      ]) {
        const result = await reading().catch((error) => void expect(error).toBeInstanceOf(SondeError));
        if (!result) continue;
        expect(new Set(result.ids).size).toBe(result.graph.offsets.length - 1);
        expect(result.graph.values.every((weight) => weight > 0 && weight < Infinity)).toBe(true);
        for (const { values } of result.attributes) expect(values).toHaveLength(result.ids.length);
      }
    }),
    { numRuns: 600 },
  );
});
