import type { Admission } from '../../../attachment/data';
import { findAttribute, type Attribute } from '../../../graph/network';
import type { InputFile } from '../../../formats/bytes';
import { unguardFormula } from '../../../formats/formula-guard';
import { IdMatcher } from '../../../formats/ids';
import type { TableOptions } from '../../../formats/options';
import { Refusal } from '../../../formats/problems';
import { columnTitle, quote, quoteSome, type Notice } from '../../../formats/report';
import { findColumn, numberColumn } from '../../../formats/table/columns';
import { readTable, rowOf, type Table } from '../../../formats/table/table';
import { ARRIVAL_NAMES, assignColumns, dataColumns, ITEM_NAMES, NODE_NAMES, RATING_NAMES, USER_NAMES } from './columns';
import { withItemHeader } from './items';

/** What the rows of a table of arrivals or newcomers may refer to. */
export interface Surroundings {
  /** The nodes that can be linked to or, for new items, the users. */
  readonly ids: readonly string[];
  readonly attributes: readonly Attribute[];
  /** The name of the value in the node table. */
  readonly value?: string;
}

export interface ArrivalList {
  readonly arrivals: Admission[];
  /** The names of the attributes that the table gives. */
  readonly attributes: string[];
  readonly valueHeading?: string;
  readonly notices: Notice[];
}

interface Roles {
  readonly id?: number;
  readonly value?: number;
  readonly link?: number;
  readonly weight?: number;
  /** Whether links are users' ratings. */
  readonly rated?: boolean;
}

/** Reads past arrivals: rows of `arrival,value,node[,weight]`, one for each link, and then attributes. */
export async function readArrivals(
  file: InputFile,
  around: Surroundings,
  options: TableOptions = {},
): Promise<ArrivalList> {
  const table = await readTable(file, options);
  const names = [ARRIVAL_NAMES, valueNames(around), NODE_NAMES];
  const [id, value, link] = assignColumns(table, names, 'arrival, value and node');
  const weight = table.headerRow === 0 && table.header.length > 3 ? 3 : findColumn(table, 'weight');
  return collect(table, { id, value, link, weight }, around);
}

/** Reads newcomers: a table like that of arrivals, in which any column may be absent. */
export async function readNewcomers(
  file: InputFile,
  around: Surroundings,
  options: TableOptions = {},
): Promise<ArrivalList> {
  const table = await readTable(file, options);
  const id = idColumn(table, ARRIVAL_NAMES, around);
  const link = findColumn(
    { ...table, header: table.header.map((name, column) => (column === id ? '' : name)) },
    ...NODE_NAMES,
  );
  const weight = link === undefined ? undefined : findColumn(table, 'weight');
  return collect(headed(table), { id, link, weight, value: findColumn(table, ...valueNames(around)) }, around);
}

/** Reads new items: a table like that of items, with the columns `user,rating` and a row for each known rating. */
export async function readNewItems(
  file: InputFile,
  around: Surroundings,
  options: TableOptions = {},
): Promise<ArrivalList> {
  const table = headed(withItemHeader(await readTable(file, options)));
  const [link, weight] = [findColumn(table, ...USER_NAMES), findColumn(table, ...RATING_NAMES)];
  if (link !== undefined && weight === undefined) {
    throw new Refusal(
      table.file,
      'The table has a column of users but none of ratings. Add one that is named "rating".',
    );
  }
  const id = idColumn(table, [...ITEM_NAMES, 'id', 'title', 'name'], around);
  const attributes = [{ name: 'title', kind: 'text', values: [] } as const, ...around.attributes];
  return collect(
    table,
    { id, link, weight: link === undefined ? undefined : weight, rated: true },
    { ...around, attributes },
  );
}

function valueNames({ value }: Surroundings): string[] {
  return value ? [value, 'value'] : ['value'];
}

function headed(table: Table): Table {
  if (table.header.length === 1 || table.header.some(Boolean)) return table;
  throw new Refusal(
    table.file,
    'The table has no header, so its columns cannot be told apart. Add a line that names them.',
  );
}

/** Without a column that could hold ids, newcomers are named after their lines. */
function idColumn(table: Table, names: string[], around: Surroundings): number | undefined {
  const [first] = dataColumns(table);
  const taken = [...around.attributes.map(({ name }) => name), ...valueNames(around), ...USER_NAMES];
  return findColumn(table, ...names) ?? (taken.some((name) => findColumn(table, name) === first) ? undefined : first);
}

