import { strFromU8 } from 'fflate';

/** A rectangle of a sheet, counted from 0, with both ends included. */
export interface Area {
  readonly top: number;
  readonly left: number;
  readonly bottom: number;
  readonly right: number;
}

/** A is 1, and AA is 27. */
export function columnNumber(letters: string): number {
  let column = 0;
  for (let at = 0; at < letters.length; at++) column = 26 * column + letters.charCodeAt(at) - 64;
  return column;
}

export function mergedAreasIn(sheetXml: string): Area[] {
  const merges = sheetXml.slice(sheetXml.lastIndexOf('sheetData>'));
  return Array.from(
    merges.matchAll(/<(?:\w+:)?mergeCell [^<>]{0,200}?\bref=["']([A-Z]+)(\d+):([A-Z]+)(\d+)["']/g),
    ([, left, top, right, bottom]) => ({
      top: Number(top) - 1,
      left: columnNumber(left) - 1,
      bottom: Number(bottom) - 1,
      right: columnNumber(right) - 1,
    }),
  );
}

/** The file name of each sheet's part, in the workbook's order. */
export function sheetFileNames(parts: Record<string, Uint8Array>): (string | undefined)[] {
  const tags = (path: string, name: string): string[] =>
    strFromU8(parts[path] ?? new Uint8Array()).match(new RegExp(`<(?:\\w+:)?${name}\\s[^<]*`, 'g')) ?? [];
  const valueOf = (tag: string, attribute: string): string | undefined =>
    new RegExp(`\\s${attribute}=["']([^"']*)`).exec(tag)?.[1];
  const targets = new Map(
    tags('xl/_rels/workbook.xml.rels', 'Relationship').map((tag) => [valueOf(tag, 'Id'), valueOf(tag, 'Target')]),
  );
  return tags('xl/workbook.xml', 'sheet').map((tag) => targets.get(valueOf(tag, '\\w+:id'))?.split('/').at(-1));
}

/**
 * A cell that is merged down a column is meant for each of its rows, though only the first holds it. One that is
 * merged across stays in its first column: it is a title or a wide cell, not a value for each.
 */
export function fillMergedCells(data: unknown[][], areas: readonly Area[]): void {
  let unfilled = data.length * (data[0]?.length ?? 0);
  for (const { top, left, bottom } of areas) {
    const value = data[top]?.[left];
    // Areas do not overlap, so a workbook that asks for more than its own size is damaged.
    for (let row = top + 1; row <= Math.min(bottom, data.length - 1) && unfilled-- > 0; row++) {
      if (data[row].some((cell) => cell !== null)) data[row][left] ??= value;
    }
  }
}
