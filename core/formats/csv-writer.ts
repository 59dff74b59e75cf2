import { utf8fromStringLoose } from '@exodus/bytes/utf8.js';
import { guardFormula } from './formula-guard';
import { isEmpty, type Cell } from './writers/table';

/** A table as UTF-8 with a byte order mark and CRLF, the form that Excel and LibreOffice open without questions. */
export function writeCsv(header: readonly string[], rows: Iterable<readonly Cell[]>, separator = ','): Uint8Array {
  const lines = [`\ufeff${header.map(formatCell).join(separator)}`];
  for (const row of rows) lines.push(row.map(formatCell).join(separator));
  return utf8fromStringLoose(`${lines.join('\r\n')}\r\n`);
}

function formatCell(cell: Cell): string {
  if (typeof cell !== 'string') return isEmpty(cell) ? '' : String(cell);
  const text = guardFormula(cell);
  // Semicolons and tabs are quoted too: a spreadsheet that splits on them could otherwise find a formula behind one.
  return text !== cell || /[",;\t\r\n]|^\s|\s$/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}
