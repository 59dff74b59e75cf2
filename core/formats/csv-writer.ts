import { utf8fromStringLoose } from '@exodus/bytes/utf8.js';
import { guardFormula } from './formula-guard';

/** NaN, null and undefined make an empty cell. */
export type CsvCell = string | number | boolean | null | undefined;

/** A table as UTF-8 with a byte order mark and CRLF, the form that Excel and LibreOffice open without questions. */
export function writeCsv(header: readonly string[], rows: Iterable<readonly CsvCell[]>): Uint8Array {
  const lines = [`\ufeff${header.map(formatCell).join(',')}`];
  for (const row of rows) lines.push(row.map(formatCell).join(','));
  return utf8fromStringLoose(`${lines.join('\r\n')}\r\n`);
}

function formatCell(cell: CsvCell): string {
  if (typeof cell !== 'string') return cell === null || cell === undefined || Number.isNaN(cell) ? '' : String(cell);
  const text = guardFormula(cell);
  // Semicolons and tabs are quoted too: a spreadsheet that splits on them could otherwise find a formula behind one.
  return text !== cell || /[",;\t\r\n]|^\s|\s$/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}
