import { parseNumber, PLAIN_NUMBER, type DecimalMark } from '../number-text';
import { withRoomFor } from '../graph/growing';
import { Refusal } from './problems';
import { quote, type WayOut } from './report';

/** What a file says about the way it writes numbers. */
export interface NumberStyle {
  /** The analyst's choice, which overrules everything. */
  readonly chosen?: DecimalMark;
  /** The mark that numbers elsewhere in the file can only have. */
  readonly seen?: DecimalMark;
  /** Semicolons stand between the cells, as they do where the comma is the decimal mark. */
  readonly semicolons?: boolean;
  /** A program wrote the plain numbers, as in a workbook, so they prove nothing about those that people typed. */
  readonly typed?: boolean;
  /** What a result such as <0.5 counts as. Unset, it is no number. */
  readonly belowLimit?: keyof typeof SHARES_OF_LIMIT;
  /** Whether −9999 and its like are numbers. */
  readonly keepSentinels?: boolean;
}

/** Postal codes and long ids are made of digits too, but would not survive as numbers. */
export const CODE = /^(0\d+|\+\d{7,}|\d{16,})$/;

/** However a matrix spells an entry that it lacks: 0.0, 0e+00, or nothing. */
export const ZERO = /^-?0*[.,]?0*(e[+-]?\d+)?$/i;

