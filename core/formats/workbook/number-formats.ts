import type { Archive } from './archive';

/** Turns a number as it is stored into the text that its cell stands for. */
export type NumberFormat = (stored: string) => string;

/** The built-in formats that show a day: those of every locale, and those of East Asian ones. */
const BUILT_IN_DATES = [14, 15, 16, 17, 22, 27, 28, 29, 30, 31, 36, 50, 51, 52, 53, 54, 57, 58];
const DAY_MILLISECONDS = 86_400_000;

/** Whole numbers keep their digits, since they may be long ids; 1.1000000000000001 becomes 1.1 again. */
export const plainNumber: NumberFormat = (stored) =>
  /^-?\d+$/.test(stored) || Number.isNaN(Number(stored)) ? stored : String(Number(stored));

/** The format of each cell style. A time without a day may be a duration, so it stays a number of days. */
export async function readNumberFormats(archive: Archive, path: string, from1904: boolean): Promise<NumberFormat[]> {
  const codes = new Map(BUILT_IN_DATES.map((id) => [id, 'd']));
  const ids: number[] = [];
  let list = '';
  await archive.scanTags(path, (name, tag) => {
    const id = Number(tag.attribute('numFmtId'));
    if (/^(numFmts|cellStyleXfs|cellXfs|dxfs)$/.test(name)) list = name;
    else if (name === 'numFmt' && list === 'numFmts') codes.set(id, tag.attribute('formatCode')?.slice(0, 255) ?? '');
    else if (name === 'xf' && list === 'cellXfs') ids.push(id);
  });
  return ids.map((id): NumberFormat => {
    const code = codes.get(id) ?? '';
    if (/^00+$/.test(code))
      return (stored) => (/^\d+$/.test(stored) ? stored.padStart(code.length, '0') : plainNumber(stored));
    const symbols = code.replace(/"[^"]*"|[\\_*].|\[[^\]]*\]/g, '');
    return /[dy]|mmm/i.test(symbols) && !/\[[hms]+\]/i.test(code) ? (stored) => isoDate(stored, from1904) : plainNumber;
  });
}

function isoDate(stored: string, from1904: boolean): string {
  const days = Number(stored);
  // Excel counts a 29 February 1900, which there was not.
  const start = from1904 ? Date.UTC(1904, 0, 1) : Date.UTC(1899, 11, days < 60 ? 31 : 30);
  const date: string | null = new Date(start + Math.round(days * DAY_MILLISECONDS)).toJSON();
  return date?.replace(/(T00:00:00)?\.000Z$/, '') ?? stored;
}
