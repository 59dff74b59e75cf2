import { unmonitored, type Monitor } from '../../monitor';
import type { InputFile } from '../bytes';
import type { TableOptions } from '../options';
import { Refusal, type Notices } from '../problems';
import { quote, quoteSome, type Row } from '../report';
import { readSheets, type Sheet } from '../workbook/sheets';
import { HEAD_ROWS, type Grid } from './grid';

export interface SheetHints {
  /** Recognises the wanted sheet of a workbook by a row near its top. */
  readonly isWantedHeader?: (cells: readonly string[]) => boolean;
  readonly monitor?: Monitor;
}

/** One sheet of an Excel workbook. */
export async function openWorkbook(
  file: InputFile,
  options: TableOptions,
  hints: SheetHints,
  notices: Notices,
): Promise<Grid> {
  const sheets = (await readSheets(file, hints.monitor ?? unmonitored)).map(withoutMargin);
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

/** Without the blank columns left of the table. */
function withoutMargin({ name, rows }: Sheet): Sheet {
  const margin = rows.reduce((least, { cells }) => Math.min(least, cells.findIndex(Boolean)), Infinity);
  return { name, rows: margin > 0 ? rows.map(({ line, cells }) => ({ line, cells: cells.slice(margin) })) : rows };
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
function likeliestSheet(sheets: readonly Sheet[], { isWantedHeader }: SheetHints): Sheet {
  const top = ({ rows }: Sheet): readonly Row[] => rows.slice(0, 30);
  return (
    sheets.find((sheet) => top(sheet).some(({ cells }) => isWantedHeader?.(cells))) ??
    sheets.find((sheet) => top(sheet).filter(({ cells }) => cells.length > 1).length > 1) ??
    sheets.find(({ rows }) => rows.length > 0) ?? { name: '', rows: [] }
  );
}
