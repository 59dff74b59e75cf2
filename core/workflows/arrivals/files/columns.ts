import { formatCount } from '../../../numbers';
import { Refusal } from '../../../formats/problems';
import { columnTitle, quoteSome, type TableReading } from '../../../formats/report';
import { findColumn, isRowNumberColumn } from '../../../formats/table/columns';
import { namesId, suggests } from '../../../formats/table/names';
import { describeColumns, isNumeric, type Column } from '../../../formats/table/roles/columns';

const withIds = (nouns: string): string[] => nouns.split(' ').flatMap((noun) => [`${noun} id`, noun]);

export const USER_NAMES = withIds('user customer member reviewer rater');
export const ITEM_NAMES = withIds('item movie film product book business');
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

/** The user, item and rating: by their names, or else the first two columns of ids and the one that looks like a scale. */
export function ratingColumns(table: TableReading): [user: number, item: number, rating: number] {
  const named = [USER_NAMES, ITEM_NAMES, RATING_NAMES].map((names) => findColumn(table, ...names));
  const spare = describeColumns(table).filter(
    ({ at, name, kind }) => !named.includes(at) && !/counter|time|empty/.test(kind) && !suggests(name, 'time'),
  );
  const distinct = ({ cells }: Column): number => new Set(cells).size;
  // A column that never repeats numbers the ratings themselves, if enough others are left.
  const numbersRows = (column: Column): boolean =>
    /^(review|rating|row)?.?id$/i.test(column.name) && distinct(column) === column.cells.length;
  const lacking = named.filter((column) => column === undefined).length;
  const left = spare.length > lacking ? spare.filter((column) => !numbersRows(column)) : spare;
  const takeId = (): number | undefined =>
    left.splice(
      Math.max(
        0,
        left.findIndex(({ name }) => namesId(name)),
      ),
      1,
    )[0]?.at;
  const [user = takeId(), item = takeId()] = named;
  const scales = left.filter(
    (column) => isNumeric(column) && !namesId(column.name) && !column.cells.some((cell) => /^\d{9}/.test(cell)),
  );
  const rating = named[2] ?? (table.headerRow === 0 || scales.length === 1 ? scales[0]?.at : undefined);
  if (user !== undefined && item !== undefined && rating !== undefined) return [user, item, rating];
  const titles = quoteSome(
    table.header.map((_, column) => columnTitle(table, column)),
    12,
  );
  throw new Refusal(
    table.file,
    `The table needs user, item and rating, but has ${titles}. Give the columns those names.`,
  );
}
