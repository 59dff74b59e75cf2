import { utf8fromStringLoose } from '@exodus/bytes/utf8.js';
import { zipSync } from 'fflate';
import { SondeError } from '../../errors';
import { formatCount } from '../../numbers';
import { isEmpty, type Cell, type OutputTable } from './table';

/** Excel's own limits. */
const MOST = { row: 1_048_576, column: 16_384, character: 32_767 };
const WIDTHS = { least: 10, most: 50, measuredRows: 200 };

const SCHEMAS = 'http://schemas.openxmlformats.org';
const MAIN = `${SCHEMAS}/spreadsheetml/2006/main`;
const RELATIONS = `${SCHEMAS}/officeDocument/2006/relationships`;
const TYPES = 'application/vnd.openxmlformats';

/** The cell styles are: general, text, and bold text. A cell of the text format stays text when it is edited. */
const STYLES = `<styleSheet xmlns="${MAIN}">
<fonts count="2"><font><sz val="11"/><name val="Calibri"/></font><font><b/><sz val="11"/><name val="Calibri"/></font></fonts>
<fills count="2"><fill><patternFill patternType="none"/></fill><fill><patternFill patternType="gray125"/></fill></fills>
<borders count="1"><border><left/><right/><top/><bottom/><diagonal/></border></borders>
<cellStyleXfs count="1"><xf numFmtId="0" fontId="0" fillId="0" borderId="0"/></cellStyleXfs>
<cellXfs count="3"><xf numFmtId="0" fontId="0" xfId="0"/><xf numFmtId="49" fontId="0" xfId="0" applyNumberFormat="1"/>
<xf numFmtId="49" fontId="1" xfId="0" applyNumberFormat="1" applyFont="1"/></cellXfs>
<cellStyles count="1"><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles></styleSheet>`;

/** One sheet with a frozen header. Text is stored as text, so 007, MARCH1 and =1+2 stay what they are. */
export function writeWorkbook(table: OutputTable): Uint8Array {
  const relationships = (...links: [type: string, target: string][]): string =>
    `<Relationships xmlns="${SCHEMAS}/package/2006/relationships">${links
      .map(([type, target]) => `<Relationship Id="${type}" Type="${RELATIONS}/${type}" Target="${target}"/>`)
      .join('')}</Relationships>`;
  const override = (path: string, type: string): string =>
    `<Override PartName="/xl/${path}.xml" ContentType="${TYPES}-officedocument.spreadsheetml.${type}+xml"/>`;
  const parts = {
    '[Content_Types].xml': `<Types xmlns="${SCHEMAS}/package/2006/content-types">
<Default Extension="rels" ContentType="${TYPES}-package.relationships+xml"/><Default Extension="xml" ContentType="application/xml"/>
${override('workbook', 'sheet.main')}${override('worksheets/sheet1', 'worksheet')}${override('styles', 'styles')}</Types>`,
    '_rels/.rels': relationships(['officeDocument', 'xl/workbook.xml']),
    'xl/workbook.xml': `<workbook xmlns="${MAIN}" xmlns:r="${RELATIONS}"><bookViews><workbookView/></bookViews>
<sheets><sheet name="Sonde" sheetId="1" r:id="worksheet"/></sheets></workbook>`,
    'xl/_rels/workbook.xml.rels': relationships(['worksheet', 'worksheets/sheet1.xml'], ['styles', 'styles.xml']),
    'xl/styles.xml': STYLES,
    'xl/worksheets/sheet1.xml': sheetOf(table),
  };
  const declared = (xml: string): Uint8Array => utf8fromStringLoose(`<?xml version="1.0" encoding="UTF-8"?>\n${xml}`);
  const files = Object.fromEntries(Object.entries(parts).map(([path, xml]) => [path, declared(xml)]));
  // A fixed date, so that the same table gives the same bytes.
  return zipSync(files, { level: 1, mtime: '2000-01-01T12:00' });
}

function sheetOf({ header, rows }: OutputTable): string {
  checkLimit(header.length, 'column');
  const letters = header.map((_, column) => lettersOf(column));
  const widths = header.map(() => WIDTHS.least);
  const lines: string[] = [];
  function add(row: readonly Cell[], textStyle: number): void {
    const line = lines.length + 1;
    checkLimit(line, 'row');
    const cells = row.map((cell, column) => {
      if (line <= WIDTHS.measuredRows && typeof cell === 'string')
        widths[column] = Math.min(WIDTHS.most, Math.max(widths[column], cell.length + 2));
      return isEmpty(cell) ? '' : `<c r="${letters[column]}${line}"${contentOf(cell, textStyle)}</c>`;
    });
    lines.push(`<row r="${line}">${cells.join('')}</row>`);
  }
  add(header, 2);
  for (const row of rows) add(row, 1);
  const columns = widths.map((width, at) => `<col min="${at + 1}" max="${at + 1}" width="${width}" customWidth="1"/>`);
  return `<worksheet xmlns="${MAIN}"><dimension ref="A1:${letters.at(-1)}${lines.length}"/>
<sheetViews><sheetView workbookViewId="0"><pane ySplit="1" topLeftCell="A2" activePane="bottomLeft" state="frozen"/></sheetView></sheetViews>
<cols>${columns.join('')}</cols><sheetData>${lines.join('')}</sheetData></worksheet>`;
}

function contentOf(cell: string | number | boolean, textStyle: number): string {
  if (typeof cell === 'boolean') return ` t="b"><v>${Number(cell)}</v>`;
  if (Number.isFinite(cell)) return `><v>${cell}</v>`;
  checkLimit(String(cell).length, 'character');
  // Excel spells a character that XML cannot hold as _x000D_, so text of that look has its underscore spelt too.
  const text = String(cell)
    .replace(
      /[^\t\n -\ufffd]|_(?=x[\da-f]{4}_)/gi,
      (found) => `_x${found.charCodeAt(0).toString(16).toUpperCase().padStart(4, '0')}_`,
    )
    .replace(/[&<>]/g, (found) => `&#${found.charCodeAt(0)};`);
  return ` s="${textStyle}" t="inlineStr"><is><t${/^\s|\s$|\n/.test(text) ? ' xml:space="preserve"' : ''}>${text}</t></is>`;
}

function checkLimit(count: number, unit: keyof typeof MOST): void {
  if (count <= MOST[unit]) return;
  const holder = unit === 'character' ? 'cell' : 'sheet';
  throw new SondeError(
    'too-large',
    `A ${holder} of Excel holds at most ${formatCount(MOST[unit], unit)}. Write this table as .csv.`,
  );
}

/** A for 0, and AA for 26. */
function lettersOf(column: number): string {
  return (column >= 26 ? lettersOf(Math.floor(column / 26) - 1) : '') + String.fromCharCode(65 + (column % 26));
}
