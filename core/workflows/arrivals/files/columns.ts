import { formatCount } from '../../../numbers';
import { Refusal } from '../../../formats/problems';
import type { TableReading } from '../../../formats/report';
import { findColumn, isRowNumberColumn } from '../../../formats/table/columns';

const withIds = (nouns: string): string[] => nouns.split(' ').flatMap((noun) => [`${noun} id`, noun]);

export const USER_NAMES = withIds('user customer member reviewer rater');
export const ITEM_NAMES = withIds('item movie film product book');
export const RATING_NAMES = ['rating', 'score', 'stars', 'value'];
export const ARRIVAL_NAMES = [...withIds('arrival newcomer'), 'id'];
export const NODE_NAMES = [...withIds('node neighbour neighbor'), 'link', 'links to', 'target'];

/** The columns that hold data, without the row numbers that pandas or a spreadsheet put first. */
export function dataColumns(table: TableReading): number[] {
  return [...table.header.keys()].filter(
    (column) => column > 0 || table.header[0] === 'x' || !isRowNumberColumn(table, column),
  );
}

/** For each list of names the column that has one. The remaining roles take the remaining columns, in order. */
export function assignColumns(table: TableReading, roles: readonly string[][], needed: string): number[] {
  const named = roles.map((names) => findColumn(table, ...names));
  const spare = dataColumns(table).filter((column) => !named.includes(column));
  return named.map((column) => {
    const assigned = column ?? spare.shift();
    if (assigned !== undefined) return assigned;
    throw new Refusal(table.file, `The table has ${formatCount(table.header.length, 'column')}, but needs ${needed}.`);
  });
}
