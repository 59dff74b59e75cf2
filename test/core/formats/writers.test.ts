import fc from 'fast-check';
import { strFromU8, unzipSync } from 'fflate';
import { expect, test } from 'vitest';
import { cleanText } from '../../../core/formats/bytes';
import { readSheets } from '../../../core/formats/workbook/sheets';
import { formatOf } from '../../../core/formats/writers/formats';
import { writeTable } from '../../../core/formats/writers/write-table';
import { unmonitored } from '../../../core/monitor';
import { fileOf, read } from './support';

const header = ['id', 'estimate', 'sure'];
const rows = [
  ['007', 1.5, true],
  ['=A1', NaN, undefined],
];
const placed = async () =>
  (await read('a,b\n007,=A1\n=A1,c\n', { headerRow: 1, nodes: 'id,lat,lon,estimate\n007,50,6,1\n=A1,,,2\nc,51,7,3\n' }))
    .network;
const textOf = async (path, network?) => strFromU8(await writeTable(path, { header, rows, network }));

test('the name of the file chooses the format', async () => {
  expect(await textOf('picks.TSV')).toBe(`id\testimate\tsure\r\n007\t1.5\ttrue\r\n"'=A1"\t\t\r\n`);
  expect(JSON.parse(await textOf('picks.json'))).toEqual([
    { id: '007', estimate: 1.5, sure: true },
    { id: '=A1', estimate: null, sure: null },
  ]);
  for (const path of ['picks.txt', '/dev/stdout', 'v1.2/picks', 'picks.2027'])
    expect(await textOf(path)).toMatch(/^id,estimate/);
});

test('a format that the table cannot take is refused, with those that it can', async () => {
  await expect(textOf('scores.geojson')).rejects.toThrow(/as \.geojson.*\.csv, \.xlsx, \.tsv or \.json\.$/);
  await expect(textOf('picks.geojson', (await read('a,b\n')).network)).rejects.toThrow(/no coordinates/);
  expect(() => formatOf('report.docx', ['pdf'])).toThrow(/ends in \.pdf/);
});

test('GeoJSON has the longitude first, and no geometry for a node without a place', async () => {
  expect(JSON.parse(await textOf('picks.geojson', await placed())).features).toEqual([
    {
      type: 'Feature',
      properties: { id: '007', estimate: 1.5, sure: true },
      geometry: { type: 'Point', coordinates: [6, 50] },
    },
    { type: 'Feature', properties: { id: '=A1', estimate: null, sure: null }, geometry: null },
  ]);
});

test('GraphML has the whole graph, and loses no attribute to a result of its name', async () => {
  const { attribute, edges } = await read(await textOf('picks.graphml', await placed()));
  expect([edges, attribute('estimate'), attribute('sonde estimate'), attribute('sure')]).toEqual([
    '007-=A1:1 =A1-c:1',
    [1, 2, 3],
    [1.5, NaN, NaN],
    ['true', '', ''],
  ]);
});

test('a workbook stores ids as text and never as formulas', async () => {
  const sheet = strFromU8(unzipSync(await writeTable('picks.xlsx', { header, rows }))['xl/worksheets/sheet1.xml']);
  expect(sheet).toContain('<c r="A2" s="1" t="inlineStr"><is><t>007</t></is></c><c r="B2"><v>1.5</v></c>');
  expect(sheet).toContain('<t>=A1</t>');
  await expect(writeTable('long.xlsx', { header, rows: [['a'.repeat(40_000)]] })).rejects.toThrow(/32,767 characters/);
});

test('a workbook gives back every text and number', async () => {
  const pieces = fc.constantFrom(
    ...'=<>&"\'\n\t\x1b 0é上🚉',
    '_x000D_',
    '_x',
    'MARCH1',
    '1234567890123456789',
    '\uffff',
  );
  const cells = fc.oneof(
    fc
      .array(pieces, { minLength: 1 })
      .map((parts) => cleanText(parts.join('')))
      .filter(Boolean),
    fc.double({ noNaN: true }),
  );
  await fc.assert(
    fc.asyncProperty(fc.array(cells, { minLength: 1, maxLength: 60, size: 'max' }), async (row) => {
      const bytes = await writeTable('row.xlsx', { header: row.map(() => 'title'), rows: [row] });
      const [{ rows }] = await readSheets(fileOf(bytes), unmonitored);
      expect(rows[1].cells).toEqual(row.map(String));
    }),
  );
});
