import { joinWords, listSome } from '../wording';
import type { ImportOptions, Role, Separator } from './options';

/** A change of options that gets past a refusal or answers a warning. */
export interface WayOut {
  /** An imperative without a capital: "use absolute values". */
  readonly label: string;
  readonly options: Partial<ImportOptions>;
}

/** Something that reading did to the data, or doubts about it. */
export interface Notice {
  /** A `note` records what the rules prescribe; a `warning` deserves a look. */
  readonly level: 'note' | 'warning';
  readonly file: string;
  /** A sentence without its lines. */
  readonly text: string;
  /** The first of the lines concerned, and how many there are in all. */
  readonly lines: readonly number[];
  readonly lineCount: number;
  readonly waysOut?: readonly WayOut[];
}

export interface Row {
  /** Counted from 1 as an editor shows it. In a workbook, the row's number. */
  readonly line: number;
  readonly cells: readonly string[];
}

export interface BadRow extends Row {
  /** A sentence on what is wrong with it. */
  readonly fault: string;
}

/** The position of the column that has each role. The other columns of a table of nodes are attributes, unless unused. */
export type Roles = { [Key in Role]?: number } & { unused?: readonly number[] };

/** How a table was read, whether detected or chosen. */
export interface TableReading {
  readonly file: string;
  readonly encoding?: string;
  readonly separator?: Separator;
  readonly sheet?: string;
  readonly sheets?: readonly string[];
  /** 0 without a header. */
  readonly headerRow: number;
  /** One name a column, empty where the file gives none. */
  readonly header: readonly string[];
  /** The first rows below the header. */
  readonly sample: readonly Row[];
  /** The first of the rows that could not be read. */
  readonly bad?: readonly BadRow[];
  roles?: Roles;
}

/** What was understood of the files. A refused import has as much of it as was known by then. */
export interface Understanding {
  format?: string;
  table?: TableReading;
  nodeTable?: TableReading;
  layout?: ImportOptions['layout'];
  /** The file gives its nodes no ids, so theirs only count its rows, and mean nothing in another version of it. */
  numbered?: boolean;
  /** The properties of a map's features that could be their ids. */
  idChoices?: readonly string[];
  /** The column or edge attribute that gave the weights, and all that could. */
  weight?: string;
  weightChoices?: readonly string[];
  /** What the weights were taken to be. */
  weightMeaning?: ImportOptions['weights'];
  /** The columns of a nearest-neighbour graph, and all that could be. */
  distanceColumns?: readonly string[];
  distanceChoices?: readonly string[];
}

export interface ImportReport extends Readonly<Understanding> {
  readonly format: string;
  /** Edges as the file lists them, before any was merged or dropped. */
  readonly listedEdges: number;
  readonly directed: boolean;
  /** The rule that combined repeated edges, as a sentence. */
  readonly mergeRule: string;
  readonly notices: readonly Notice[];
}

/** The column's name, or "Column 3" if it has none. */
export function columnTitle({ header }: Pick<TableReading, 'header'>, column: number): string {
  return header[column] || `Column ${column + 1}`;
}

/** "line 5", or "lines 5, 8, 9 and 120 others". */
export function describeLines({ lines, lineCount }: Pick<Notice, 'lines' | 'lineCount'>): string {
  return `${lineCount === 1 ? 'line' : 'lines'} ${listSome(lines, lines.length, String, lineCount)}`;
}

/** A notice in full, for a report or, with the flags of its ways out, for a terminal. */
export function describeNotice(notice: Notice, { flags = false } = {}): string {
  const place = notice.lines.length > 0 ? `${notice.file}, ${describeLines(notice)}` : notice.file;
  return `${place}: ${notice.text}${flags ? describeWaysOut(notice.waysOut ?? []) : ''}`;
}

/** The notices that deserve a look, each in full. */
export function describeWarnings(notices: readonly Notice[], { flags = false } = {}): string[] {
  return notices.filter(({ level }) => level === 'warning').map((notice) => describeNotice(notice, { flags }));
}

/** " You can drop those edges (--negative-weights drop) or …", with its leading space; empty if there is no way. */
export function describeWaysOut(waysOut: readonly WayOut[]): string {
  const ways = waysOut.map(({ label, options }) => `${label} (${Object.entries(options).map(asFlag).join(' ')})`);
  return ways.length > 0 ? ` You can ${joinWords(ways, 'or')}.` : '';
}

/** `--kernel-width` for `kernelWidth`. */
export function flagName(key: string): string {
  return `--${key.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`)}`;
}

/** An option as it is typed in a shell. */
export function asFlag([key, value]: [string, unknown]): string {
  const flag = flagName(key);
  if (typeof value === 'boolean') return value ? flag : `--no-${flag.slice(2)}`;
  const items = Array.isArray(value) ? value.map((item) => String(item).replaceAll(',', '\\,')).join(',') : value;
  const text = typeof items === 'object' ? JSON.stringify(items) : String(items);
  return `${flag} ${/^[\p{L}\d_.,-]+$/u.test(text) ? text : `'${text.replaceAll("'", `'\\''`)}'`}`;
}

export { joinWords, quote, quoteSome } from '../wording';
