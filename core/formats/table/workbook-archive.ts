import { utf8fromStringLoose, utf8toStringLoose } from '@exodus/bytes/utf8.js';
import { unzipSync, zipSync } from 'fflate';
import { formatCount } from '../../numbers';
import type { InputFile } from '../bytes';
import { limits } from '../limits';
import { Refusal, tooLarge } from '../problems';
import { columnNumber, mergedAreasIn, sheetFileNames, type Area } from './merged-cells';

export interface PreparedWorkbook {
  /** The XML parts, within the limits and repacked without compression, so that they are inflated only once. */
  readonly archive: Uint8Array;
  /** Of each sheet, in order. The reader does not report them. */
  readonly mergedAreas: readonly (readonly Area[])[];
}

export function preparedWorkbook({ name, bytes }: InputFile): PreparedWorkbook {
  const entries: string[] = [];
  let size = 0;
  // An entry is never unpacked beyond the size that the archive's directory states for it.
  const parts = unzipSync(bytes, {
    filter(entry) {
      entries.push(entry.name);
      if (!/^xl\/.*\.(xml|rels)$/.test(entry.name)) return false;
      if ((size += entry.originalSize) <= limits.workbookBytes) return true;
      throw tooLarge(name, `The workbook unpacks to more than ${limits.workbookBytes / 1e6} MB`);
    },
  });
  if (!parts['xl/workbook.xml']) {
    const spreadsheet = entries.includes('content.xml') || entries.includes('xl/workbook.bin');
    const reason = spreadsheet
      ? 'Sonde cannot read this kind of spreadsheet. Save it as .xlsx or CSV.'
      : 'This is a zip archive, not a workbook. Unpack it first.';
    throw new Refusal(name, reason);
  }
  let cells = 0;
  const areas = new Map<string | undefined, Area[]>();
  for (const [path, part] of Object.entries(parts).filter(([path]) => !/sharedStrings|styles/.test(path))) {
    const xml = utf8toStringLoose(part as Uint8Array<ArrayBuffer>);
    if ((cells += extentOf(xml)) > limits.workbookCells)
      throw tooLarge(name, `The sheets span more than ${formatCount(limits.workbookCells, 'cell')}`);
    areas.set(path.split('/').at(-1), mergedAreasIn(xml));
    const patched = withFaultsAsText(xml);
    if (patched !== xml) parts[path] = utf8fromStringLoose(patched);
  }
  const mergedAreas = sheetFileNames(parts).map((fileName) => areas.get(fileName) ?? []);
  return { archive: zipSync(parts, { level: 0 }), mergedAreas };
}

/** The reader fills in the rectangle up to the last value, however far a stray one lies. */
function extentOf(xml: string): number {
  let [rows, columns] = [0, 1];
  for (const [, letters, row] of xml.matchAll(
    /<(?:\w+:)?(?:c|row) [^<>]{0,200}?\br=["']([A-Z]*)(\d+)["'][^<>]{0,400}(?<!\/)>/g,
  )) {
    rows = Math.max(rows, Number(row));
    columns = Math.max(columns, columnNumber(letters));
  }
  return rows * columns;
}

/** The reader gives #DIV/0!, and a formula that was never computed, as an empty cell. That would pass for the weight 1. */
function withFaultsAsText(xml: string): string {
  return xml
    .replace(/(<(?:\w+:)?c [^<>]{0,200}\bt=)"e"/g, '$1"str"')
    .replace(
      /<c (r="\w+")(?![^<>]{0,200}t="str")[^<>]{0,200}><f(?: [^<>]{0,200})?>([^<]*)<\/f>(?:<v ?\/>|<v><\/v>)?<\/c>/g,
      '<c $1 t="str"><v>=$2</v></c>',
    );
}
