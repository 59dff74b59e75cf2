import { utf8fromStringLoose } from '@exodus/bytes/utf8.js';
import { isEmpty, type Cell, type OutputTable } from './table';

/** A list of objects, one a line. */
export function writeJson({ header, rows }: OutputTable): Uint8Array {
  return utf8fromStringLoose(`[\n${Array.from(rows, objectWriter(header)).join(',\n')}\n]\n`);
}

/** Writes a row as an object, with null for an empty cell. A repeated title gets its column's number. */
export function objectWriter(header: readonly string[]): (row: readonly Cell[]) => string {
  const keys = header.map((title, at) => JSON.stringify(header.indexOf(title) < at ? `${title} (${at + 1})` : title));
  return (row) => `{${keys.map((key, at) => `${key}:${isEmpty(row[at]) ? null : JSON.stringify(row[at])}`).join(',')}}`;
}