const POINT_OR_THOUSANDS = /^[+-]?[1-9]\d{0,2}\.\d{3}$/;
const MISSING = /^(?:na|n\/a|#n\/a|<na>|nan|null|none|nil|\\n|[-–—.?])$/i;

const SHARES_OF_LIMIT = { zero: 0, half: 0.5, limit: 1 };
const BELOW = /^(?:<=?|[≤＜]) ?(?=[\d.,])/;
const NOT_DETECTED = /^(?:n\.?d\.?|bdl|< ?(?:lod|loq|m?dl))$/i;

/** The options under which a cell that is no number would be one. */
export function waysToRead(text: string): WayOut[] {
  const as = (belowLimit: NumberStyle['belowLimit'], what: string): WayOut => {
    return { label: `read results below a limit as ${what}`, options: { belowLimit } };
  };
  if (BELOW.test(text)) return [as('half', 'half of it'), as('zero', '0'), as('limit', 'the limit')];
  return NOT_DETECTED.test(text) ? [as('zero', '0')] : [];
}

/** Whether the text is a number under either decimal mark, or a result below such a limit. */
export function looksNumeric(cell: string): boolean {
  if (!Number.isNaN(shortDecimal(cell))) return true;
  const text = cell.replace(BELOW, '');
  return /\p{Nd}/u.test(text) && !(Number.isNaN(parseNumber(text)) && Number.isNaN(parseNumber(text, 'comma')));
}

/** Whether the text is one of the ways in which programs and people write "no value". */
export function meansMissing(text: string): boolean {
  return text === '' || MISSING.test(text);
}

/** The decimal mark that the texts prove, unless they prove both or neither. */
export function provenMark(texts: Iterable<string>): DecimalMark | undefined {
  const column = new NumberCollector({});
  for (const text of texts) if (text.includes('.') || text.includes(',')) column.set(0, text, 0);
  return column.proven;
}

export interface Cell {
  readonly text: string;
  readonly line: number;
}

/** Numbers such as 1.234 or 1,234, held as decimals until the rest of the column says whether they are thousands. */
interface AmbiguousCells {
  readonly rows: number[];
  first?: Cell;
}

/** Reads a column of numbers cell by cell, without keeping its text. */
export class NumberCollector {
  numberCount = 0;
  /** The first cell that is neither empty nor a finite number, and the lines of all such cells. */
  firstBad?: Cell;
  readonly badLines: number[] = [];
  /** The first cell below zero. */
  firstNegative?: Cell;
  private values = new Float64Array(0);
  private readonly belowLimit: number[] = [];
  private readonly proof = { point: false, comma: false };
  private readonly ambiguous: Record<DecimalMark, AmbiguousCells> = { point: { rows: [] }, comma: { rows: [] } };

  constructor(private readonly style: NumberStyle) {}

  /** Notes a cell that is neither empty nor a number. @returns whether the cell holds a number */
  set(row: number, text: string, line: number): boolean {
    if (text === '') return false;
    if (this.trySet(row, text, line)) return true;
    this.firstBad ??= { text, line };
    this.badLines.push(line);
    return false;
  }

  /** @returns whether the cell holds a number */
  trySet(row: number, cell: string, line: number): boolean {
    if (cell === '') return false;
    const { chosen, typed, belowLimit } = this.style;
    const text = !belowLimit ? cell : belowLimit === 'zero' && NOT_DETECTED.test(cell) ? '0' : cell.replace(BELOW, '');
    const value = chosen && !typed ? parseNumber(text, chosen) : this.read(row, text, line);
    if (!Number.isFinite(value)) return false;
    if (value < 0) this.firstNegative ??= { text, line };
    if (text !== cell) this.belowLimit.push(row);
    this.setNumber(row, value);
    return true;
  }

  setNumber(row: number, value: number): void {
    if (row >= this.values.length) this.values = withRoomFor(this.values, row, NaN);
    this.values[row] = value;
    this.numberCount++;
  }

  /** Takes back the latest numbers, from that row on. */
  forget(row: number): void {
    for (let at = row; this.has(at); at++) this.values[at] = NaN;
    for (const rows of [this.belowLimit, this.ambiguous.point.rows, this.ambiguous.comma.rows])
      while (rows.at(-1)! >= row) rows.pop();
  }

  has(row: number): boolean {
    return row < this.values.length && !Number.isNaN(this.values[row]);
  }

  get proven(): DecimalMark | undefined {
    if (this.proof.point === this.proof.comma) return undefined;
    return this.proof.point ? 'point' : 'comma';
  }

  /** The column, with NaN where there is no number. Refuses one that could be read in two ways. */
  finish(file: string, length: number): Float64Array {
    const values = withRoomFor(this.values, length, NaN).slice(0, length);
    for (const written of ['point', 'comma'] as const) {
      const { rows, first } = this.ambiguous[written];
      if (!first) continue;
      const mark = this.markFor(written);
      if (!mark) throw ambiguous(file, first);
      if (mark !== written) for (const row of rows) values[row] = Math.round(values[row] * 1000);
    }
    for (const row of this.belowLimit) values[row] *= SHARES_OF_LIMIT[this.style.belowLimit!];
    return values;
  }

  private read(row: number, text: string, line: number): number {
    const short = shortDecimal(text);
    if (!Number.isNaN(short) || PLAIN_NUMBER.test(text)) {
      // A program's 1.234 is never multiplied unasked, so one doubt stands for all.
      const isSettled = this.style.typed && !this.style.chosen && this.ambiguous.point.first;
      if (!isSettled && text.charAt(text.length - 4) === '.' && POINT_OR_THOUSANDS.test(text))
        this.noteAmbiguous('point', row, text, line);
      else if (!this.style.typed && !this.proof.point) this.proof.point = text.includes('.');
      return Number.isNaN(short) ? Number(text) : short;
    }
    const [point, comma] = [parseNumber(text, 'point'), parseNumber(text, 'comma')];
    if (Object.is(point, comma)) return point;
    if (Number.isNaN(point) || Number.isNaN(comma)) {
      this.proof[Number.isNaN(comma) ? 'point' : 'comma'] = true;
      return Number.isNaN(comma) ? point : comma;
    }
    const written = Math.abs(point) < Math.abs(comma) ? 'point' : 'comma';
    this.noteAmbiguous(written, row, text, line);
    return written === 'point' ? point : comma;
  }

  private noteAmbiguous(written: DecimalMark, row: number, text: string, line: number): void {
    this.ambiguous[written].rows.push(row);
    this.ambiguous[written].first ??= { text, line };
  }

  private markFor(written: DecimalMark): DecimalMark | undefined {
    const { chosen, seen, semicolons, typed } = this.style;
    if (chosen) return chosen;
    // Beside 0,5 typed as text, 1.234 may be a program's number or typed text too.
    if (typed && written === 'point') return this.proof.comma ? undefined : 'point';
    if (this.proof.point || this.proof.comma) return this.proven;
    const usual = semicolons ? 'comma' : 'point';
    if (written === usual && !(this.ambiguous.point.first && this.ambiguous.comma.first)) {
      return seen === undefined || seen === usual || !semicolons ? usual : undefined;
    }
    return seen;
  }
}

/**
 * A number such as -12.5 of up to 15 characters, and otherwise NaN: several times quicker than Number. The digits and
 * the power of ten are both exact, so their quotient is rounded correctly.
 */
export function shortDecimal(text: string): number {
  if (text.length > 15) return NaN;
  const start = text.charCodeAt(0) === 45 ? 1 : 0;
  let digits = NaN;
  let power = 0;
  for (let at = start; at < text.length; at++) {
    const digit = text.charCodeAt(at) - 48;
    if (digit === -2 && power === 0) power = 1;
    else if (digit < 0 || digit > 9) return NaN;
    else {
      digits = 10 * (digits || 0) + digit;
      power *= 10;
    }
  }
  return (start ? -digits : digits) / (power || 1);
}

function ambiguous(file: string, { text, line }: Cell): Refusal {
  const [point, comma] = [parseNumber(text, 'point'), parseNumber(text, 'comma')];
  return new Refusal(file, `${quote(text)} could be ${point} or ${comma}, depending on the decimal mark.`, {
    line,
    waysOut: [
      { label: `read it as ${point}`, options: { decimal: 'point' } },
      { label: `read it as ${comma}`, options: { decimal: 'comma' } },
    ],
  });
}