function collect(table: Table, roles: Roles, around: Surroundings): ArrivalList {
  const { file, lines, notices } = table;
  if (lines.length === 0) throw new Refusal(file, 'The table has no rows below its header.');
  const cells = (column?: number): readonly string[] | undefined => table.columns[column ?? -1];
  const numbers = (column?: number, accepted?: Float64Array): Float64Array | undefined =>
    column === undefined ? undefined : numberColumn(table, column, { accepted });
  const known = findAttribute(around, around.value ?? table.header[roles.value ?? -1] ?? '');
  const [values, weights] = [
    numbers(roles.value, known?.kind === 'number' ? known.values : undefined),
    numbers(roles.weight),
  ];
  const described = attributeColumns(table, roles, around);
  const matcher = new IdMatcher(around);
  const arrivals = new Map<
    string,
    { line: number; value?: number; texts: string[]; links: { id: string; weight: number }[] }
  >();

  lines.forEach((line, row) => {
    if (table.badRows.lines.has(line)) return;
    const reject = (fault: string): void => table.badRows.add(rowOf(table, row), fault);
    const id = unguardFormula(cells(roles.id)?.[row] ?? `line ${line}`);
    if (id === '') return reject('The row has no id. Fill it in on every row.');
    const arrival = arrivals.get(id) ?? { line, texts: described.map(() => ''), links: [], value: undefined };
    const conflict = (what: string, here: unknown, there: unknown): void =>
      reject(`${quote(id)} has two values of ${what}: ${here} here, and ${there} above. Keep one of the two.`);

    const value = values?.[row] ?? NaN;
    if (!Number.isNaN(value) && (arrival.value ?? value) !== value)
      return conflict(quote(columnTitle(table, roles.value!)), value, arrival.value);
    const k = described.findIndex(
      ({ texts }, k) => texts[row] !== '' && (arrival.texts[k] || texts[row]) !== texts[row],
    );
    if (k >= 0) return conflict(quote(described[k].name), quote(described[k].texts[row]), quote(arrival.texts[k]));

    const end = cells(roles.link)?.[row];
    const weight = weights?.[row] ?? NaN;
    if (end && !(roles.rated && Number.isNaN(weight))) {
      const earlier = !roles.rated && unguardFormula(end) !== id && arrivals.has(unguardFormula(end));
      const other = earlier ? unguardFormula(end) : around.ids[matcher.find(end) ?? -1];
      if (other === undefined)
        return reject(
          `${quote(end)} is an unknown ${roles.rated ? 'user' : 'node'}. Correct the id, or empty the cell.`,
        );
      if (weight < 0 && !roles.rated) return reject(`The weight ${weight} is negative. A link's weight is 0 or more.`);
      arrival.links.push({ id: other, weight: Number.isNaN(weight) ? 1 : weight });
    }
    if (!Number.isNaN(value)) arrival.value = value;
    described.forEach(({ texts }, k) => (arrival.texts[k] ||= texts[row]));
    arrivals.set(id, arrival);
  });
  table.badRows.settle();

  return {
    arrivals: Array.from(arrivals, ([id, { value, texts, links }]) => {
      return { id, value, links, attributes: described.map(({ name }, k) => ({ name, value: texts[k] })) };
    }),
    attributes: described.map(({ name }) => name),
    valueHeading: table.header[roles.value ?? -1],
    notices: notices.list,
  };
}

/** The columns that match attributes, with numbers written as JavaScript does. The others are reported. */
function attributeColumns(
  table: Table,
  roles: Roles,
  around: Surroundings,
): { name: string; texts: readonly string[] }[] {
  const used = new Set([roles.value, roles.link, roles.weight]);
  const described = around.attributes.flatMap(({ name, kind, values: accepted }) => {
    const column = findColumn(table, name);
    if (column === undefined || used.has(column) || (column === roles.id && name !== 'title')) return [];
    used.add(column);
    if (kind === 'text') return [{ name, texts: table.columns[column].map(unguardFormula) }];
    return [
      {
        name,
        texts: Array.from(numberColumn(table, column, { accepted }), (value) =>
          Number.isNaN(value) ? '' : String(value),
        ),
      },
    ];
  });
  const unused = dataColumns(table).filter(
    (column) => column !== roles.id && !used.has(column) && table.columns[column].some(Boolean),
  );
  if (unused.length > 0) {
    const titles = quoteSome(unused.map((column) => columnTitle(table, column)));
    table.notices.warn(
      `Not used, because the known ${roles.rated ? 'items' : 'nodes'} have no such attribute: ${titles}.`,
    );
  }
  return described;
}
