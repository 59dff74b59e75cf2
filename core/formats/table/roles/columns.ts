// Roles come from the analyst's choices, and failing those from what a column's values and name suggest.
import { looksDated, timeOfNumber } from '../../../dates';
import { withoutCurrency } from '../../../number-text';
import { CODE, looksNumeric, meansMissing } from '../../numbers';
import { nodeRoles, type ImportOptions, type Role } from '../../options';
import type { Roles, TableReading } from '../../report';
import { isRowNumberColumn, requireColumn } from '../columns';
import { cellsOf, share } from '../grid';
import { suggests } from '../names';
import { parsePlace } from '../places';

/** A column as its first cells show it. */
export interface Column {
  readonly at: number;
  readonly name: string;
  /** A counter numbers the rows, an amount is money or a percentage, and prose is varied text of several words. */
  readonly kind: 'empty' | 'counter' | 'whole' | 'decimal' | 'amount' | 'time' | 'point' | 'prose' | 'text';
  readonly cells: readonly string[];
}

const PROSE_WORDS = 5;
/** A column of texts this long counts though most rows lack one. Shorter ones are occasional notes. */
const ABSTRACT_WORDS = 30;

export const isNumeric = ({ kind }: Column): boolean => kind === 'whole' || kind === 'decimal';

/** Scripts without spaces have a word in about two characters. */
export function meanWords({ cells }: Pick<Column, 'cells'>): number {
  return (cells.join(' ').match(/[\u0e00-\u0e7f\u3040-\u9fff]{1,2}|\S+/g)?.length ?? 0) / cells.length;
}

export function describeColumns(table: TableReading): Column[] {
  return table.header.map((name, at) => {
    const cells = cellsOf(table.sample, at).filter((cell) => !meansMissing(cell));
    const most = (test: (cell: string) => boolean): boolean => share(cells.slice(0, 60), test) > 0.6;
    const is = (kind: Column['kind']): Column => ({ at, name, kind, cells });
    if (cells.length === 0) return is('empty');
    if (isRowNumberColumn(table, at)) return is('counter');
    if (most((cell) => CODE.test(cell))) return is('text');
    if (most(looksNumeric)) {
      const mayBeTime = name ? suggests(name, 'time') : at > 1 && most((cell) => /^\d{9}/.test(cell));
      if (mayBeTime && most((cell) => !Number.isNaN(timeOfNumber(Number(cell))))) return is('time');
      return is(share(cells, (cell) => /[.,]\d*[1-9]/.test(cell)) > 0.3 ? 'decimal' : 'whole');
    }
    if (most(looksDated)) return is('time');
    if (most((cell) => cell.length < 40 && looksNumeric(withoutCurrency(cell).replace(/ ?%$/, ''))))
      return is('amount');
    if (most((cell) => parsePlace(cell) !== undefined)) return is('point');
    const words = meanWords({ cells });
    const named = suggests(name, 'prose') && words >= (2 * cells.length > table.sample.length ? 2 : ABSTRACT_WORDS);
    return is(named || (words >= PROSE_WORDS && 2 * new Set(cells).size > table.sample.length) ? 'prose' : 'text');
  });
}

/** The roles that the options set, and the columns that are still free. */
export function chosenRoles(table: TableReading, options: ImportOptions, among: readonly Role[]): [Roles, Column[]] {
  const positions = (choices: readonly string[] = []): number[] => choices.map((name) => requireColumn(table, name));
  const chosen = among.flatMap((role) => {
    const choice = options[`${role}Column`];
    return choice && role !== 'name' ? [[role, requireColumn(table, choice)] as const] : [];
  });
  const unused = positions(options.unusedColumns);
  const plain = among === nodeRoles ? positions(options.attributeColumns) : [];
  const taken = new Set([...chosen.map(([, column]) => column), ...unused, ...plain]);
  return [{ ...Object.fromEntries(chosen), unused }, describeColumns(table).filter(({ at }) => !taken.has(at))];
}

/** The columns' names, each at its position. */
export function namesOf(columns: readonly Column[]): string[] {
  const names = new Array<string>((columns.at(-1)?.at ?? -1) + 1).fill('');
  for (const { at, name } of columns) names[at] = name;
  return names;
}
