import readWorkbook from 'read-excel-file/universal';
import { SondeError } from '../../errors';
import { cleanText, type InputFile } from '../bytes';
import type { TableOptions } from '../options';
import { Refusal, type Notices } from '../problems';
import { quote, quoteSome, type Row } from '../report';
import { dropTrailingBlanks, HEAD_ROWS, type Grid } from './grid';
import { fillMergedCells } from './merged-cells';
import type { TableHints } from './table';
import { preparedWorkbook } from './workbook-archive';

interface Sheet {
  readonly name: string;
  readonly rows: readonly Row[];
}

/** One sheet of an Excel workbook. */
export async function openWorkbook(
  file: InputFile,
  options: TableOptions,
  hints: TableHints,
  notices: Notices,
): Promise<Grid> {
  const sheets = await readSheets(file);
  const { name, rows } = options.sheet ? chosenSheet(file, sheets, options.sheet) : likeliestSheet(sheets, hints);
  const others = sheets.filter((sheet) => sheet.name !== name && sheet.rows.length > 1);
  if (!options.sheet && others.length > 0) {
    const waysOut = others
      .slice(0, 4)
      .map((sheet) => ({ label: `read ${quote(sheet.name)}`, options: { sheet: sheet.name } }));
    notices.warn(`Of the workbook's sheets, only ${quote(name)} was read.`, undefined, waysOut);
  }
  return {
    origin: { file: file.name, sheet: name, sheets: sheets.map((sheet) => sheet.name) },
    head: rows.slice(0, HEAD_ROWS),
    numbers: { chosen: options.decimal, typed: true },
    startsQuoted: () => false,
    scan: (visit) => rows.forEach(({ cells, line }) => visit([...cells], line)),
  };
}

async function readSheets(file: InputFile): Promise<Sheet[]> {
  try {
    const { archive, mergedAreas } = preparedWorkbook(file);
    const sheets = await readWorkbook(archive, { trim: false, parseNumber: exactNumber });
    sheets.forEach(({ data }, at) => fillMergedCells(data, mergedAreas[at] ?? []));
    return sheets.map(({ sheet, data }) => ({ name: sheet, rows: rowsOf(data) }));
  } catch (error) {
    if (error instanceof SondeError) throw error;
    throw new Refusal(file.name, 'The workbook is truncated or damaged. Save it again, as .xlsx or CSV.');
  }
}

/** Whole numbers keep their digits, since they may be long ids; 1.1000000000000001 becomes 1.1 again. */
function exactNumber(stored: string): string {
  return /^-?\d+$/.test(stored) ? stored : String(Number(stored));
}

/** Without blank rows, and without the blank columns left of the table. */
function rowsOf(data: readonly (readonly unknown[])[]): Row[] {
  const rows = data
    .map((values, at) => ({ line: at + 1, cells: dropTrailingBlanks(values.map(cellText)) }))
    .filter(({ cells }) => cells.length > 0);
  const margin = rows.reduce((least, { cells }) => Math.min(least, cells.findIndex(Boolean)), Infinity);
  return margin > 0 ? rows.map(({ line, cells }) => ({ line, cells: cells.slice(margin) })) : rows;
}

function cellText(value: unknown): string {
  if (value instanceof Date) return (value.toJSON() ?? '').replace(/(T00:00:00)?\.000Z$/, '');
  return cleanText(String(value ?? ''));
}

function chosenSheet(file: InputFile, sheets: readonly Sheet[], choice: string): Sheet {
  const sheet = sheets.find(({ name }) => name.toLowerCase() === choice.toLowerCase()) ?? sheets[Number(choice) - 1];
  if (sheet) return sheet;
  const names = quoteSome(
    sheets.map(({ name }) => name),
    12,
  );
  throw new Refusal(file.name, `There is no sheet ${quote(choice)}. The sheets are ${names}.`);
}

/** The first sheet with the wanted header, or else the first that holds a table and not just a cover note. */
function likeliestSheet(sheets: readonly Sheet[], { isWantedHeader }: TableHints): Sheet {
  const top = ({ rows }: Sheet): readonly Row[] => rows.slice(0, 30);
  return (
    sheets.find((sheet) => top(sheet).some(({ cells }) => isWantedHeader?.(cells))) ??
    sheets.find((sheet) => top(sheet).filter(({ cells }) => cells.length > 1).length > 1) ??
    sheets.find(({ rows }) => rows.length > 0) ?? { name: '', rows: [] }
  );
}
