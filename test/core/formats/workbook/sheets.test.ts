import { strToU8, zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { readSheets } from '../../../../core/formats/workbook/sheets';
import { unmonitored } from '../../../../core/monitor';
import { fileOf, refusalOf } from '../support';

const FORMATS = ['[h]:mm', 'd mmm yyyy', '00000', '0.0 "days"', '[Red]0.00'];

async function sheetsOf(rows, { properties = '', strings = '' } = {}) {
  const parts = {
    'xl/workbook.xml': `<x:workbook>${properties}<x:sheets><x:sheet name="Chart" r:id="c"/><x:sheet name="R&amp;D" sheetId="7" r:id="s"/></x:sheets></x:workbook>`,
    'xl/_rels/workbook.xml.rels':
      '<Relationships><Relationship Id="c" Type="a/chartsheet" Target="charts/1.xml"/><Relationship Id="s" Type="a/worksheet" Target="/xl/Data.xml"/></Relationships>',
    'xl/styles.xml': `<styleSheet><numFmts>${FORMATS.map((code, at) => `<numFmt numFmtId="${164 + at}" formatCode='${code}'/>`).join('')}</numFmts><cellStyleXfs><xf numFmtId="14"/></cellStyleXfs><cellXfs>${[0, 164, 165, 166, 167, 168, 22].map((id) => `<xf numFmtId="${id}"/>`).join('')}</cellXfs></styleSheet>`,
    'xl/sharedStrings.xml': `<sst>${strings}</sst>`,
    'xl/data.xml': `<worksheet><sheetData>${rows}</sheetData></worksheet>`,
  };
  const bytes = zipSync(Object.fromEntries(Object.entries(parts).map(([path, xml]) => [path, strToU8(xml)])));
  return readSheets(fileOf(bytes), unmonitored);
}

const cellOf = async (cell, options?) => (await sheetsOf(`<row>${cell}</row>`, options))[1].rows[0].cells[0];

test('a chart is a sheet without rows, and rows and cells without a place follow the last', async () => {
  const rows =
    '<row><c><v>1</v></c><c/><c><v>3</v></c></row><row r="5"/><row><c r="B6"><v>2</v></c><c><v>4</v></c></row>';
  expect(await sheetsOf(rows)).toEqual([
    { name: 'Chart', rows: [] },
    {
      name: 'R&D',
      rows: [
        { line: 1, cells: ['1', '', '3'] },
        { line: 6, cells: ['', '2', '4'] },
      ],
    },
  ]);
});

test.each([
  ['<c><v>1.1000000000000001</v></c>', '1.1'],
  ['<c><v>12345678901234567890</v></c>', '12345678901234567890'],
  ['<c s="1"><v>1.0625</v></c>', '1.0625'],
  ['<c s="2"><v>44197</v></c>', '2021-01-01'],
  ['<c s="2"><v>1</v></c>', '1900-01-01'],
  ['<c s="3"><v>501</v></c>', '00501'],
  ['<c s="4"><v>3</v></c>', '3'],
  ['<c s="5"><v>3</v></c>', '3'],
  ['<c s="6"><v>44197.75</v></c>', '2021-01-01T18:00:00'],
  ['<c t="d"><v>2021-01-01T00:00:00</v></c>', '2021-01-01'],
  ['<c t="b"><v>0</v></c>', 'false'],
  ['<c t="str"><f>A2</f><v>a_x000D_b</v></c>', 'a\nb'],
  ['<c t="inlineStr"><is><r><t>R&amp;</t></r><r><t><![CDATA[<D>]]></t></r></is></c>', 'R&<D>'],
])('%s is %j', async (cell, text) => expect(await cellOf(cell)).toBe(text));

test.each(['1', 'true'])('dates count from 1904 if date1904 is %s', async (flag) => {
  const properties = `<workbookPr date1904="${flag}"/>`;
  expect(await cellOf('<c s="2"><v>45000</v></c>', { properties })).toBe('2027-03-16');
});

test('a shared text comes without its phonetic guide, and one that is missing is damage', async () => {
  const strings = '<si/><si><t>東京</t><rPh><t>トウキョウ</t></rPh></si>';
  expect(await cellOf('<c t="s"><v>1</v></c>', { strings })).toBe('東京');
  expect((await refusalOf(cellOf('<c t="s"><v>2</v></c>', { strings }))).message).toContain('damaged');
});

test('values in the last column of many rows are past the limit', async () => {
  const rows = '<row><c r="XFD"><v>1</v></c></row>'.repeat(4000);
  expect((await refusalOf(sheetsOf(rows))).code).toBe('too-large');
});
