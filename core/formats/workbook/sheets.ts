import type { Monitor } from '../../monitor';
import { formatCount } from '../../numbers';
import { cleanText, type InputFile } from '../bytes';
import { limits } from '../limits';
import { Refusal, tooLarge } from '../problems';
import type { Tag, XmlHandler } from '../xml-scanner';
import { Archive } from './archive';
import { plainNumber, readNumberFormats, type NumberFormat } from './number-formats';

export interface Sheet {
  readonly name: string;
  /** Those with a value, each up to its last one. `line` is the row's number. */
  readonly rows: readonly { readonly line: number; readonly cells: string[] }[];
}

/** What the sheets of a workbook share. */
interface Book {
  readonly file: string;
  readonly strings: readonly string[];
  readonly formats: readonly NumberFormat[];
  cellCount: number;
}

/** The sheets of an Excel workbook (ECMA-376) in order, as text. A sheet that is a chart has no rows. */
export async function readSheets(file: InputFile, monitor: Monitor): Promise<Sheet[]> {
  const archive = new Archive(file, monitor);
  const main =
    (await archive.relationships('')).find(({ type }) => type === 'officeDocument')?.path ?? 'xl/workbook.xml';
  if (main.endsWith('.bin') || archive.part('mimetype'))
    throw new Refusal(file.name, 'Sonde cannot read this kind of spreadsheet. Save it as .xlsx or CSV.');
  const listed: { name: string; id?: string }[] = [];
  let from1904 = false;
  await archive.scanTags(main, (name, tag) => {
    if (name === 'workbookPr') from1904 ||= /^(1|true)$/.test(tag.attribute('date1904') ?? '');
    if (name === 'sheet') listed.push({ name: tag.attribute('name') ?? '', id: tag.attribute('id') });
  });
  if (listed.length === 0) throw new Refusal(file.name, 'This is a zip archive, not a workbook. Unpack it first.');
  if (listed.length > limits.sheets)
    throw tooLarge(file.name, `There are more than ${formatCount(limits.sheets, 'sheet')}`);

  const parts = await archive.relationships(main);
  const pathOf = (kind: string): string => parts.find(({ type }) => type === kind)?.path ?? `xl/${kind}.xml`;
  const strings = new SharedStrings();
  await archive.scan(pathOf('sharedStrings'), strings);
  const formats = await readNumberFormats(archive, pathOf('styles'), from1904);
  const book: Book = { file: file.name, strings: strings.list, formats, cellCount: 0 };
  const sheets: Sheet[] = [];
  for (const { name, id } of listed) {
    const part = parts.find((other) => other.id === id);
    const cells = new SheetCells(book);
    if (part?.type === 'worksheet' && !(await archive.scan(part.path, cells))) throw archive.damaged;
    sheets.push({ name, rows: cells.rows });
  }
  return sheets;
}

/** Gathers the runs of a string, without the phonetic guides of Japanese text. */
class RichText {
  wantsText = false;
  private runs = '';
  private phonetic = false;

  protected openText(name: string): void {
    if (name === 'rPh') this.phonetic = true;
    this.wantsText = name === 't' || name === 'v' || name === 'f';
  }

  close(name: string, text: string): void {
    if (name === 't' && !this.phonetic) this.runs += text;
    else if (name === 'rPh') this.phonetic = false;
    this.wantsText = false;
  }

  protected take(): string {
    const { runs } = this;
    this.runs = '';
    return unescaped(runs);
  }
}

/** Excel spells a character that XML cannot hold as _x000D_. */
function unescaped(text: string): string {
  const character = (_: string, code: string): string => String.fromCharCode(parseInt(code, 16));
  return cleanText(text.includes('_x') ? text.replace(/_x([\dA-Fa-f]{4})_/g, character) : text);
}

class SharedStrings extends RichText implements XmlHandler {
  readonly list: string[] = [];
  readonly open = this.openText;

  override close(name: string, text: string): void {
    if (name === 'si') this.list.push(this.take());
    else super.close(name, text);
  }
}

class SheetCells extends RichText implements XmlHandler {
  readonly rows: { line: number; cells: string[] }[] = [];
  private row = { line: 0, cells: [] as string[] };
  private column = 0;
  private type?: string;
  private style = 0;
  private value = '';
  private formula?: string;
  private byLine?: Map<number, number>;

  constructor(private readonly book: Book) {
    super();
  }

  /** A row or a cell that does not give its place follows the last. */
  open(name: string, tag: Tag): void {
    if (name === 'c') {
      this.column = columnOf(tag.attribute('r') ?? '') || this.column + 1;
      this.type = tag.attribute('t');
      this.style = Number(tag.attribute('s') ?? 0);
      this.value = '';
      this.formula = undefined;
    } else if (name === 'row') {
      this.row = { line: Number(tag.attribute('r')) || this.row.line + 1, cells: [] };
      this.column = 0;
    } else if (name === 'mergeCell') this.fillMerged(tag.attribute('ref') ?? '');
    else this.openText(name);
  }

  override close(name: string, text: string): void {
    if (name === 'v') this.value = text;
    else if (name === 'f') this.formula = text;
    else if (name === 'c') this.put(this.row.cells, this.column, this.take() || this.cellText());
    else if (name === 'row' && this.row.cells.length > 0) this.rows.push(this.row);
    super.close(name, text);
  }

  /** An error such as #DIV/0! is text, and so is a formula that was never computed. Empty, they would pass for a gap. */
  private cellText(): string {
    const { type, value, formula, book } = this;
    if (value.trim() === '') return formula === undefined || type === 'str' ? '' : cleanText(`=${formula}`);
    if (type === undefined || type === 'n') return (book.formats[this.style] ?? plainNumber)(value.trim());
    if (type === 'b') return String(value === '1' || value === 'true');
    if (type === 'd') return value.replace(/T00:00:00(\.0+)?Z?$/, '');
    if (type !== 's') return unescaped(value);
    const shared = book.strings[Number(value)];
    if (shared === undefined) throw new Refusal(book.file, 'A cell refers to a text that the workbook lacks.');
    return shared;
  }

  private put(cells: string[], column: number, text: string): void {
    if (text === '') return;
    this.count(Math.max(1, column - cells.length));
    while (cells.length < column - 1) cells.push('');
    cells[column - 1] = text;
  }

  private count(cells: number): void {
    if ((this.book.cellCount += cells) > limits.workbookCells)
      throw tooLarge(this.book.file, `The sheets span more than ${formatCount(limits.workbookCells, 'cell')}`);
  }

  /**
   * A cell that is merged down a column is meant for each of its rows, though only the first holds it. One that is
   * merged across stays in its first column: it is a title or a wide cell, not a value for each.
   */
  private fillMerged(area: string): void {
    const { rows } = this;
    const [top, bottom] = area.match(/\d+/g)?.map(Number) ?? [];
    const first = (this.byLine ??= new Map(rows.map(({ line }, at) => [line, at]))).get(top);
    if (first === undefined) return;
    const column = columnOf(area);
    const text = rows[first].cells[column - 1];
    for (let at = first + 1; text && at < rows.length && rows[at].line <= bottom; at++)
      this.put(rows[at].cells, column, rows[at].cells[column - 1] || text);
  }
}

/** Of a place such as AA7, where A is 1 and AA is 27. */
function columnOf(place: string): number {
  let column = 0;
  for (let at = 0; at < 3 && place.charCodeAt(at) >= 65; at++) column = 26 * column + (place.charCodeAt(at) & 31);
  return column;
}
