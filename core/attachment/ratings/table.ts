import { SondeError } from '../../errors';
import { idTable, type Attribute } from '../../graph/network';
import { fromTriplets, type SparseVector } from '../../linalg/sparse';
import { concatenate, range } from '../arrays';
import { attributeOf, pickAttribute, withRows } from '../attribute-columns';
import type { Newcomer, Ratings } from '../data';
import { entryRows } from '../rows';
import { findScale } from '../value-scale';

export const MOST_RATINGS = 12_000_000;

/** Ratings as a file lists them: ids in order of first appearance, and positions in those lists for each rating. */
export interface RatingList {
  readonly users: readonly string[];
  readonly items: readonly string[];
  /** No pair occurs twice. */
  readonly userOf: Int32Array;
  readonly itemOf: Int32Array;
  readonly values: Float64Array;
}

export interface ItemTable {
  readonly ids: readonly string[];
  readonly titles?: readonly string[];
  readonly attributes: readonly Attribute[];
}

/** The last "(1995)" in a title. */
export function yearInTitle(title: string): number {
  return Number([...title.matchAll(/\((\d{4})\)/g)].at(-1)?.[1]);
}

export function buildRatings(list: RatingList, about: ItemTable = { ids: [], attributes: [] }): Ratings {
  const [users, items] = [inKeyOrder(list.users), inKeyOrder(list.items)];
  const described = idTable(about);
  const rows = Int32Array.from(items.ids, (id) => described.get(id) ?? -1);
  return {
    kind: 'ratings',
    users: users.ids,
    items: items.ids,
    userKeys: users.keys,
    itemKeys: items.keys,
    matrix: fromTriplets(users.ids.length, items.ids.length, {
      rows: list.userOf.map((user) => users.positions[user]),
      columns: list.itemOf.map((item) => items.positions[item]),
      values: list.values,
    }),
    titles: items.ids.map((id, item) => about.titles?.[rows[item]] || id),
    attributes: about.attributes.map((attribute) => pickAttribute(attribute, rows)),
  };
}

function inKeyOrder(ids: readonly string[]): { ids: string[]; keys: Float64Array; positions: Int32Array } {
  const numeric = ids.every((id) => /^\d{1,15}$/.test(id));
  const keys = Float64Array.from(ids, (id, rank) => (numeric ? Number(id) : rank + 1));
  const order = range(0, ids.length).sort((a, b) => keys[a] - keys[b]);
  const positions = new Int32Array(ids.length);
  order.forEach((old, position) => (positions[old] = position));
  return { ids: Array.from(order, (old) => ids[old]), keys: keys.toSorted(), positions };
}

export function userIndex({ users }: Ratings, id: string): number {
  const user = idTable({ ids: users }).get(id);
  if (user !== undefined) return user;
  throw new SondeError('invalid-input', `There is no user "${id}" in the ratings. Correct the id, or leave it out.`);
}

/** A new item's known ratings, by user. */
export function ratersOf(data: Ratings, { id, links }: Newcomer): SparseVector {
  const ratings = new Map<number, number>();
  for (const link of links) {
    const user = userIndex(data, link.id);
    if (!Number.isFinite(link.weight) || (ratings.get(user) ?? link.weight) !== link.weight) {
      throw new SondeError('invalid-input', `User "${link.id}" must give "${id}" one rating, and that a number.`);
    }
    ratings.set(user, link.weight);
  }
  return { indices: [...ratings.keys()], values: [...ratings.values()] };
}

/**
 * New items with ids of their own. One that is known only by its title is compared with the titles, and gets another
 * id where the title happens to be an id, as "1917" may be. A rating beyond all those given so far is refused.
 */
export function checkedItems<Item extends Newcomer>(data: Ratings, newcomers: readonly Item[]): Item[] {
  const { low, high } = findScale(data.matrix.values, true);
  const ids = idTable({ ids: data.items });
  const titles = new Set(data.titles.filter((title, item) => title !== data.items[item]));
  return newcomers.map((item) => {
    const stray = item.links.find(({ weight }) => weight < low || weight > high);
    if (stray) {
      const problem = `User "${stray.id}" rates "${item.id}" ${stray.weight}`;
      throw new SondeError('invalid-input', `${problem}, but ratings run from ${low} to ${high}. Correct it.`);
    }
    if (attributeOf(item, 'title') !== item.id) return item;
    if (titles.has(item.id)) {
      throw new SondeError(
        'invalid-input',
        `"${item.id}" is among the rated items already. Give the new one another title.`,
      );
    }
    return ids.has(item.id) ? { ...item, id: `${item.id} (title)` } : item;
  });
}

/** A title that ends in "(1995)" gives the year, unless that is given too. */
export function withYear<Item extends Newcomer>(item: Item): Item {
  const year = yearInTitle(attributeOf(item, 'title') || item.id);
  if (attributeOf(item, 'year') !== '' || Number.isNaN(year)) return item;
  return { ...item, attributes: [{ name: 'year', value: String(year) }, ...item.attributes] };
}

/** The ratings with new items after the others. */
export function withItems(data: Ratings, newcomers: readonly Newcomer[]): Ratings {
  if (newcomers.length === 0) return data;
  const raters = newcomers.map((newcomer) => ratersOf(data, newcomer));
  const items = [...data.items, ...newcomers.map(({ id }) => id)];
  const titles = newcomers.map((item) => attributeOf(item, 'title') || item.id);
  return {
    ...data,
    items,
    itemKeys: concatenate([data.itemKeys, newcomers.map((_, k) => data.itemKeys.at(-1)! + k + 1)]),
    matrix: fromTriplets(data.users.length, items.length, {
      rows: concatenate([entryRows(data.matrix), ...raters.map(({ indices }) => indices)]),
      columns: concatenate([
        data.matrix.indices,
        ...raters.map(({ indices }, k) => Array.from(indices, () => data.items.length + k)),
      ]),
      values: concatenate([data.matrix.values, ...raters.map(({ values }) => values)]),
    }),
    titles: [...data.titles, ...titles],
    attributes: withRows(data.attributes, newcomers.map(withYear)),
  };
}
