import { forEachIndex, type Sliced } from '../../app/slices';
import { fold } from '../../app/fold';
import type { Column } from './columns';

export const tests = {
  is: 'is',
  isNot: 'is not',
  contains: 'contains',
  atLeast: 'is at least',
  atMost: 'is at most',
  filled: 'has a value',
  empty: 'is empty',
} as const;

export interface Filter {
  column: string;
  test: keyof typeof tests;
  /** A number for a column of numbers. */
  value?: string | number;
}

export interface Query {
  /** Looked for in the id and in every text column. */
  search: string;
  filters: readonly Filter[];
  sort?: { column: string; descending: boolean };
  /** Leaves out all other nodes. */
  among?: readonly number[];
}

/** The nodes to list, in order. Filters and sorts on columns that are not there are passed over. */
export function* runQuery(size: number, columns: readonly Column[], query: Query): Sliced<Int32Array> {
  const columnOf = (key?: string): Column | undefined => columns.find((column) => column.key === key);
  const checks = query.filters.flatMap((filter) => {
    const column = columnOf(filter.column);
    return column ? [checkOf(column, filter)] : [];
  });
  const search = fold(query.search.trim());
  const texts = columns.filter(({ numbers }) => !numbers);
  const kept = new Int32Array(query.among?.length ?? size);
  const exact: number[] = [];
  let count = 0;
  yield* forEachIndex(kept.length, (at) => {
    const node = query.among?.[at] ?? at;
    if (!checks.every((check) => check(node))) return;
    if (search && !texts.some(({ text }) => fold(text(node)).includes(search))) return;
    // Someone who types "12" wants node 12 before node 112.
    if (search && fold(texts[0].text(node)) === search) exact.push(node);
    else kept[count++] = node;
  });
  const nodes = kept.copyWithin(exact.length, 0, count).subarray(0, exact.length + count);
  nodes.set(exact);
  const sorted = columnOf(query.sort?.column);
  return sorted ? yield* sortBy(nodes, sorted, query.sort!.descending) : nodes;
}

function checkOf({ text, numbers }: Column, { test, value }: Filter): (node: number) => boolean {
  const [wanted, bound] = [fold(String(value).trim()), Number(value)];
  const empty = (node: number): boolean => (numbers ? Number.isNaN(numbers[node]) : text(node) === '');
  const same = (node: number): boolean => (numbers ? numbers[node] === bound : fold(text(node)) === wanted);
  const byTest: Record<Filter['test'], (node: number) => boolean> = {
    is: same,
    isNot: (node) => !same(node),
    contains: (node) => fold(text(node)).includes(wanted),
    atLeast: (node) => numbers !== undefined && numbers[node] >= bound,
    atMost: (node) => numbers !== undefined && numbers[node] <= bound,
    filled: (node) => !empty(node),
    empty,
  };
  return byTest[test];
}

/** Puts "node 9" before "node 10": each run of digits is preceded by its length. */
function sortKey(text: string): string {
  return fold(text).replace(/\d+/g, (digits) => `0${String.fromCharCode(48 + digits.length)}${digits}`);
}

/** Stable, with empty cells last in either direction. */
function* sortBy(nodes: Int32Array, { numbers, text }: Column, descending: boolean): Sliced<Int32Array> {
  const keys: (string | number)[] = [];
  const filled = new Int32Array(nodes.length);
  const sorted = new Int32Array(nodes.length);
  let blanks = 0;
  yield* forEachIndex(nodes.length, (at) => {
    const key = numbers ? numbers[nodes[at]] : sortKey(text(nodes[at]));
    if (key === '' || Number.isNaN(key)) sorted[blanks++] = nodes[at];
    else filled[keys.push(key) - 1] = nodes[at];
  });
  sorted.copyWithin(keys.length, 0, blanks);
  const order = yield* mergeSort(keys.length, descending ? (a, b) => keys[a] > keys[b] : (a, b) => keys[a] < keys[b]);
  order.forEach((place, at) => (sorted[at] = filled[place]));
  return sorted;
}

/** The built-in sort cannot pause, and takes seconds on a million rows. */
function* mergeSort(count: number, before: (a: number, b: number) => boolean): Sliced<Int32Array> {
  let source = new Int32Array(count).map((_, at) => at);
  let target = new Int32Array(count);
  for (let width = 1; width < count; width *= 2) {
    let [left, middle, right, end] = [0, 0, 0, 0];
    yield* forEachIndex(count, (at) => {
      if (at === end) {
        left = at;
        right = middle = Math.min(at + width, count);
        end = Math.min(at + 2 * width, count);
      }
      const fromRight = left === middle || (right < end && before(source[right], source[left]));
      target[at] = source[fromRight ? right++ : left++];
    });
    [source, target] = [target, source];
  }
  return source;
}
