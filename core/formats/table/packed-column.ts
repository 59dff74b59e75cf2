import { PLAIN_NUMBER } from '../../number-text';
import { withRoomFor } from '../../graph/growing';
import { CODE, meansMissing, shortDecimal } from '../numbers';
import { collectRows, type Table, type TableSource } from './table';

/** Narrower tables are quicker as text. */
const MOST_PLAIN_COLUMNS = 16;

export interface PackedTable extends Table {
  /** The column without a detour through text, if it has nothing but gaps and numbers that can be read in one way. */
  numbersOf(column: number): Float64Array | undefined;
}

/** Like `collectRows`, but a wide table's columns become text only when they are asked for. */
export function collectNodeRows(source: TableSource): PackedTable {
  const { scan, ...table } = source;
  const mayUseCommas = table.numbers.semicolons || table.numbers.chosen === 'comma';
  if (table.header.length <= MOST_PLAIN_COLUMNS || mayUseCommas)
    return { ...collectRows(source), numbersOf: () => undefined };
  const packed = table.header.map(() => new PackedColumn());
  const lines: number[] = [];
  scan((cells, line) => {
    for (let column = 0; column < packed.length; column++) packed[column].push(cells[column] ?? '');
    lines.push(line);
  });
  const columns: string[][] = [];
  packed.forEach((column, at) => {
    let texts: string[] | undefined;
    Object.defineProperty(columns, at, { enumerable: true, get: () => (texts ??= column.texts()) });
  });
  return { ...table, columns, lines, numbersOf: (column) => packed[column].numbers() };
}

/** How a cell was spelt, if not with a fixed number of decimals. */
const AS_JAVASCRIPT = 100;
const AS_LISTED = 101;

/**
 * A column that holds its cells as numbers for as long as they are plain ones or gaps, and can give back their exact
 * text. Millions of small strings would cost most of a wide table's time and memory.
 */
class PackedColumn {
  private length = 0;
  private values = new Float64Array(0);
  private spellings = new Uint8Array(0);
  private readonly listed: string[] = [];
  private hasNumber = false;
  private unpacked?: string[];

  push(cell: string): void {
    if (this.unpacked) return void this.unpacked.push(cell);
    let value = shortDecimal(cell);
    let spelling = Number.isNaN(value) ? AS_LISTED : decimalsOf(cell, value);
    if (spelling === AS_LISTED) {
      value = PLAIN_NUMBER.test(cell) && !CODE.test(cell) ? Number(cell) : NaN;
      if (!Number.isFinite(value) && !meansMissing(cell)) return void (this.unpacked = [...this.texts(), cell]);
      if (value !== 0 && String(value) === cell) spelling = AS_JAVASCRIPT;
      else this.listed.push(cell);
    }
    if (this.length === this.values.length) {
      this.values = withRoomFor(this.values, this.length);
      this.spellings = withRoomFor(this.spellings, this.length);
    }
    this.hasNumber ||= !Number.isNaN(value);
    this.values[this.length] = value;
    this.spellings[this.length++] = spelling;
  }

  /** With NaN for a gap. Absent if a cell is something else, or none is a number. */
  numbers(): Float64Array | undefined {
    return this.unpacked || !this.hasNumber ? undefined : this.values.subarray(0, this.length);
  }

  texts(): string[] {
    let next = 0;
    const textOf = (spelling: number, row: number): string => {
      if (spelling === AS_LISTED) return this.listed[next++];
      return spelling === AS_JAVASCRIPT ? String(this.values[row]) : this.values[row].toFixed(spelling);
    };
    return this.unpacked ?? Array.from(this.spellings.subarray(0, this.length), textOf);
  }
}

/** Of a short decimal that `toFixed` would spell the same, which .5, 5., 007 and -0 are not. */
function decimalsOf(cell: string, value: number): number {
  const start = cell[0] === '-' ? 1 : 0;
  let point = start;
  while (point < cell.length && cell[point] !== '.') point++;
  const odd = point === start || point === cell.length - 1 || (cell[start] === '0' && point > start + 1);
  return odd || Object.is(value, -0) ? AS_LISTED : Math.max(0, cell.length - point - 1);
}
