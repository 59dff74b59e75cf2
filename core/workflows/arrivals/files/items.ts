import { isInformative } from '../../../attachment/attribute-columns';
import { yearInTitle, type ItemTable } from '../../../attachment/ratings/table';
import { formatCount } from '../../../numbers';
import type { Attribute } from '../../../graph/network';
import type { InputFile } from '../../../formats/bytes';
import { unguardFormula } from '../../../formats/formula-guard';
import { IdMatcher } from '../../../formats/ids';
import type { TableOptions } from '../../../formats/options';
import { Lines, Refusal } from '../../../formats/problems';
import { columnTitle, quote, quoteSome, type Notice } from '../../../formats/report';
import { findColumn, isNumericColumn, numberColumn } from '../../../formats/table/columns';
import { readTable, type Table } from '../../../formats/table/table';
import { dataColumns, ITEM_NAMES } from './columns';

/** The genres that the last columns of MovieLens 100K's `u.item` flag, in order. */
const FLAGGED_GENRES = (
  "unknown Action Adventure Animation Children's Comedy Crime Documentary Drama Fantasy Film-Noir Horror Musical " +
  'Mystery Romance Sci-Fi Thriller War Western'
).split(' ');
const FIRST_FLAG = 5;

/** MovieLens writes its lists of films without a header: id, title and genres, as text or as a flag for each. */
export function withItemHeader(table: Table): Table {
  const { columns, headerRow } = table;
  if (headerRow > 0 || columns.length < 2 || isNumericColumn(table, 1)) return table;
  const flags = columns.slice(FIRST_FLAG);
  if (flags.length > 1 && flags.every((cells) => cells.every((cell) => cell === '0' || cell === '1'))) {
    const names = flags.length === FLAGGED_GENRES.length ? FLAGGED_GENRES : flags.map((_, flag) => `Genre ${flag + 1}`);
    const genres = table.lines.map((_, row) => names.filter((_, flag) => flags[flag][row] === '1').join('|'));
    return { ...table, header: ['id', 'title', 'genres'], columns: [columns[0], columns[1], genres], sample: [] };
  }
  return { ...table, header: ['id', 'title', 'genres', ...table.header.slice(3)].slice(0, columns.length) };
}

/** Reads the attributes of the items that were rated. A year in brackets in the title becomes one of them. */
export async function readItems(
  file: InputFile,
  rated: readonly string[],
  options: TableOptions = {},
): Promise<{ items: ItemTable; notices: Notice[] }> {
  const matcher = new IdMatcher({ ids: rated });
  const table = withItemHeader(await readTable(file, options, { isId: matcher.has }));
  const id = findColumn(table, ...ITEM_NAMES, 'id') ?? dataColumns(table)[0];
  const ids = table.columns[id].map((cell) => rated[matcher.find(cell) ?? -1] ?? cell);
  checkItems(table, ids, rated);
  const title = findColumn(table, 'title', 'name');
  const titles = title === undefined ? undefined : table.columns[title].map(unguardFormula);
  const attributes = dataColumns(table)
    .filter((column) => column !== id && column !== title && !/(\b|_)id$|Id$/.test(table.header[column]))
    .map((column): Attribute => {
      const name = findColumn(table, 'year') === column ? 'year' : columnTitle(table, column);
      return isNumericColumn(table, column)
        ? { name, kind: 'number', values: numberColumn(table, column) }
        : { name, kind: 'text', values: table.columns[column] };
    });
  if (titles && attributes.every(({ name }) => name !== 'year')) {
    attributes.unshift({ name: 'year', kind: 'number', values: Float64Array.from(titles, yearInTitle) });
  }
  return { items: { ids, titles, attributes: attributes.filter(isInformative) }, notices: table.notices.list };
}

function checkItems({ file, columns, lines, notices }: Table, ids: readonly string[], rated: readonly string[]): void {
  const rows = new Map<string, number>();
  const withoutId = new Lines();
  ids.forEach((id, row) => {
    if (id === '') return withoutId.add(lines[row]);
    const earlier = rows.get(id);
    if (earlier !== undefined && columns.some((cells) => cells[row] !== cells[earlier])) {
      const reason = `The item ${quote(id)} is described differently on line ${lines[earlier]}. Keep one of the two.`;
      throw new Refusal(file, reason, { line: lines[row] });
    }
    rows.set(id, row);
  });
  notices.warn(`Skipped ${formatCount(withoutId.lineCount, 'row')} without an id.`, withoutId);
  const missing = rated.filter((id) => !rows.has(id));
  if (missing.length === rated.length) {
    const found = `it has ${quoteSome(ids, 3) || 'none'}, and the ratings have ${quoteSome(rated, 3)}`;
    throw new Refusal(file, `No item of this table was rated: ${found}. Check that the files belong together.`);
  }
  if (missing.length > 0)
    notices.warn(`No attributes are given for ${formatCount(missing.length, 'rated item')}: ${quoteSome(missing, 3)}.`);
}
