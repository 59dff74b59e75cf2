import { formatCount } from '../../numbers';
import { cleanText, decodeText, MAY_NEED_CLEANING, startsWithBytes, type InputFile } from '../bytes';
import { hasFormulaGuards, unguardFormula } from '../formula-guard';
import { limits } from '../limits';
import type { Separator, TableOptions } from '../options';
import { Refusal, tooLarge, type Notices } from '../problems';
import type { Row } from '../report';
import { dropTrailingBlanks, HEAD_ROWS, type Grid } from './grid';
import { asPlainList } from './notations';
import { delimiters, guessSeparator, namesColumns } from './separator';
import { checkLineLengths, splitRows, type LineVisitor } from './split';

const START_LENGTH = 16_384;

/** CSV, TSV and lists separated by spaces. */
export async function openDelimited(file: InputFile, options: TableOptions, notices: Notices): Promise<Grid> {
  const decoded = await decodeText(file, { chosen: options.encoding, notices });
  checkLineLengths(file.name, decoded.text);
  const { text, declared } = withoutWrapping(decoded.text);
  const start = wholeLines(text, START_LENGTH);
  refuseOtherContent(file.name, start);
  const separator = options.separator ?? declared ?? guessSeparator(start);
  const clean = cleanerFor(file, text);
  const dialect = { delimiter: delimiters[separator], quoted: true, blank: quotesAllText(start) ? 'NA' : undefined };
  // Programs that separate by tabs or bars seldom quote, so there a quotation mark that does not pair up is text.
  const mustPair = separator === 'comma' || separator === 'semicolon';

  function scan(visit: LineVisitor): void {
    splitRows(text, dialect, (cells, line, unclosed) => {
      for (let at = 0; at < cells.length; at++) cells[at] = clean(cells[at]);
      if (dropTrailingBlanks(cells).length > limits.columns) {
        throw tooLarge(file.name, `The row has more than ${formatCount(limits.columns, 'column')}`, line);
      }
      return cells.length === 0 || visit(cells, line, unclosed && mustPair);
    });
  }

  const head: Row[] = [];
  scan((cells, line) => head.push({ line, cells }) < HEAD_ROWS);
  return {
    origin: { file: file.name, encoding: decoded.encoding, separator },
    head,
    numbers: { chosen: options.decimal, semicolons: separator === 'semicolon' },
    startsQuoted: (line) => start.split('\n')[line - 1]?.startsWith('"') ?? false,
    scan,
  };
}

/** Blanks Excel's `sep=;` line, a Markdown code fence and DOS's end mark, keeping the line numbers. */
function withoutWrapping(whole: string): { text: string; declared?: Separator } {
  const unfenced = /^\s*```/.test(whole) ? whole.replace(/^```.*$/gm, '') : whole;
  const text = asPlainList(withoutRowQuotes(unfenced.endsWith('\x1a') ? unfenced.slice(0, -1) : unfenced));
  const [line, delimiter] = /^"?sep=(.)"?[,;\t ]*(?=\n)/i.exec(text) ?? [''];
  const declared = line
    ? (Object.keys(delimiters) as Separator[]).find((key) => delimiters[key] === delimiter)
    : undefined;
  return { text: text.slice(line.length), declared };
}

/** A spreadsheet that opened a CSV file as one column saves each row as one quoted cell. */
function withoutRowQuotes(text: string): string {
  const header = /^"((?:[^"\n]|""){3,2000})"\n/.exec(text)?.[1];
  if (!header || !namesColumns(header.replaceAll('"', '').split(/[,;]/))) return text;
  return text.replace(/^"(.*)"$/gm, (_, row: string) => row.replaceAll('""', '"'));
}

/** As R does, whose bare NA is then a missing value and no name. */
function quotesAllText(start: string): boolean {
  return start[0] === '"' && !/\p{L}/u.test(start.replace(/"[^"]*("|$)|\b(NA|NaN|Inf|TRUE|FALSE)\b|\de[-+]\d/g, ''));
}

function wholeLines(text: string, length: number): string {
  const end = text.indexOf('\n', length);
  return text.slice(0, Math.min(end < 0 ? text.length : end, 64 * length));
}

function refuseOtherContent(file: string, start: string): void {
  if (/^\s*<(!doctype html|html)/i.test(start)) {
    throw new Refusal(file, 'This is a web page, not the data. Download the raw file.');
  }
  if (/^\s*(strict )?(di)?graph\b[^,;\t\n]*\{/.test(start))
    throw new Refusal(file, 'This is a Graphviz file. Convert it to GraphML or GML, as gv2gml does.');
  if (/^p (edge|col|sp) \d+ \d+\s*\n(c.*\n)*[ae] \d/m.test(start))
    throw new Refusal(file, 'This is a DIMACS file. Keep only its lines of edges, without their first letter.');
  const controls = start.replace(/[^\p{Cc}]|[\0\t\n]/gu, '').length;
  if (controls > 4 + start.length / 50) {
    throw new Refusal(file, 'This is not text, nor any format that Sonde reads. Export the data as CSV or GraphML.');
  }
}

function cleanerFor({ bytes }: InputFile, text: string): (cell: string) => string {
  if (startsWithBytes(bytes, '\xef\xbb\xbf') && hasFormulaGuards(text))
    return (cell) => cleanText(unguardFormula(cell));
  return MAY_NEED_CLEANING.test(text) ? cleanText : (cell) => cell.trim();
}
